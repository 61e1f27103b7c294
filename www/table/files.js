// Someone's own table: reading it off the main thread, telling the workers of it, and carrying it in a download.

import { tableRequestFor, tableRequests } from "../engine/slot.js";
import { callAside } from "../engine/thread.js";

/**
 * @typedef {import("../lab.js").Lab} Lab
 * @typedef {import("../engine/types.js").Offer} Offer
 * @typedef {import("../engine/types.js").Ambiguity} Ambiguity
 */

/** Each lab's latest file, so that a slow one cannot replace a later one. @type {WeakMap<Lab, Blob>} */
const latest = new WeakMap();

/** The labs that have had a table of hers. @type {WeakSet<Lab>} */
const visited = new WeakSet();

/** Unlike Blob.text, FileReader follows a byte-order mark to UTF-16. @param {Blob} blob @returns {Promise<string>} */
export const textOf = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error("The browser could not read it. Is it a folder, or open in another program?"));
    reader.readAsText(blob);
  });

/** A file that cannot be read as it stands, with the keys that would settle it. */
export class Unsettled extends Error {
  /** @param {Ambiguity} ambiguity */
  constructor({ text, offers }) {
    super(text);
    this.offers = offers;
  }
}

/** What the reader assumed about each table, by its value of `data`. @type {Map<string, Ambiguity[]>} */
const ambiguities = new Map();

/** @param {Lab} lab */
export const ambiguitiesOf = (lab) => (lab.setup.awaitedFile ? [] : (ambiguities.get(dataOf(lab.setup.scenario)) ?? []));

/** @param {string} scenario */
const dataOf = (scenario) => new URLSearchParams(scenario).get("data") ?? "";

/** @param {string} scenario @param {Offer} offer */
export function accepting(scenario, { key, value }) {
  const keys = new URLSearchParams(scenario);
  keys.set(key, value);
  return keys.toString();
}

/**
 * Reads a file, and gives the function that lets scenarios name it and gives its value of `data`.
 * @param {Lab} lab @param {string} name @param {Blob} blob @param {string} reading a scenario whose keys say how to read it
 */
export async function readTable(lab, name, blob, reading) {
  lab.engine.checkTableSize(blob.size);
  const args = [name, await textOf(blob), reading];
  const started = performance.now();
  const read = /** @type {{ Ok: { ambiguities: Ambiguity[] } } | { Err: Ambiguity }} */ (
    await callAside(lab.loaded, "readTable", ...args)
  );
  return () => {
    if ("Err" in read) throw new Unsettled(read.Err);
    const key = lab.engine.storeTable(read.Ok);
    tableRequests.set(key, { call: "holdTable", args, millis: performance.now() - started });
    ambiguities.set(key, read.Ok.ambiguities);
    return key;
  };
}

/**
 * Makes a file the lab's table, and gives any notice about it. If it rejects, with a message for the user, the lab is as it was.
 * @param {Lab} lab @param {string} name @param {Blob} blob @param {string} [reading] as for `readTable`
 */
export async function openTable(lab, name, blob, reading = lab.setup.awaitedFile ? lab.setup.scenario : "") {
  latest.set(lab, blob);
  const store = await readTable(lab, name, blob, reading);
  if (latest.get(lab) !== blob || lab.signal.aborted) return;
  const key = store();

  // On the site, her first table is scored before anything is simulated from it.
  const evaluate = lab.site && !lab.view.figure && !lab.setup.awaitedFile && !visited.has(lab);
  const opened = lab.session.withTable(key, evaluate, new URLSearchParams(reading).get("target") ?? undefined);
  if ("Err" in opened) throw new Unsettled(opened.Err);
  const { scenario, notice } = opened.Ok;
  visited.add(lab);
  lab.session.restart();
  lab.loadInPlace(scenario);
  return notice;
}

/** Reads the lab's table again, as an offer or else its scenario says. @param {Lab} lab @param {Offer} [offer] */
export async function reopenTable(lab, offer) {
  const { scenario } = lab.setup;
  const [name, text] = /** @type {string[]} */ (tableRequestFor(scenario)?.args ?? []);
  if (name !== undefined) await openTable(lab, name, new Blob([text]), offer ? accepting(scenario, offer) : scenario);
}

/** The lab's own table, if it has one, as inert markup to go inside a <kfold-lab>. @param {Lab} lab */
export function carriedTable(lab) {
  const args = tableRequestFor(lab.setup.scenario)?.args;
  if (!args) return undefined;
  const script = Object.assign(document.createElement("script"), { type: "application/json" });
  script.toggleAttribute("data-kfold-table");
  script.textContent = JSON.stringify(args.slice(0, 2)).replaceAll("<", "\\u003c");
  return { name: String(args[0]), markup: script.outerHTML };
}

/** Opens the table that `carriedTable` put inside the element, if the scenario is waiting for one. @param {Lab} lab */
export async function openCarried(lab) {
  const json = lab.host.querySelector("script[data-kfold-table]")?.textContent;
  if (!json) return;
  const [name, text] = JSON.parse(json);
  if (lab.setup.awaitedFile === name) await openTable(lab, name, new Blob([text]));
}
