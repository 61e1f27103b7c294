// Builds estimators A and B out of percentiles: a slider for each, and buttons for one more or one fewer.

import { addStyles, button, h, setChildren, setText, showFill } from "../ui/dom.js";
import style from "./builder.css";

/** @typedef {import("../model/lab.js").Lab} Lab */

/** The keys that get a builder beside their field. */
export const ESTIMATOR_KEYS = ["a", "b"];

/** Each new percentile is the first of these that is not in use. Longer blends are typed. */
const ADDITIONS = [50, 25, 75, 10, 90];

export class EstimatorBuilder {
  #name = h("span");
  #sliders = h("div");
  /** @type {number[]} */
  #percentiles = [];
  #lab;
  #key;
  #ranges;
  #fewer;
  #more;

  /** @param {Lab} lab @param {string} key */
  constructor(lab, key) {
    addStyles(lab.root, style);
    this.#lab = lab;
    this.#key = key;
    const letter = key.toUpperCase();
    const signButton = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {() => number[]} */ next) => {
      const onclick = () => {
        this.#set(next());
        lab.endGesture();
      };
      return button(sign, onclick, { "aria-label": label, title: label });
    };
    const unused = () => ADDITIONS.filter((percentile) => !this.#percentiles.includes(percentile)).slice(0, 1);
    this.#fewer = signButton("−", `Remove a percentile from ${letter}`, () => this.#percentiles.slice(0, -1));
    this.#more = signButton("+", `Add a percentile to ${letter}`, () => [...this.#percentiles, ...unused()]);
    this.#ranges = ADDITIONS.map((_, index) => {
      const label = index === 0 ? `${letter}’s percentile` : `Percentile ${index + 1} of ${letter}`;
      const range = h("input", { type: "range", min: 0, max: 100, "aria-label": label });
      range.addEventListener("input", () =>
        this.#set(this.#percentiles.map((old, at) => (at === index ? range.valueAsNumber : old))),
      );
      range.addEventListener("change", () => lab.endGesture());
      return range;
    });
    this.element = h("div", { class: "builder" }, this.#name, this.#fewer, this.#more, this.#sliders);
  }

  /** @param {import("../engine/types.js").Control} control */
  update({ value }) {
    this.#percentiles = (value.match(/p[\d.]+/g) ?? []).map((part) => Number(part.slice(1)));
    const count = this.#percentiles.length;
    setText(
      this.#name,
      `${this.#key.toUpperCase()}${count === 0 ? " is the mean" : count === 1 ? "’s percentile" : "’s percentiles"}`,
    );
    this.#fewer.disabled = count === 0;
    this.#more.disabled = count >= ADDITIONS.length;
    const ranges = this.#ranges.slice(0, count);
    ranges.forEach((range, index) => {
      range.valueAsNumber = this.#percentiles[index];
      showFill(range);
    });
    setChildren(this.#sliders, ranges);
  }

  /** @param {number[]} percentiles with none, it is the mean */
  #set(percentiles) {
    this.#lab.edit(this.#key, percentiles.map((percentile) => `p${percentile}`).join(",") || "mean");
  }
}
