// The control of the true curve: shapes to pick, the curve to drag, and its formula.

import { addStyles, h, setAttribute } from "../ui/dom.js";
import style from "./curve.css";
import { CurvePad, CurvePicture } from "./pad.js";

/** @typedef {import("../engine/types.js").Control} Control */

export const CURVE_KEY = "f";

export class CurveEditor {
  #thumbnail = new CurvePicture();
  #shapes = h("div", { class: "curve-shapes", role: "group", "aria-label": "Shapes" });
  #formula = "";
  #lab;
  #pad;
  #field;

  /**
   * @param {import("../model/lab.js").Lab} lab @param {Control} control
   * @param {{ element: HTMLElement, update(control: Control): void }} field the box for the formula
   */
  constructor(lab, control, field) {
    addStyles(lab.root, style);
    this.#lab = lab;
    this.#pad = new CurvePad(lab, control.key);
    this.#field = field;
    const shapes = ("choices" in control ? control.choices : []).map(({ value, label }) => {
      const picture = new CurvePicture();
      const onclick = () => lab.set(control.key, value);
      this.#shapes.append(h("button", { type: "button", value, onclick }, picture.element, label));
      return { picture, value };
    });
    // Most visits never open the editor, so the shapes are only drawn then.
    const ontoggle = () => shapes.splice(0).forEach(({ picture, value }) => picture.show(lab.engine.sketch(value).points));
    // The panel scrolls, and the editor is at its foot. So is any message about a formula.
    const reveal = () => this.#field.element.scrollIntoView({ block: "nearest" });
    const resized = new ResizeObserver(() => this.#field.element.matches(":focus-within") && reveal());
    resized.observe(this.#field.element);
    lab.signal.addEventListener("abort", () => resized.disconnect());
    const summary = h("summary", { onclick: () => requestAnimationFrame(reveal) }, control.label, this.#thumbnail.element);
    const body = h("div", {}, this.#shapes, this.#pad.element, this.#field.element);
    this.element = h("details", { class: "curve", ontoggle }, summary, body);
  }

  /** @param {Control} control */
  update(control) {
    this.#field.update({ ...control, kind: "text", choices: [], label: "True curve’s formula" });
    if (control.value === this.#formula) return;
    this.#formula = control.value;
    const sketch = this.#lab.engine.sketch(control.value);
    this.#thumbnail.show(sketch.points);
    this.#pad.show(sketch);
    for (const shape of this.#shapes.querySelectorAll("button")) {
      setAttribute(shape, "aria-pressed", String(shape.value === control.value));
    }
  }
}
