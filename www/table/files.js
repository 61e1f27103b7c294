// Someone's own table: reading it off the main thread, telling the workers of it, and carrying it in a download.

import { tableRequestFor, tableRequests } from "../engine/slot.js";
import { callAside } from "../engine/thread.js";

/** @typedef {import("../lab.js").Lab} Lab */

/** Each lab's latest file, so that a slow one cannot replace a later one. @type {WeakMap<Lab, Blob>} */
const latest = new WeakMap();

/** Unlike Blob.text, FileReader follows a byte-order mark to UTF-16. @param {Blob} blob @returns {Promise<string>} */
export const textOf = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error("The browser could not read it. Is it a folder, or open in another program?"));
    reader.readAsText(blob);
  });

/**
 * Makes a file the lab's table. If it rejects, with a message for the user, the lab is as it was.
 * @param {Lab} lab @param {string} name @param {Blob} blob
 */
export async function openTable(lab, name, blob) {
  latest.set(lab, blob);
  lab.engine.checkTableSize(blob.size);
  const text = await textOf(blob);
  const started = performance.now();
  const outline = await callAside(lab.loaded, "readTable", name, text);
  if (latest.get(lab) !== blob || lab.signal.aborted) return;
  const key = lab.engine.shelveTable(outline);
  tableRequests.set(key, { call: "holdTable", args: [name, text], millis: performance.now() - started });

  const { scenario, notice } = lab.session.withTable(key);
  const pageKeys = lab.page ? "" : lab.link.slice(lab.setup.scenario.length);
  lab.session.restart();
  lab.load(scenario + pageKeys);
  if (notice) lab.notify(notice, false);
}

/** The lab's own table, if it has one, as inert markup to go inside a <kfold-lab>. @param {Lab} lab */
export function carriedTable(lab) {
  const args = tableRequestFor(lab.setup.scenario)?.args;
  if (!args) return undefined;
  const script = Object.assign(document.createElement("script"), { type: "application/json" });
  script.toggleAttribute("data-kfold-table");
  script.textContent = JSON.stringify(args).replaceAll("<", "\\u003c");
  return { name: String(args[0]), markup: script.outerHTML };
}

/** Opens the table that `carriedTable` put inside the element, if the scenario is waiting for one. @param {Lab} lab */
export async function openCarried(lab) {
  const json = lab.host.querySelector("script[data-kfold-table]")?.textContent;
  if (!json) return;
  const [name, text] = JSON.parse(json);
  if (lab.setup.awaitedFile === name) await openTable(lab, name, new Blob([text]));
}
