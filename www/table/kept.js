// The tables that this browser keeps, so that a reload does not lose them. Where it cannot, nothing is said.
//
// A computer may be shared. So a table comes back only in the tab that opened it or by a link that names it, and is
// deleted at the first visit after a day without use.

import { addTable, dataOf, ownTable } from "../engine/tables.js";

/** @typedef {import("../engine/types.js").TableFile} TableFile */

const NAME = "kfold-lab.tables";
const DAY_MILLIS = 24 * 3600 * 1000;
const MOST_KEPT = 5;
/** Some browsers never answer a request to open a database. */
const OPENING_MILLIS = 3000;

/** The values of `data` of the tables that are kept. It fires "change". */
export const kept = Object.assign(new EventTarget(), { keys: /** @type {string[]} */ ([]) });

/** An element or a frame is part of someone else's page, whose storage is not ours to use. @param {Element} host */
export const mayKeepTables = (host) => host.hasAttribute("site") && parent === window;

/** @returns {Promise<IDBDatabase>} */
const openDatabase = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME);
    request.onupgradeneeded = () => request.result.createObjectStore("files").createIndex("used", "used");
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
    setTimeout(reject, OPENING_MILLIS);
  });

/**
 * Makes a change, deletes the tables that are too old or too many, and brings `kept` up to date. It never rejects.
 * @param {(files: IDBObjectStore) => unknown} [change]
 */
export async function updateKept(change) {
  /** @type {IDBDatabase | undefined} */
  let database;
  try {
    database = await openDatabase();
    const transaction = database.transaction("files", "readwrite");
    const files = transaction.objectStore("files");
    change?.(files);
    const [all, expired] = [undefined, IDBKeyRange.upperBound(Date.now() - DAY_MILLIS)].map((range) =>
      files.index("used").getAllKeys(range),
    );
    const staying = () => all.result.slice(expired.result.length).slice(-MOST_KEPT);
    expired.onsuccess = () => all.result.filter((key) => !staying().includes(key)).forEach((key) => files.delete(key));
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    kept.keys = staying().map(String);
    kept.dispatchEvent(new Event("change"));
  } catch {
    // Storage is forbidden or full. The table still lasts as long as the page.
  }
  database?.close();
}

/** The tables that this tab has opened, oldest first, after adding one. @param {string} [key] @returns {string[]} */
function ofThisTab(key) {
  try {
    const keys = [...new Set([...JSON.parse(sessionStorage.getItem(NAME) ?? "[]"), ...(key ? [key] : [])])];
    if (key) sessionStorage.setItem(NAME, JSON.stringify(keys));
    return keys;
  } catch {
    return key ? [key] : [];
  }
}

/** @param {string} key @param {TableFile} file */
export function keepTable(key, file) {
  ofThisTab(key);
  return updateKept((files) => files.put({ file, used: Date.now() }, key));
}

/**
 * Reads this tab's tables again, and the one that the scenario names. With none to read, it does not wait for the database.
 * @param {import("../engine/load.js").Loaded} loaded @param {string} scenario
 */
export async function restoreTables(loaded, scenario) {
  const named = dataOf(scenario);
  const wanted = ofThisTab(named.includes("~") ? named : undefined).filter(
    (data) => !ownTable(`${new URLSearchParams({ data })}`),
  );
  /** @type {IDBRequest<{ file: TableFile } | undefined>[]} */
  const found = [];
  const reading = updateKept((files) => found.push(...wanted.map((key) => files.get(key))));
  if (wanted.length === 0) return;
  await reading;
  for (const [index, request] of found.entries()) {
    const file = kept.keys.includes(wanted[index]) && request.result?.file;
    // A later release may refuse a file that an earlier one read. The page then asks for the file.
    if (file) await addTable(loaded, file).then((key) => void keepTable(key, file), console.warn);
  }
}

export function forgetKept() {
  try {
    sessionStorage.removeItem(NAME);
  } catch {
    // Then it holds nothing.
  }
  return updateKept((files) => files.clear());
}
