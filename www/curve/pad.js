// The true curve, with points that a mouse, a finger or the keyboard can move. The engine gives every point.

import { h, setAttribute, setChildren, setText } from "../ui/dom.js";

/** @typedef {import("../engine/types.js").Sketch} Sketch */

const SVG = "http://www.w3.org/2000/svg";
/** The range of heights has so many steps for a pointer, and so many for an arrow key. */
const [FINE_STEPS, KEY_STEPS] = [400, 40];
/** @type {Record<string, number | undefined>} */
const SIDEWAYS = { ArrowLeft: -1, ArrowRight: 1 };

/** Without the digits that only rounding has put there. @param {number} number */
const tidy = (number) => Number(number.toPrecision(12));
/** @param {number} number */
const printed = (number) => String(Number(number.toPrecision(6))).replace("-", "−");
/** The percentage of the way from the top of the range. @param {number} y @param {number[]} range */
const fromTop = (y, [low, high]) => (high > low ? (100 * (high - y)) / (high - low) : 50);

export class CurvePicture {
  element = document.createElementNS(SVG, "svg");
  #line = this.element.appendChild(document.createElementNS(SVG, "polyline"));

  constructor() {
    const attributes = { class: "curve-picture", viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" };
    for (const [name, value] of Object.entries(attributes)) this.element.setAttribute(name, value);
  }

  /** @param {Sketch["points"]} points @param {number[]} range by default, the points fill the picture */
  show(points, range = [Math.min, Math.max].map((end) => end(...points.map(([, y]) => y)))) {
    this.#line.setAttribute("points", points.map(([x, y]) => `${50 * (x + 1)},${fromTop(y, range)}`).join(" "));
  }
}

export class CurvePad {
  #picture = new CurvePicture();
  #ends = [h("span"), h("span")];
  #dots = h("div", { role: "group", "aria-label": "Points of the true curve" });
  #plot = h("div", { class: "curve-plot" }, this.#picture.element, this.#dots);
  element = h(
    "div",
    { class: "curve-pad" },
    h("div", { class: "curve-heights", "aria-hidden": "true" }, ...this.#ends),
    this.#plot,
    h("p", { "aria-hidden": "true" }, h("span", {}, "−1"), "Drag a point", h("span", {}, "x = 1")),
  );
  /** Each is a native slider under a dot, so that any screen reader can work it. @type {HTMLInputElement[]} */
  #sliders = [];
  /** @type {Sketch} */
  #sketch = { points: [], handles: [], range: [0, 0] };
  /** It holds still under a pointer. */
  #range = [0, 0];
  /** The point that a pointer holds, and the height that it has been taken to. @type {{ index: number, y: number } | undefined} */
  #held;
  /** The one point that Tab stops at. */
  #current = 0;
  #lab;
  #key;

  /** @param {import("../model/lab.js").Lab} lab @param {string} key */
  constructor(lab, key) {
    this.#lab = lab;
    this.#key = key;
    this.#plot.addEventListener("pointerdown", (event) => this.#press(event));
    this.#plot.addEventListener("pointermove", (event) => this.#drag(event));
    this.#plot.addEventListener("lostpointercapture", () => this.#release());
  }

  /** @param {Sketch} sketch */
  show(sketch) {
    this.#sketch = sketch;
    if (!this.#held) this.#range = sketch.range;
    const [low, high] = this.#range;
    this.#picture.show(sketch.points, this.#range);
    this.#ends.forEach((label, index) => setText(label, printed(index === 0 ? high : low)));
    this.#current = Math.min(this.#current, sketch.handles.length - 1);
    const dots = sketch.handles.map(([x, y], index) => {
      const slider = (this.#sliders[index] ??= this.#newSlider(index));
      const attributes = {
        "aria-label": `Height of the curve at x = ${printed(x)}`,
        "aria-valuetext": printed(this.#rounded(y)),
        tabindex: index === this.#current ? "0" : "-1",
      };
      for (const [name, value] of Object.entries(attributes)) setAttribute(slider, name, value);
      slider.valueAsNumber = Math.round(KEY_STEPS * (1 - fromTop(y, this.#range) / 100));
      const dot = /** @type {HTMLElement} */ (slider.parentElement);
      Object.assign(dot.style, { left: `${50 * (x + 1)}%`, top: `${fromTop(y, this.#range)}%` });
      return dot;
    });
    setChildren(this.#dots, dots);
  }

  /** @param {number} index */
  #newSlider(index) {
    const slider = h("input", { type: "range", class: "unseen", min: 0, max: KEY_STEPS, "aria-orientation": "vertical" });
    h("span", { class: "curve-dot" }, slider);
    let keyHeld = false;
    const release = () => {
      keyHeld = false;
      this.#lab.endGesture();
    };
    slider.addEventListener("input", () => {
      this.#move(index, this.#heightAt(slider.valueAsNumber / KEY_STEPS));
      if (!keyHeld) release();
    });
    slider.addEventListener("keydown", (event) => {
      const side = SIDEWAYS[event.key];
      keyHeld = !side;
      if (!side) return;
      event.preventDefault();
      if (index + side < this.#sketch.handles.length) this.#sliders[index + side]?.focus();
    });
    slider.addEventListener("keyup", release);
    slider.addEventListener("blur", () => keyHeld && release());
    slider.addEventListener("focus", () => {
      this.#current = index;
      this.#sliders.forEach((other) => (other.tabIndex = other === slider ? 0 : -1));
    });
    return slider;
  }

  /** @param {number} share of the way up the range */
  #heightAt(share) {
    const [low, high] = this.#range;
    return low + (high - low) * Math.min(Math.max(share, 0), 1);
  }

  /** @param {number} y */
  #rounded(y) {
    const step = (this.#range[1] - this.#range[0]) / FINE_STEPS;
    return tidy(Math.round(y / step) * step);
  }

  /** Takes the point that is nearest along x, so that a finger need not hit a dot. @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0 || this.#held) return;
    // A formula that is still being typed takes effect first, since it decides where the points are.
    this.#sliders[this.#current].focus({ preventScroll: true });
    const { left, width } = this.#plot.getBoundingClientRect();
    const index = Math.round(Math.min(Math.max((event.clientX - left) / width, 0), 1) * (this.#sketch.handles.length - 1));
    this.#held = { index, y: 0 };
    this.#plot.setPointerCapture(event.pointerId);
    event.preventDefault();
    this.#sliders[index].focus({ preventScroll: true });
    this.#drag(event);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const held = this.#held;
    if (!held || !event.isPrimary) return;
    const { bottom, height } = this.#plot.getBoundingClientRect();
    held.y = this.#heightAt((bottom - event.clientY) / height);
    this.#lab.throttle.request(() => held === this.#held && this.#move(held.index, held.y));
  }

  #release() {
    if (!this.#held) return;
    this.#move(this.#held.index, this.#held.y);
    this.#held = undefined;
    this.#lab.endGesture();
    this.show(this.#sketch);
  }

  /** @param {number} index @param {number} y */
  #move(index, y) {
    const heights = this.#sketch.handles.map(([, old], at) => this.#rounded(at === index ? y : old));
    this.#lab.edit(this.#key, `through(${heights})`);
  }
}
