// Workbooks. Their reader is a module of its own, which is unpacked when the first one arrives.

import { packedWorkbook, unpackModule } from "../engine/packed.js";
import { callAside } from "../engine/thread.js";

/** How a zip archive starts, and an old Office file. */
const SIGNATURES = ["80,75,3,4", "208,207,17,224"];

/** @type {Promise<WebAssembly.Module> | undefined} */
let reader;

/** @param {Blob} blob */
export const isWorkbook = (blob) =>
  blob
    .slice(0, 4)
    .arrayBuffer()
    .then((start) => SIGNATURES.includes(new Uint8Array(start).join()))
    .catch(() => false);

/** All its sheets, as the text that the engine reads. @param {import("../engine/load.js").Loaded} loaded @param {Blob} blob */
export async function workbookText(loaded, blob) {
  reader ??= WebAssembly.compileStreaming(unpackModule(await packedWorkbook()));
  return String(await callAside(loaded, "readWorkbook", await reader, await blob.arrayBuffer()));
}
