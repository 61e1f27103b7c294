// The style sheets that every element has, and their fonts.

import glossary from "../glossary/glossary.css";
import base from "../style/base.css";
import controls from "../style/controls.css";
import figures from "../style/figures.css";
import top from "../style/header.css";
import layout from "../style/layout.css";
import { addStyles, h } from "../ui/dom.js";

/** @param {ShadowRoot} root */
export const addCommonStyles = (root) => addStyles(root, base, controls, figures, top, layout, glossary);

/**
 * A browser loads its fonts and the shapes of its controls for the first layout that needs them. A sample that is
 * never painted has it do so while the engine is on its way.
 * @param {ShadowRoot} root
 */
export function rehearseLayout(root) {
  const text = "The ‘quick’ fold, 0.123456789 ± λ × √k − 1 ≈ β";
  const controls = [h("select", {}, h("option", {}, text)), h("input", { type: "range" }), h("input", { value: text })];
  const sample = h("div", { class: "app site" }, h("h1", {}, text), h("p", {}, text, h("b", {}, text)), ...controls);
  addCommonStyles(root);
  root.append(sample);
  const context = h("canvas").getContext("2d");
  if (context) Object.assign(context, { font: getComputedStyle(sample).font }).fillText(text, 0, sample.offsetHeight);
  sample.remove();
}
