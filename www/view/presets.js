// One-click scenarios, and the note of the one that the user started from.

import { setExplained } from "../glossary/explain.js";
import { button, h, setText, spoken, typeset } from "../ui/dom.js";

export class Presets {
  #origin = h("b");
  #text = h("span");
  note = h("p", { class: "preset-note", hidden: true }, this.#origin, this.#text);
  #chips = h("div");
  #all = button("", () => this.#toggleAll(), { class: "all", "aria-expanded": "false" });
  element = h(
    "div",
    { class: "presets", role: "group", "aria-label": "Things to try" },
    h("span", {}, "Try"),
    this.#chips,
    this.#all,
  );
  #listed = "";
  #lab;

  /** @param {import("../model/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    this.#chips.addEventListener("scroll", () => this.element.classList.toggle("scrolled", this.#chips.scrollLeft > 0));
    const sizes = new ResizeObserver(() => this.#offerAll());
    sizes.observe(this.element);
    lab.signal.addEventListener("abort", () => sizes.disconnect());
  }

  /** The presets keep to one row, so that the figures have the room, until the user asks for them all. */
  #toggleAll() {
    this.#all.setAttribute("aria-expanded", String(this.element.classList.toggle("wrapped")));
    this.#offerAll();
  }

  #offerAll() {
    const wrapped = this.element.classList.contains("wrapped");
    this.#all.textContent = wrapped ? "Fewer" : `All ${this.#chips.childElementCount}`;
    this.element.classList.toggle("cut", wrapped || this.#chips.scrollWidth > this.#chips.clientWidth + 1);
  }

  update() {
    const lab = this.#lab;
    const { presets, scenario } = lab.setup;
    if (this.#listed !== JSON.stringify(presets)) {
      this.#listed = JSON.stringify(presets);
      const chips = presets.map(({ title, text, scenario }) =>
        button(typeset(title), () => lab.load(scenario), { class: "chip", title: spoken(text) }),
      );
      this.#chips.replaceChildren(...chips);
      requestAnimationFrame(() => this.#offerAll());
    }
    const open = presets.findIndex((preset) => preset.scenario === scenario);
    this.#chips.querySelectorAll("button").forEach((chip, index) => chip.setAttribute("aria-pressed", String(index === open)));
    this.element.hidden = presets.length === 0;
    // Only the row scrolls: scrollIntoView would move the page too.
    const chosen = this.#chips.children[open];
    if (chosen instanceof HTMLElement) requestAnimationFrame(() => this.#reveal(chosen));
    this.#showNote();
  }

  /** @param {HTMLElement} chip */
  #reveal(chip) {
    const [row, own] = [this.#chips.getBoundingClientRect(), chip.getBoundingClientRect()];
    const fade = parseFloat(getComputedStyle(this.#chips).scrollPaddingRight);
    if (own.left < row.left || own.right > row.right - fade) this.#chips.scrollLeft += own.left - row.left - fade;
  }

  #showNote() {
    const { setup, followedPreset: preset } = this.#lab;
    this.note.hidden = !preset;
    const isEdited = preset && preset.scenario !== setup.scenario;
    setText(this.#origin, isEdited ? `You have changed the settings of the example “${preset.title}”. Its note said: ` : "");
    setExplained(this.#text, preset?.text ?? "");
  }
}
