// Takes one saved Result to its verdict. The engine decides; this carries its jobs and its tables.

import { runUntil } from "../engine/pool.js";
import { addTable } from "../engine/tables.js";
import { tableFile, textOf } from "../table/files.js";

/**
 * @typedef {import("../model/lab.js").Lab} Lab
 * @typedef {import("../engine/types.js").Mark} Mark
 * @typedef {{ tables: File[], inFull: boolean, signal: AbortSignal, onProgress(share: number): void }} Options
 */

/** @param {string} why @returns {Mark} */
const notChecked = (why) => ({ verdict: "not checked", why, scenario: null, needsTable: false, needsTime: false });

/** Tables are read one at a time, since each takes a thread and its memory. @type {Promise<unknown>} */
let reading = Promise.resolve();

/** Never rejects. @param {Lab} lab @param {File} file @param {Options} options @returns {Promise<Mark>} */
export async function markFile(lab, file, options) {
  try {
    lab.engine.checkResultSize(file.size);
    const text = await textOf(file);
    let mark = await rerun(lab, text, options);
    for (const table of options.tables) {
      const { scenario, needsTable } = mark;
      if (!needsTable || !scenario) break;
      reading = reading.then(() => supply(lab, table, scenario)).catch(() => {});
      await reading;
      mark = await rerun(lab, text, options);
    }
    return mark;
  } catch (error) {
    return notChecked(/** @type {Error} */ (error).message);
  }
}

/** Reads a table as the scenario says, unless another file's has served. @param {Lab} lab @param {File} table @param {string} scenario */
async function supply(lab, table, scenario) {
  try {
    lab.engine.check(scenario);
  } catch {
    await addTable(lab.loaded, await tableFile(lab, table.name, table, scenario));
  }
}

/** @param {Lab} lab @param {string} text @param {Options} options @returns {Promise<Mark>} */
function rerun(lab, text, { inFull, signal, onProgress }) {
  signal.throwIfAborted();
  const marking = new lab.engine.Marking(text, inFull);
  const outcome = () => {
    onProgress(marking.progress());
    return marking.mark();
  };
  return runUntil(lab.loaded, marking, outcome, { signal });
}
