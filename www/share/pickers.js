// Choosing what a shared link shows: which figure, which controls and which theme.

import { h, spoken, typeset } from "../dom.js";

/** A list with nothing in it would not survive in a link. */
const NO_CONTROLS = "none";
const THEMES = [
  ["", "The reader’s"],
  ["light", "Light"],
  ["dark", "Dark"],
];

export class Pickers {
  #figure = h("select", { name: "figure" });
  #theme = h("select", { name: "theme" });
  #ticks = h("fieldset");
  /** The keys that she has ticked, unless they are the usual ones. @type {string[] | undefined} */
  #listed;
  #offered = "";

  /** @param {import("../lab.js").Lab} lab @param {() => void} onchange */
  constructor({ setup, view }, onchange) {
    this.#listed = view.controls?.split(/[\s,]+/);
    fill(this.#theme, THEMES, view.theme);
    this.offer(setup, view.figure);
    this.#ticks.addEventListener("change", () => {
      const inputs = [...this.#ticks.querySelectorAll("input")];
      const asUsual = view.controls === undefined && inputs.every((input) => input.checked === input.hasAttribute("data-usual"));
      this.#listed = asUsual ? undefined : inputs.filter((input) => input.checked).map((input) => input.value);
    });
    this.element = h(
      "div",
      { class: "pickers", onchange },
      h("label", {}, h("b", {}, "Figure"), this.#figure),
      h("label", {}, h("b", {}, "Theme"), this.#theme),
      this.#ticks,
    );
  }

  /** Lists a scenario's figures and controls. @param {import("../engine/types.js").Setup} setup */
  offer({ figures, controls }, figure = this.#figure.value) {
    const titles = [["", "The whole lab"], ...figures.map(({ name, title }) => [name, title])];
    const offered = JSON.stringify([titles, controls.map(({ key, label }) => [key, label])]);
    if (offered === this.#offered) return;
    this.#offered = offered;
    fill(this.#figure, titles, figure);
    const ticks = controls.map(({ key, label, group }) => {
      const usual = group === "main";
      const input = h("input", {
        type: "checkbox",
        value: key,
        checked: this.#listed?.includes(key) ?? usual,
        "data-usual": usual,
      });
      return h("label", { class: "tick" }, input, h("span", {}, typeset(label)));
    });
    this.#ticks.replaceChildren(h("legend", {}, "Controls"), ...ticks);
  }

  get chosen() {
    return {
      figure: this.#figure.value || undefined,
      controls: this.#listed && (this.#listed.join(",") || NO_CONTROLS),
      theme: this.#theme.value || undefined,
    };
  }
}

/** @param {HTMLSelectElement} menu @param {string[][]} options @param {string} [chosen] */
function fill(menu, options, chosen = "") {
  menu.replaceChildren(...options.map(([value, label]) => new Option(spoken(label), value, false, value === chosen)));
}
