// Pointing at a figure: values on hover or tap, and dragging by pointer or arrow keys.

import { h, setText } from "../dom.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE_PIXELS = 12;

export class Pointer {
  tip = h("div", { class: "tip", hidden: true });
  marker = h("div", { class: "marker", hidden: true });
  /** Where values are being read. @type {[number, number] | undefined} */
  #at;
  /** Where the last drag ended. @type {[number, number] | undefined} */
  #dragged;
  #lab;
  #card;

  /** @param {import("../lab.js").Lab} lab @param {import("./card.js").Card} card */
  constructor(lab, card) {
    this.#lab = lab;
    this.#card = card;
    const { canvas } = card;
    canvas.addEventListener("pointerdown", (event) => {
      if (card.info.draggable && event.button === 0) canvas.setPointerCapture(event.pointerId);
      this.#move(event);
    });
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    // A finger leaves as it lifts, and its values should stay to be read.
    canvas.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.hide());
    canvas.addEventListener("pointercancel", () => this.hide());
    canvas.addEventListener("keydown", (event) => this.#nudge(event));
  }

  hide() {
    this.#at = undefined;
    this.refresh();
  }

  /** Reads the values again, as they change under a still pointer. */
  refresh() {
    const { canvas, info } = this.#card;
    const found = this.#at && this.#lab.session.probe(info.name, ...this.#at);
    this.tip.hidden = this.marker.hidden = !found;
    if (!found) return;
    setText(this.tip, found.text);
    const { offsetWidth: width, offsetHeight: height } = this.tip;
    const gap = 12;
    const left = found.x + gap + width <= canvas.clientWidth ? found.x + gap : found.x - gap - width;
    const top = found.y - gap - height >= 0 ? found.y - gap - height : Math.min(found.y + gap, canvas.clientHeight - height);
    this.tip.style.translate = `${Math.max(left, 0)}px ${top}px`;
    this.marker.style.translate = `${found.x}px ${found.y}px`;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { canvas } = this.#card;
    // The box is in screen pixels, which differ from the canvas's own on a scaled slide.
    const box = canvas.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * canvas.clientWidth;
    const y = ((event.clientY - box.top) / box.height) * canvas.clientHeight;
    // A finger is always captured, whatever the figure.
    if (this.#card.info.draggable && canvas.hasPointerCapture(event.pointerId)) return this.#drag(x, y);
    this.#at = [x, y];
    this.refresh();
  }

  /** @param {KeyboardEvent} event */
  #nudge(event) {
    const arrow = ARROWS[event.key];
    if (!arrow || !this.#card.info.draggable) return;
    event.preventDefault();
    const { clientWidth, clientHeight } = this.#card.canvas;
    const [x, y] = this.#dragged ?? [clientWidth / 2, clientHeight / 2];
    this.#drag(x + arrow[0] * NUDGE_PIXELS, y + arrow[1] * NUDGE_PIXELS);
  }

  /** @param {number} x @param {number} y */
  #drag(x, y) {
    const { canvas, info } = this.#card;
    this.#dragged = [Math.min(Math.max(x, 0), canvas.clientWidth), Math.min(Math.max(y, 0), canvas.clientHeight)];
    this.hide();
    this.#lab.session.drag(info.name, ...this.#dragged);
    this.#lab.player.hold({ animate: false });
  }
}
