// Compiles the wasm module, once for the whole page.

import { glue, partSizes, size } from "kfold:wasm";
import { unpack } from "./lzma.js";
import { eachPart } from "./parts.js";
import { gather, walk } from "./streams.js";

/** @typedef {{ engine: import("./types.js").Engine, module: WebAssembly.Module }} Loaded */

const TIMEOUT_MILLIS = 2000;

/** @type {Promise<Loaded> | undefined} */
let loading;

export const loadEngine = () => (loading ??= compile().catch(explain));

/**
 * Makes a function that takes each part in turn, and gives the module with the last.
 * Runs in a worker too, from its source text, so it is handed what it needs.
 * @param {number[]} sizes @param {number} size @param {[typeof unpack, typeof gather, typeof walk]} tools
 */
function assembler(sizes, size, [unpack, gather, walk]) {
  const dealt = new Uint8Array(sizes.reduce((sum, length) => sum + length));
  let [filled, next] = [0, 0];
  return (/** @type {string} */ part) => {
    dealt.set(unpack(part, sizes[next]), filled);
    filled += sizes[next++];
    return next === sizes.length ? gather(dealt, size, walk) : undefined;
  };
}

/** Resolves to nothing where workers are forbidden, or this one is lost. @returns {Promise<Uint8Array<ArrayBuffer> | void>} */
async function unpackAside() {
  const program = `const take = (${assembler})([${partSizes}], ${size}, [${[unpack, gather, walk]}]);
    onmessage = ({ data }) => postMessage(take(data))`;
  const url = URL.createObjectURL(new Blob([program], { type: "text/javascript" }));
  const worker = new Worker(url);
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => data && resolve(data);
    worker.onerror = (event) => resolve(event.preventDefault());
    eachPart((part) => worker.postMessage(part)).then(() => setTimeout(resolve, TIMEOUT_MILLIS));
  }).finally(() => {
    worker.terminate();
    URL.revokeObjectURL(url);
  });
}

async function unpackHere() {
  const take = assembler(partSizes, size, [unpack, gather, walk]);
  let bytes = new Uint8Array();
  await eachPart((part) => (bytes = take(part) ?? bytes));
  return bytes;
}

async function compile() {
  // Unpacking is the longest step of loading, and would hold up the host's page.
  const bytes = (await unpackAside().catch(() => {})) ?? (await unpackHere());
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
