// One-click scenarios, and the note that goes with the one that is open.

import { h, spoken, typeset } from "../dom.js";
import { setExplained } from "../glossary/explain.js";

export class Presets {
  note = h("p", { class: "preset-note", hidden: true });
  element = h("div", { class: "presets", role: "group", "aria-label": "Things to try" });
  #listed = "";
  #lab;

  /** @param {import("../lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  update() {
    const lab = this.#lab;
    const { presets, scenario } = lab.setup;
    if (this.#listed !== JSON.stringify(presets)) {
      this.#listed = JSON.stringify(presets);
      const chips = presets.map(({ title, text, scenario }) =>
        h("button", { type: "button", class: "chip", title: spoken(text), onclick: () => lab.load(scenario) }, typeset(title)),
      );
      this.element.replaceChildren(h("span", {}, "Try"), ...chips);
    }
    const open = presets.findIndex((preset) => preset.scenario === scenario);
    this.element.querySelectorAll("button").forEach((chip, index) => chip.setAttribute("aria-pressed", String(index === open)));
    this.element.hidden = presets.length === 0;
    this.note.hidden = open < 0;
    setExplained(this.note, presets[open]?.text ?? "");
  }
}
