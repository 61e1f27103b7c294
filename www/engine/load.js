// Compiles the wasm module, once for the whole page.

import { glue } from "kfold:wasm";
import { unpackModule } from "./packed.js";

/** @typedef {{ engine: import("./types.js").Engine, module: WebAssembly.Module }} Loaded */

/** @type {Promise<Loaded> | undefined} */
let loading;

export const loadEngine = () => (loading ??= compile().catch(explain));

async function compile() {
  const module = await WebAssembly.compileStreaming(unpackModule());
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
