// Pointing at a figure: values on hover or tap, and dragging by pointer or arrow keys.

import { termNamed } from "../glossary/terms.js";
import { h, setText } from "../ui/dom.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE_PIXELS = 12;

/** @typedef {{ canvas: HTMLCanvasElement, info: import("../engine/types.js").FigureInfo, waiting: boolean, drawnPhase: number }} Shown */

export class Pointer {
  tip = h("div", { class: "tip", hidden: true });
  marker = h("div", { class: "marker", hidden: true });
  /** Over the example that can be dragged. A finger drags only from here, so that elsewhere it scrolls. */
  grip = h("div", { class: "grip", hidden: true, "aria-hidden": "true" }, h("span", {}, "Drag me"));
  /** Where values are being read. @type {[number, number] | undefined} */
  #at;
  /** Where the last drag ended. @type {[number, number] | undefined} */
  #dragged;
  #dragging = false;
  #lab;
  #card;

  /** @param {import("../model/lab.js").Lab} lab @param {Shown} card */
  constructor(lab, card) {
    this.#lab = lab;
    this.#card = card;
    const { canvas } = card;
    const press = (/** @type {PointerEvent} */ event) => {
      const floor = this.#findGrip()?.floor ?? -Infinity;
      const onPlot = event.pointerType !== "touch" && this.#position(event)[1] <= floor;
      this.#dragging = event.button === 0 && (event.currentTarget === this.grip || onPlot);
      if (this.#dragging) canvas.setPointerCapture(event.pointerId);
      this.#move(event);
    };
    for (const target of [canvas, this.grip]) /** @type {HTMLElement} */ (target).addEventListener("pointerdown", press);
    canvas.addEventListener("lostpointercapture", () => (this.#dragging = false));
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
    const grip = this.#card.waiting || this.#card.drawnPhase < 0.75 ? undefined : this.#findGrip();
    this.grip.hidden = !grip;
    if (grip) this.grip.style.translate = `${grip.x}px ${grip.y}px`;
    const meaning = this.#at && this.#meaningAt(...this.#at);
    const found = meaning ?? (this.#at && this.#lab.session.probe(info.name, ...this.#at));
    this.tip.hidden = !found;
    this.marker.hidden = !found || Boolean(meaning);
    if (!found) return;
    setText(this.tip, found.text);
    const { offsetWidth: width, offsetHeight: height } = this.tip;
    const gap = 12;
    const left = found.x + gap + width <= canvas.clientWidth ? found.x + gap : found.x - gap - width;
    const top = found.y - gap - height >= 0 ? found.y - gap - height : Math.min(found.y + gap, canvas.clientHeight - height);
    this.tip.style.translate = `${Math.max(left, 0)}px ${top}px`;
    this.marker.style.translate = `${found.x}px ${found.y}px`;
  }

  #findGrip() {
    const { info } = this.#card;
    return info.draggable ? this.#lab.session.grip(info.name) : undefined;
  }

  /** The glossary's words for a label that is drawn here. @param {number} x @param {number} y */
  #meaningAt(x, y) {
    const term = termNamed(this.#lab.session.termAt(this.#card.info.name, x, y) ?? "");
    return term && { x, y, text: `${term.title}\n${term.text}` };
  }

  /** @param {PointerEvent} event */
  #position(event) {
    const { canvas } = this.#card;
    // The box is in screen pixels, which differ from the canvas's own on a scaled slide.
    const box = canvas.getBoundingClientRect();
    return [
      ((event.clientX - box.left) / box.width) * canvas.clientWidth,
      ((event.clientY - box.top) / box.height) * canvas.clientHeight,
    ];
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [x, y] = this.#position(event);
    if (this.#dragging) return this.#drag(x, y);
    this.#at = [x, y];
    this.refresh();
  }

  /** @param {KeyboardEvent} event */
  #nudge(event) {
    const arrow = ARROWS[event.key];
    const grip = arrow && this.#findGrip();
    if (!grip) return;
    event.preventDefault();
    // A label snaps back until it has been pushed half way, so the pushes add up while this trial is being moved.
    const moving = this.#lab.session.screenKeys().replay?.includes(",");
    const [x, y] = (moving && this.#dragged) || [grip.x, grip.y];
    this.#drag(x + arrow[0] * NUDGE_PIXELS, y + arrow[1] * NUDGE_PIXELS);
  }

  /** @param {number} x @param {number} y */
  #drag(x, y) {
    const { canvas, info } = this.#card;
    this.#dragged = [Math.min(Math.max(x, 0), canvas.clientWidth), Math.min(Math.max(y, 0), canvas.clientHeight)];
    this.grip.replaceChildren();
    this.hide();
    this.#lab.session.drag(info.name, ...this.#dragged);
    this.#lab.player.hold({ animate: false });
  }
}
