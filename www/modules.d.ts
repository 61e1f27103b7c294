// What tools/bundle.js supplies.

declare module "kfold:wasm" {
  /** The wasm module, dealt into streams, compressed by LZMA and then in base64. */
  export const packed: string;
  /** The module's length. */
  export const size: number;
  /** wasm-bindgen's glue. It refers to nothing outside itself, so workers can run its source. */
  export function glue(): import("./engine/types.js").Glue;
}

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.html" {
  const text: string;
  export default text;
}

/** The function that wraps the whole bundle. */
declare function kfoldLabScript(): void;
