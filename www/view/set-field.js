// A control for a set of options: a box to tick for each, all named by the scenario key.

import { h, setText, typeset } from "../ui/dom.js";

/** @typedef {import("../engine/types.js").Control} Control */

export class SetField {
  #legend = h("legend");
  #options = h("div");
  #message = h("p", { class: "field-error", role: "alert" });
  #listed = "";
  #control;

  /** @param {import("../model/lab.js").Lab} lab @param {Control} control */
  constructor(lab, control) {
    this.#control = control;
    const onchange = () => {
      const ticked = this.#boxes.filter((box) => box.checked).map((box) => box.value);
      const errors = lab.set(control.key, ticked.join(","));
      this.update(this.#control);
      setText(this.#message, errors.map(({ message }) => message).join(" "));
    };
    this.element = h("fieldset", { class: "field set", onchange }, this.#legend, this.#options, this.#message);
  }

  get #boxes() {
    return [...this.#options.querySelectorAll("input")];
  }

  /** @param {Control} control */
  update(control) {
    this.#control = control;
    const { key, label, help, value } = control;
    const choices = "choices" in control ? control.choices : [];
    setText(this.#legend, label);
    this.#legend.dataset.help = help;
    if (this.#listed !== JSON.stringify(choices)) {
      this.#listed = JSON.stringify(choices);
      const options = choices.map(({ value, label }) =>
        h("label", {}, h("input", { type: "checkbox", name: key, value }), h("span", {}, typeset(label))),
      );
      this.#options.replaceChildren(...options);
    }
    for (const box of this.#boxes) box.checked = value.split(",").includes(box.value);
    setText(this.#message, "");
  }
}
