// The mistakes that the table invites, under the headline. Each has links to its remedy and to its lab.

import { h, typeset, unlinked } from "../ui/dom.js";

/** More would push the ranking off the screen, so the rest wait behind a summary. */
const IN_SIGHT = 2;

export class Warnings {
  #first = h("ul");
  #rest = h("ul");
  #summary = h("summary");
  #more = h("details", {}, this.#summary, this.#rest);
  element = h("section", { class: "warnings", "aria-label": "Warnings about the table", hidden: true }, this.#first, this.#more);
  #shown = "";

  /** @param {string[]} warnings @param {boolean} linked there is somewhere to open a link */
  update(warnings, linked) {
    const texts = linked ? warnings : warnings.map(unlinked);
    if (this.#shown === texts.join()) return;
    this.#shown = texts.join();
    const items = texts.map((text) => h("li", {}, typeset(text)));
    const hidden = items.splice(IN_SIGHT);
    this.#first.replaceChildren(...items);
    this.#rest.replaceChildren(...hidden);
    this.#summary.textContent = `${hidden.length} more ${hidden.length === 1 ? "warning" : "warnings"}`;
    this.#more.hidden = hidden.length === 0;
    this.element.hidden = texts.length === 0;
  }
}
