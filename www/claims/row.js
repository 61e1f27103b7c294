// One claim: its words, which are fixed, and its evidence, which streams in.

import { setExplained } from "../glossary/explain.js";
import { dataTable, h, setText, typeset } from "../ui/dom.js";

/** @typedef {import("../engine/types.js").ClaimResult} ClaimResult */

export class ClaimRow {
  #verdict = h("p", { class: "verdict" });
  #note = h("p", { class: "note" });
  #value = h("strong");
  #what = h("span");
  #rule = h("span");
  #details = h("details");
  #finding;
  #link;

  /** @param {ClaimResult} finding */
  constructor(finding) {
    this.#finding = finding;
    const { id, place, claim, printed, checks } = finding;
    const label = (/** @type {string} */ text) => h("span", { class: "label" }, text);
    this.#details.append(
      h("summary", {}, ["Show the check", "Show both checks"][checks.length - 1] ?? `Show all ${checks.length} checks`),
      h("div"),
    );
    this.#details.addEventListener("toggle", () => this.#showChecks());
    this.#link = h("a", { "aria-label": `Open the experiment for ${id}` }, "Open the experiment");
    this.element = h(
      "li",
      { class: "claim", "data-claim": id },
      this.#verdict,
      h("div", { class: "words" }, label(place), h("h3", {}, typeset(claim)), this.#note),
      h("p", { class: "printed" }, label("The paper says"), typeset(printed)),
      h("p", { class: "evidence" }, label("We measure"), this.#what, this.#value, this.#rule),
      this.#link,
      this.#details,
    );
  }

  /** @param {ClaimResult} finding */
  update(finding) {
    this.#finding = finding;
    const [{ what, measured, rule }] = finding.checks;
    this.#link.href = `#${finding.scenario}`;
    this.element.dataset.verdict = finding.verdict;
    setText(this.#verdict, finding.verdict);
    setExplained(this.#note, finding.note);
    // The note that a star refers to follows the number.
    const [value, ...caution] = measured.split(/ (?=\* \w)/);
    setText(this.#value, value);
    setText(this.#what, what);
    setText(this.#rule, [...caution, `The check holds if this value is ${rule}.`].join(". "));
    this.#showChecks();
  }

  #showChecks() {
    if (!this.#details.open) return;
    const { id, checks } = this.#finding;
    const rows = checks.map(({ what, measured, rule, verdict }) => [what, measured, rule, verdict]);
    const table = dataTable({ columns: ["Check", "Measured", "Holds if", "Verdict"], rows }, `The checks of ${id}`);
    // The box stays, so that it keeps its focus and scroll position.
    const box = this.#details.querySelector(".table");
    if (box) box.replaceChildren(...table.children);
    else this.#details.lastElementChild?.replaceWith(table);
  }
}
