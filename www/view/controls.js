// The controls that the scenario has, sorted into the main ones, "More", and the lead figure's options.

import { ESTIMATOR_KEYS, EstimatorBuilder } from "../nfl/builder.js";
import { pythonPanel } from "../share/python.js";
import { heldOutPanel } from "../table/held-out.js";
import { tablePanel } from "../table/panel.js";
import { h, setChildren } from "../ui/dom.js";
import { Field } from "./field.js";
import { SetField } from "./set-field.js";

export class Controls {
  /** Shown on the lead figure. */
  figureOptions = h("div", { class: "figure-options" });
  #main = h("div", { class: "fields" });
  #moreFields = h("div", { class: "fields" });
  #more = h("details", { class: "more" }, h("summary", {}, "More"), this.#moreFields);
  /** @type {Map<string, { element: HTMLElement, update(control: import("../engine/types.js").Control): void }[]>} */
  #fields = new Map();
  #lab;

  /** @param {import("../model/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    this.element = h("div", { class: "controls" }, this.#main, tablePanel(lab), this.#more, heldOutPanel(lab), pythonPanel(lab));
  }

  /** @param {string} [figure] the one figure that is showing, which gets only the main controls that change it */
  update(figure) {
    const { setup, view, session } = this.#lab;
    const listed = view.controls?.toLowerCase().split(/[\s,]+/) ?? (figure ? session.controlsFor(figure) : undefined);
    const chosen = listed?.flatMap((key) => setup.controls.filter((control) => control.key === key));
    const group = (/** @type {string} */ name) => setup.controls.filter((control) => control.group === name);
    this.#fill(this.#main, chosen ? [...new Set(chosen)] : group("main"));
    this.#fill(this.#moreFields, chosen ? [] : group("more"));
    this.#fill(this.figureOptions, chosen ? [] : group("figure"));
    this.#more.hidden = this.#moreFields.childElementCount === 0;
  }

  /** @param {HTMLElement} parent @param {import("../engine/types.js").Control[]} controls */
  #fill(parent, controls) {
    const elements = controls.flatMap((control) => {
      const identity = `${control.key} ${control.kind}`;
      const parts = this.#fields.get(identity) ?? [
        new (control.kind === "set" ? SetField : Field)(this.#lab, control),
        ...(ESTIMATOR_KEYS.includes(control.key) ? [new EstimatorBuilder(this.#lab, control.key)] : []),
      ];
      this.#fields.set(identity, parts);
      for (const part of parts) part.update(control);
      return parts.map((part) => part.element);
    });
    setChildren(parent, elements);
  }
}
