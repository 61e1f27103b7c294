// Compiles the wasm module, once for the whole page.

import { glue, packed, size } from "kfold:wasm";
import { unpack } from "./lzma.js";
import { HEADER_BYTES, gather, walk } from "./streams.js";

/** @typedef {{ engine: import("./types.js").Engine, module: WebAssembly.Module }} Loaded */

const TIMEOUT_MILLIS = 2000;

/** @type {Promise<Loaded> | undefined} */
let loading;

export const loadEngine = () => (loading ??= compile().catch(explain));

/** Resolves to nothing where workers are forbidden, or this one is lost. @returns {Promise<Uint8Array<ArrayBuffer> | void>} */
async function unpackAside() {
  const dealt = `(${unpack})(data, ${size + HEADER_BYTES})`;
  const program = `onmessage = ({ data }) => postMessage((${gather})(${dealt}, ${size}, ${walk}))`;
  const url = URL.createObjectURL(new Blob([program], { type: "text/javascript" }));
  const worker = new Worker(url);
  worker.postMessage(packed);
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => resolve(event.preventDefault());
    setTimeout(resolve, TIMEOUT_MILLIS);
  }).finally(() => {
    worker.terminate();
    URL.revokeObjectURL(url);
  });
}

async function compile() {
  // Unpacking is the longest step of loading, and would hold up the host's page.
  const bytes = (await unpackAside().catch(() => {})) ?? gather(unpack(packed, size + HEADER_BYTES), size, walk);
  const module = await WebAssembly.compile(bytes);
  const engine = glue();
  await engine({ module_or_path: module });
  return { engine, module };
}

/** @param {unknown} cause @returns {never} */
function explain(cause) {
  throw new Error(
    "kfold-lab needs WebAssembly with SIMD, which this browser lacks or this site's security policy forbids. " +
      "It runs in Chrome, Edge, Firefox and Safari from 2023 on.",
    { cause },
  );
}
