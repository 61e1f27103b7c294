// The wasm module as it is delivered: gzipped, and then in base64.

/**
 * The one script is handed it. The site's smaller script finds it in the page, so that the browser can parse that script
 * while the module is still arriving.
 */
export const packedModule = () => kfoldLabModule ?? document.querySelector("script[data-engine]")?.textContent ?? "";

export async function unpackModule() {
  if (!kfoldLabModule && document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
  }
  // Fetching a data: URL would be shorter, but a content security policy may forbid it.
  const binary = atob(packedModule());
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
