// The controls that the scenario has, sorted into the main ones, "More", and the lead figure's options.

import { CURVE_KEY, CurveEditor } from "../curve/editor.js";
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
  #curve = h("div", { class: "curve-place" });
  #moreFields = h("div", { class: "fields" });
  #more = h("details", { class: "more" }, h("summary", {}, "More"), this.#moreFields);
  /** @type {Map<string, { element: HTMLElement, update(control: import("../engine/types.js").Control): void }[]>} */
  #fields = new Map();
  /** For each choice that has been tried, whether the figure survives it. */
  #offered = { subject: "", keeps: /** @type {Map<string, boolean>} */ (new Map()) };
  #lab;

  /** @param {import("../model/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    this.element = h(
      "div",
      { class: "controls" },
      this.#main,
      tablePanel(lab),
      this.#curve,
      this.#more,
      heldOutPanel(lab),
      pythonPanel(lab),
    );
  }

  /** @param {string} [figure] the one figure that is showing, which gets only the main controls that change it */
  update(figure) {
    const { setup, view, session } = this.#lab;
    const listed = view.controls?.toLowerCase().split(/[\s,]+/) ?? (figure ? session.controlsFor(figure) : undefined);
    const chosen = listed && [...new Set(listed)].flatMap((key) => setup.controls.filter((control) => control.key === key));
    const raised = this.#lab.followedPreset?.controls ?? [];
    const group = (/** @type {string} */ name) =>
      setup.controls.filter((control) => (raised.includes(control.key) ? "main" : control.group) === name);
    this.#fill(this.#main, chosen?.map((control) => this.#beside(view.figure, control)) ?? group("main"));
    // The curve folds away by itself, so it stands beside "More" and not inside it.
    const more = chosen ? [] : group("more");
    const curve = more.filter(({ key }) => key === CURVE_KEY);
    this.#fill(this.#curve, curve);
    this.#curve.hidden = curve.length === 0;
    this.#fill(
      this.#moreFields,
      more.filter(({ key }) => key !== CURVE_KEY),
    );
    this.#fill(this.figureOptions, chosen ? [] : group("figure"));
    this.#more.hidden = this.#moreFields.childElementCount === 0;
  }

  /**
   * A shared figure's menu, without the choices for which that figure does not exist. No slider changes which those are.
   * @param {string | undefined} figure @param {import("../engine/types.js").Control} control
   */
  #beside(figure, control) {
    const { session, setup } = this.#lab;
    if (!figure || control.kind !== "choice" || !setup.figures.some(({ name }) => name === figure)) return control;
    const subject = `${figure} ${setup.subject}`;
    if (this.#offered.subject !== subject) this.#offered = { subject, keeps: new Map() };
    const { keeps } = this.#offered;
    const choices = control.choices.filter(({ value }) => {
      const choice = `${control.key}=${value}`;
      if (!keeps.has(choice)) keeps.set(choice, session.keepsFigure(figure, control.key, value));
      return keeps.get(choice);
    });
    return { ...control, choices };
  }

  /** @param {HTMLElement} parent @param {import("../engine/types.js").Control[]} controls */
  #fill(parent, controls) {
    const elements = controls.flatMap((control) => {
      const identity = `${control.key} ${control.kind}`;
      const parts = this.#fields.get(identity) ?? [
        control.key === CURVE_KEY
          ? new CurveEditor(this.#lab, control, new Field(this.#lab, control))
          : new (control.kind === "set" ? SetField : Field)(this.#lab, control),
        ...(ESTIMATOR_KEYS.includes(control.key) ? [new EstimatorBuilder(this.#lab, control.key)] : []),
      ];
      this.#fields.set(identity, parts);
      for (const part of parts) part.update(control);
      return parts.map((part) => part.element);
    });
    // A curve that a link or a preset has put among the main controls is meant to be used.
    const arriving = elements.find((element) => element.matches(".curve") && element.parentNode !== parent);
    arriving?.toggleAttribute("open", parent === this.#main);
    setChildren(parent, elements);
  }
}
