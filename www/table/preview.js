// A table's columns: the target, the features, and what is left out and why.

import { button, h, setChildren } from "../ui/dom.js";

/**
 * @typedef {import("../engine/types.js").Setup} Setup
 * @typedef {(key: string, value: string) => void} Edit
 */

/** A browser takes seconds to lay out thousands of rows, so the other columns are found by name. */
const MOST_LISTED = 200;
const HEADINGS = ["Column", "Predict", "Use as a feature", "Missing", "First values"];

/** @param {string} text @param {import("../ui/dom.js").Child[]} more */
const help = (text, ...more) => h("p", { class: "table-help" }, text, ...more);

/** @param {import("../engine/types.js").ColumnUse} column @param {boolean} canBeTarget @param {Edit} edit */
function columnRow({ name, role, missing, opening, toggled }, canBeTarget, edit) {
  const isTarget = role === "target";
  const target = h("input", { type: "radio", name: "predict", checked: isTarget, "aria-label": `Predict ${name}` });
  target.addEventListener("change", () => edit("target", name));
  const feature = h("input", { type: "checkbox", checked: role === "feature", "aria-label": `Use ${name} as a feature` });
  feature.addEventListener("change", () => toggled && edit(...toggled));
  const use = toggled && h("label", {}, feature, role === "likely identifier" && role);
  return h(
    "tr",
    { class: isTarget ? "target" : role === "feature" ? "feature" : "unused" },
    h("th", { scope: "row" }, name),
    h("td", {}, (isTarget || canBeTarget) && h("label", {}, target)),
    h("td", {}, use || (isTarget ? "No (it is predicted)" : `No (${role})`)),
    h("td", {}, missing > 0 && missing.toLocaleString("en")),
    h("td", { class: "opening" }, opening.map((cell) => cell || "–").join(" · ")),
  );
}

export class Preview {
  element = h("div");
  #body = h("tbody");
  #list = h(
    "div",
    { class: "table columns", tabindex: 0, role: "group", "aria-label": "The table’s columns" },
    h("table", {}, h("thead", {}, h("tr", {}, ...HEADINGS.map((text) => h("th", { scope: "col" }, text)))), this.#body),
  );
  #search = h("input", { type: "search", "aria-label": "Find a column", placeholder: "Find a column" });
  #count = h("span", { role: "status" });
  #finder = h("div", { class: "column-search" }, this.#search, this.#count);
  #edit;

  /** @param {Edit} edit */
  constructor(edit) {
    this.#edit = edit;
  }

  /** @param {Setup} setup */
  show(setup) {
    const { table, awaitedFile, simulates } = setup;
    if (awaitedFile) {
      const why = `This link uses the file “${awaitedFile}”. A link does not contain the data, so please open that file here.`;
      return this.element.replaceChildren(h("p", {}, why));
    }
    if (!table) {
      const shape = "Your table needs one row for each example, one column to predict, and other columns to predict it from. ";
      const sample = button("Try the Palmer penguins", () => this.#edit("data", "penguins"), { class: "chip" });
      return this.element.replaceChildren(help(shape, sample));
    }
    const asClasses = button("Treat them as classes", () => this.#edit("task", "classes"), { class: "chip" });
    const codes = "The column to predict has only a few different whole numbers. They may be codes for classes.";
    const drawing = simulates && !table.warning && "In this lab, each trial draws a random sample of rows from this table.";
    const parts = [
      h("p", { class: "table-summary" }, h("strong", {}, table.name), ` ${table.summary}`),
      table.may_be_classes && h("p", { class: "table-ambiguity" }, codes, asClasses),
      table.columns.length > MOST_LISTED && this.#finder,
      this.#list,
      table.warning && h("p", { class: "table-status error" }, table.warning),
      ...[...table.notes, drawing, table.credit].map((note) => note && help(note)),
    ];
    setChildren(
      this.element,
      parts.flatMap((part) => part || []),
    );
    if (table.columns.length <= MOST_LISTED) this.#search.value = "";
    this.#search.oninput = () => this.#listColumns(setup);
    this.#listColumns(setup);
  }

  /** @param {Setup} setup */
  #listColumns({ table, controls }) {
    const menu = controls.find(({ key }) => key === "target");
    const targets = new Set(menu && "choices" in menu ? menu.choices.map(({ value }) => value) : []);
    const wanted = this.#search.value.trim().toLowerCase();
    const found = table?.columns.filter(({ name }) => name.toLowerCase().includes(wanted)) ?? [];
    const listed = found.slice(0, MOST_LISTED);
    listed.unshift(...found.slice(MOST_LISTED).filter(({ role }) => role === "target"));
    this.#count.textContent = `Showing ${listed.length} of ${table?.columns.length.toLocaleString("en")} columns.`;
    const focused = this.#body.querySelector(":focus")?.getAttribute("aria-label");
    this.#body.replaceChildren(...listed.map((column) => columnRow(column, targets.has(column.name), this.#edit)));
    [...this.#body.querySelectorAll("input")].find((input) => input.getAttribute("aria-label") === focused)?.focus();
  }
}
