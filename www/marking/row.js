// One file's line in the marking dialog.

import { button, h } from "../ui/dom.js";

/** @typedef {import("../engine/types.js").Assessment} Assessment */

const SIGNS = { confirmed: "✓", contradicted: "✕", failed: "✕", "not checked": "?", checking: "…" };

export class Row {
  /** Before it is compared with the assignment. Nothing while it is being checked. @type {Assessment | undefined} */
  mark;
  #verdict = h("td");
  #why = h("td");
  #shown = "";
  #file;
  #batch;

  /** @param {File} file @param {import("./batch.js").Batch} batch */
  constructor(file, batch) {
    this.#file = file;
    this.#batch = batch;
    this.name = file.name;
    this.element = h("tr", {}, this.#verdict, h("th", { scope: "row" }, file.name), this.#why);
  }

  /** A file that is added twice must not fail for sharing its own seed. @param {File} file */
  isOf({ name, size, lastModified }) {
    return name === this.name && size === this.#file.size && lastModified === this.#file.lastModified;
  }

  async check(inFull = false) {
    const bar = h("div");
    this.mark = undefined;
    this.#shown = "";
    this.#fill("checking", h("div", { class: "progress" }, bar));
    this.#batch.changed();
    this.mark = await this.#batch.mark(this.#file, inFull, (share) => bar.style.setProperty("--fill", String(share)));
    this.#batch.changed();
  }

  /** @param {Assessment} mark */
  show({ verdict, why, scenario, seed, needsTable, needsTime }) {
    if (this.#shown === why) return;
    this.#shown = why;
    const label = `Open the experiment${seed ? ` (seed ${seed})` : ""}`;
    this.#fill(
      verdict,
      `${why} `,
      scenario && !needsTable && h("a", { href: `#${scenario}`, target: "_blank" }, label),
      needsTime && button("Run all the trials", () => this.check(true)),
    );
  }

  /** @param {keyof typeof SIGNS} verdict @param {import("../ui/dom.js").Child[]} why */
  #fill(verdict, ...why) {
    this.element.dataset.verdict = verdict;
    this.#verdict.replaceChildren(h("b", {}, h("span", { "aria-hidden": "true" }, SIGNS[verdict]), verdict));
    this.#why.replaceChildren(h("div", {}, ...why));
  }
}
