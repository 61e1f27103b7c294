// What tools/bundle.js supplies.

declare module "kfold:wasm" {
  /** The wasm module is dealt into streams, and those are cut into parts of these lengths. */
  export const partSizes: number[];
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
/** Its argument: each part of the module, compressed by LZMA and then in base64. The site passes none. */
declare const kfoldLabParts: string[] | undefined;
