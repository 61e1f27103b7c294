// The wasm module as it is delivered: gzipped, and then in base64.

/** The site's page holds the module in many blocks, so that the first can be unpacked while the last are on their way. */
const blocksInPage = () => [...document.querySelectorAll("script[data-engine]")];

export const packedModule = () =>
  kfoldLabModule ??
  blocksInPage()
    .map((block) => block.textContent)
    .join("");

/** Fetching a data: URL would be shorter, but a content security policy may forbid it. @param {string} base64 */
function decode(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** @param {ReadableStreamDefaultController<BufferSource>} stream */
function readPage(stream) {
  let read = 0;
  const observer = new MutationObserver(readArrived);
  function readArrived() {
    const loading = document.readyState === "loading";
    // While the page loads, its last block may be incomplete.
    const arrived = blocksInPage().slice(read, loading ? -1 : undefined);
    for (const block of arrived) stream.enqueue(decode(block.textContent ?? ""));
    read += arrived.length;
    if (loading) return;
    observer.disconnect();
    document.removeEventListener("readystatechange", readArrived);
    stream.close();
  }
  observer.observe(document.body, { childList: true });
  document.addEventListener("readystatechange", readArrived);
  readArrived();
}

/** The module's bytes, as a response that can be compiled while it arrives. */
export function unpackModule() {
  const gzipped = kfoldLabModule ? new Response(decode(kfoldLabModule)).body : new ReadableStream({ start: readPage });
  return new Response(gzipped?.pipeThrough(new DecompressionStream("gzip")), { headers: { "content-type": "application/wasm" } });
}
