// What tools/bundle.js supplies.

declare module "kfold:wasm" {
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
/** Its arguments: the engine and the workbook reader, each gzipped and then in base64. The site passes neither. */
declare const kfoldLabModule: string | undefined;
declare const kfoldLabWorkbook: string | undefined;
