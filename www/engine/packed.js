// The wasm modules as they are delivered: gzipped, and then in base64.

/** The site's page holds the module in many blocks, so that the first can be unpacked while the last are on their way. */
const blocksInPage = () => [...document.querySelectorAll("script[data-engine]")];

/** It follows the last of those blocks. */
const workbookInPage = () => document.querySelector("script[data-workbook]");

/** The site's page may still be arriving. */
export async function packedWorkbook() {
  if (kfoldLabWorkbook) return kfoldLabWorkbook;
  if (document.readyState === "loading") await new Promise((loaded) => document.addEventListener("DOMContentLoaded", loaded));
  return workbookInPage()?.textContent ?? "";
}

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
    const loading = document.readyState === "loading" && !workbookInPage();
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

/** A module's bytes, as a response that can be compiled while it arrives. @param {string} [packed] by default, the engine */
export function unpackModule(packed = kfoldLabModule) {
  const gzipped = packed ? new Response(decode(packed)).body : new ReadableStream({ start: readPage });
  return new Response(gzipped?.pipeThrough(new DecompressionStream("gzip")), { headers: { "content-type": "application/wasm" } });
}
