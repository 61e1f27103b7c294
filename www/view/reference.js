// Under the figures: the table of every estimate, and the words on what is being run.

import { explained } from "../glossary/explain.js";
import { watchSeen } from "../model/surroundings.js";
import { dataTable, h, typeset } from "../ui/dom.js";

const NUMBERS_MILLIS = 500;

export class Reference {
  #numbers = h("div");
  #notes = h("div");
  #about = h("div", { class: "about" });
  #written = "";
  #subject = "";
  #revision = -1;
  #shownAt = -Infinity;
  #seen = false;
  #lab;

  /** @param {import("../model/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    const numbers = h("section", { class: "numbers" }, h("h2", {}, "The numbers"), this.#numbers, this.#notes);
    this.element = h("div", { class: "reference" }, numbers, this.#about);
    const sighted = (/** @type {boolean} */ seen) => {
      this.#seen = seen;
      lab.wake();
    };
    watchSeen(numbers, sighted, lab.signal);
  }

  scenarioChanged() {
    const { about, subject } = this.#lab.setup;
    if (subject !== this.#subject) this.element.classList.add("blank");
    this.#revision = -1;
    if (this.#written === JSON.stringify(about)) return;
    this.#written = JSON.stringify(about);
    this.#about.replaceChildren(
      ...about.flatMap(({ title, text }) => [h("h2", {}, typeset(title)), h("p", {}, explained(text))]),
    );
  }

  /** Out of sight, the table waits for the run to settle. @param {number} now @param {number} revision @param {boolean} settled */
  update(now, revision, settled) {
    const due = settled || (this.#seen && (this.#revision < 0 || now - this.#shownAt >= NUMBERS_MILLIS));
    if (revision === this.#revision || !due || !this.element.isConnected) return;
    [this.#revision, this.#shownAt] = [revision, now];
    this.#subject = this.#lab.setup.subject;
    this.element.classList.remove("blank");
    const numbers = this.#lab.session.numbers();
    const table = dataTable(
      numbers.table,
      this.#lab.setup.simulates ? "Every estimate, with its standard error" : "Every score, with its interval",
    );
    this.#notes.replaceChildren(...numbers.notes.map((note) => h("p", {}, typeset(note))));
    // The box stays, so that it keeps its focus and scroll position.
    if (this.#numbers.firstElementChild) this.#numbers.firstElementChild.replaceChildren(...table.children);
    else this.#numbers.append(table);
  }
}
