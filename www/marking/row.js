// One file's line in the marking dialog.

import { button, h } from "../ui/dom.js";
import { markFile } from "./mark.js";

const SIGNS = { confirmed: "✓", contradicted: "✕", "not checked": "?", checking: "…" };

export class Row {
  /** Nothing while it is being checked. @type {import("./mark.js").Mark | undefined} */
  mark;
  #verdict = h("td");
  #why = h("td");
  #lab;
  #file;
  #batch;

  /**
   * @param {import("../model/lab.js").Lab} lab @param {File} file
   * @param {{ tables: File[], signal: AbortSignal, changed(row: Row): void }} batch
   */
  constructor(lab, file, batch) {
    this.#lab = lab;
    this.#file = file;
    this.#batch = batch;
    this.element = h("tr", {}, this.#verdict, h("th", { scope: "row" }, file.name), this.#why);
  }

  async check(inFull = false) {
    const { tables, signal } = this.#batch;
    const bar = h("div");
    this.#show(undefined, h("div", { class: "progress" }, bar));
    const onProgress = (/** @type {number} */ share) => bar.style.setProperty("--fill", String(share));
    const mark = await markFile(this.#lab, this.#file, { tables, inFull, signal, onProgress });
    if (signal.aborted) return;
    const seed = new URLSearchParams(mark.scenario ?? "").get("seed");
    const hint = tables.length > 0 ? " No table dropped here has its values." : " Drop it here.";
    this.#show(
      mark,
      mark.why + (mark.needsTable ? `${hint} ` : " "),
      mark.scenario &&
        !mark.needsTable &&
        h("a", { href: `#${mark.scenario}` }, `Open its experiment${seed ? `, seed ${seed}` : ""}`),
      mark.needsTime && button("Run it in full", () => this.check(true)),
    );
  }

  /** @param {Row["mark"]} mark @param {import("../ui/dom.js").Child[]} why */
  #show(mark, ...why) {
    this.mark = mark;
    const verdict = mark?.verdict ?? "checking";
    this.element.dataset.verdict = verdict;
    this.#verdict.replaceChildren(h("b", {}, h("span", { "aria-hidden": "true" }, SIGNS[verdict]), verdict));
    this.#why.replaceChildren(h("div", {}, ...why));
    this.#batch.changed(this);
  }
}
