// Choosing what a shared link shows: which figure, which controls and which theme.

import { h, spoken, typeset } from "../ui/dom.js";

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
  /** The controls that the link which is open lists, until the user changes a tick. @type {string[] | undefined} */
  #listed;
  /** The ticks that the user has set. The others follow the figure. @type {Map<string, boolean>} */
  #set = new Map();
  #offered = "";
  #lab;

  /** @param {import("../model/lab.js").Lab} lab @param {() => void} onchange */
  constructor(lab, onchange) {
    const { view, setup } = (this.#lab = lab);
    this.#listed = view.controls?.split(/[\s,]+/);
    if (this.#listed) for (const { key } of setup.controls) this.#set.set(key, this.#listed.includes(key));
    fill(this.#theme, THEMES, view.theme);
    this.offer(lab, view.figure);
    this.#figure.addEventListener("change", () => this.#tick());
    this.#ticks.addEventListener("change", (event) => {
      const { value, checked } = /** @type {HTMLInputElement} */ (event.target);
      this.#set.set(value, checked);
      this.#listed = undefined;
    });
    this.element = h(
      "div",
      { class: "pickers", onchange },
      h("label", {}, h("b", {}, "Figure"), this.#figure),
      h("label", {}, h("b", {}, "Theme"), this.#theme),
      this.#ticks,
    );
  }

  /** Lists the figures and controls of a lab's scenario. @param {import("../model/lab.js").Lab} lab */
  offer(lab, figure = this.#figure.value) {
    this.#lab = lab;
    const { figures, controls } = lab.setup;
    const titles = [["", "The whole lab"], ...figures.map(({ name, title }) => [name, title])];
    const offered = JSON.stringify([titles, controls.map(({ key, label }) => [key, label])]);
    if (offered === this.#offered) return;
    this.#offered = offered;
    fill(this.#figure, titles, figure);
    const ticks = controls.map(({ key, label }) =>
      h("label", { class: "tick" }, h("input", { type: "checkbox", value: key }), h("span", {}, typeset(label))),
    );
    this.#ticks.replaceChildren(h("legend", {}, "Controls"), ...ticks);
    this.#tick();
  }

  /** The controls that the chosen figure gets when a link lists none. */
  get #usual() {
    return this.#lab.session.controlsFor(this.#figure.value);
  }

  #tick() {
    const usual = this.#usual;
    for (const input of this.#ticks.querySelectorAll("input")) {
      input.checked = this.#set.get(input.value) ?? (!this.#listed && usual.includes(input.value));
    }
  }

  get chosen() {
    const ticked = [...this.#ticks.querySelectorAll("input")].filter((input) => input.checked).map((input) => input.value);
    const listed = this.#listed ?? (ticked.join() === this.#usual.join() ? undefined : ticked);
    return {
      figure: this.#figure.value || undefined,
      controls: listed && (listed.join(",") || NO_CONTROLS),
      theme: this.#theme.value || undefined,
    };
  }
}

/** @param {HTMLSelectElement} menu @param {string[][]} options @param {string} [chosen] */
function fill(menu, options, chosen = "") {
  menu.replaceChildren(...options.map(([value, label]) => new Option(spoken(label), value, false, value === chosen)));
}
