// Calls the workbook reader, whose exports are in tools/workbook/lib.rs.

/**
 * Runs in workers too, from its source text. It throws the message for a workbook that is refused.
 * @param {WebAssembly.Module} module @param {ArrayBuffer} file
 */
export function readWorkbook(module, file) {
  // The module's dependencies declare a few imports, and call none of them.
  const unused = new Proxy({}, { get: () => () => {} });
  const instance = new WebAssembly.Instance(module, new Proxy({}, { get: () => unused }));
  const { memory, reserve, read } = /** @type {any} */ (instance.exports);
  const at = reserve(file.byteLength);
  new Uint8Array(memory.buffer, at).set(new Uint8Array(file));
  let outcome;
  try {
    outcome = read(at, file.byteLength);
  } catch {
    throw new Error("The workbook is damaged, or too large for this browser. Save its sheet as “CSV UTF-8”.");
  }
  const [start, length, refused] = new Uint32Array(memory.buffer, outcome, 3);
  const text = new TextDecoder().decode(new Uint8Array(memory.buffer, start, length));
  if (refused) throw new Error(text);
  return text;
}
