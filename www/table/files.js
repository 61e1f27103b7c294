// The user's own table: opening a file as a lab's table, and carrying it in a download.

import { Unsettled, addTable, ownTable } from "../engine/tables.js";
import { keepTable, mayKeepTables, restoreTables } from "./kept.js";
import { isWorkbook, workbookText } from "./workbook.js";

/**
 * @typedef {import("../model/lab.js").Lab} Lab
 * @typedef {import("../engine/types.js").Offer} Offer
 * @typedef {import("../engine/types.js").TableFile} TableFile
 */

export const TABLE_ENDINGS = ".csv,.tsv,.txt,.tab,.dat,.data,.arff,.xlsx,.xlsm,.ods";

/** Each lab's latest file, so that a slow one cannot replace a later one. @type {WeakMap<Lab, unknown>} */
const latest = new WeakMap();

/** Unlike Blob.text, FileReader follows a byte-order mark to UTF-16. @param {Blob} blob @returns {Promise<string>} */
export const textOf = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () =>
      reject(new Error("The browser could not read the file. It may be a folder, or open in another program."));
    reader.readAsText(blob);
  });

/** @param {Lab} lab @param {string} name @param {Blob} blob @param {string} reading @returns {Promise<TableFile>} */
export async function tableFile(lab, name, blob, reading) {
  lab.engine.checkTableSize(blob.size);
  return { name, text: (await isWorkbook(blob)) ? await workbookText(lab.loaded, blob) : await textOf(blob), reading };
}

/** @param {string} scenario @param {Omit<Offer, "label">} offer */
export function accepting(scenario, { key, value }) {
  // Another sheet is another table, with its own columns and its own way of writing them.
  const keys = new URLSearchParams(key === "sheet" ? "" : scenario);
  keys.set(key, value);
  return keys.toString();
}

/**
 * Makes a file the lab's table. If it rejects, with a message for the user, the lab is as it was.
 * @param {Lab} lab @param {TableFile | Promise<TableFile>} coming
 * @param {{ rank?: boolean, keep?: boolean }} options `rank` opens it in Your table, whichever lab is showing
 */
export async function openTable(lab, coming, { rank = false, keep = true } = {}) {
  latest.set(lab, coming);
  const file = await coming;
  const key = await addTable(lab.loaded, file);
  if (latest.get(lab) !== coming || lab.signal.aborted) return;
  const refusal = lab.openTable(key, rank, new URLSearchParams(file.reading).get("target") ?? undefined);
  if (refusal) throw new Unsettled(refusal);
  if (keep && mayKeepTables(lab.host)) keepTable(key, file);
}

/** Reads the lab's table again, as an offer or else its scenario says. @param {Lab} lab @param {Omit<Offer, "label">} [offer] */
export async function reopenTable(lab, offer) {
  const { scenario } = lab.setup;
  const file = ownTable(scenario)?.file;
  if (file) await openTable(lab, { ...file, reading: offer ? accepting(scenario, offer) : scenario });
}

/** Opens the file that the scenario is waiting for, if the element carries it or the browser has it. @param {Lab} lab */
export async function openAwaited(lab) {
  // An element starts as soon as its opening tag is parsed, which may be before the table inside it is.
  if (document.readyState === "loading") await new Promise((go) => document.addEventListener("DOMContentLoaded", go));
  if (lab.signal.aborted || !lab.setup.awaitedFile) return;
  const { scenario, awaitedFile } = lab.setup;
  // A file that is already here is awaited too, if the link reads it in another way.
  if (ownTable(scenario)) return reopenTable(lab);
  const [name, text] = JSON.parse(lab.host.querySelector("script[data-kfold-table]")?.textContent ?? "[]");
  if (name === awaitedFile) return openTable(lab, { name, text, reading: scenario }, { keep: false });
  if (mayKeepTables(lab.host)) await restoreTables(lab.loaded, scenario);
  if (!lab.signal.aborted && lab.setup.scenario === scenario && lab.setup.awaitedFile && ownTable(scenario)) lab.tablesChanged();
}

/** The lab's own table, if it has one, as inert markup to go inside a <kfold-lab>. @param {Lab} lab */
export function carriedTable(lab) {
  const file = ownTable(lab.setup.scenario)?.file;
  if (!file) return undefined;
  const script = Object.assign(document.createElement("script"), { type: "application/json" });
  script.toggleAttribute("data-kfold-table");
  script.textContent = JSON.stringify([file.name, file.text]).replaceAll("<", "\\u003c");
  return script.outerHTML;
}
