// The user's own tables, which every element on the page shares. Only other threads ever hold their values.

import { callAside } from "./thread.js";

/**
 * @typedef {import("./types.js").Ambiguity} Ambiguity
 * @typedef {import("./types.js").TableFile} TableFile
 * @typedef {{ ambiguities: Ambiguity[], sheets: string[], sheet: string | null }} Outline
 * @typedef {Outline & { file: TableFile, millis: number }} OwnTable `millis` is how long it took to read
 */

/** Each worker holds many times a table's size, so all their copies of its text may add up to only this. */
const TABLE_LETTERS = 30e6;

/** By their values of `data`. @type {Map<string, OwnTable>} */
const tables = new Map();

/** @param {string} scenario */
export const dataOf = (scenario) => new URLSearchParams(scenario).get("data") ?? "";

/** A scenario's table, if it is the user's own and has been read. @param {string} scenario */
export const ownTable = (scenario) => (tables.size > 0 ? tables.get(dataOf(scenario)) : undefined);

/** How many workers there is memory for. @param {string} scenario */
export const workersForTable = (scenario) => Math.max(2, Math.floor(TABLE_LETTERS / (ownTable(scenario)?.file.text.length ?? 0)));

/** A file that cannot be read as it stands, with the keys that would settle it. */
export class Unsettled extends Error {
  /** @param {Ambiguity} ambiguity */
  constructor({ text, offers }) {
    super(text);
    this.offers = offers;
  }
}

/**
 * Reads a file, so that scenarios can name it, and gives its value of `data`.
 * @param {import("./load.js").Loaded} loaded @param {TableFile} file
 */
export async function addTable(loaded, file) {
  const started = performance.now();
  const read = /** @type {{ Ok: Outline } | { Err: Ambiguity }} */ (await callAside(loaded, "readTable", file));
  if ("Err" in read) throw new Unsettled(read.Err);
  const key = loaded.engine.storeTable(read.Ok);
  const { ambiguities, sheets, sheet } = read.Ok;
  tables.set(key, { file, ambiguities, sheets, sheet, millis: performance.now() - started });
  return key;
}

/** @param {import("./load.js").Loaded} loaded */
export function removeTables({ engine }) {
  tables.clear();
  engine.forgetTables();
}
