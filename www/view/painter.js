// Decides which figures to draw in each frame, so that no frame runs long and an idle page does nothing.

import { Card } from "./card.js";

/** @typedef {import("../engine/types.js").FigureInfo} FigureInfo */

/** No draw starts later in a frame than this. */
const FRAME_BUDGET_MILLIS = 6;
/** Streaming results are redrawn this often; more would only take time from the workers. */
export const STREAM_MILLIS = 75;
/** The first figure waits this long for every point of its curves, rather than flicker through part of them. */
const SKETCH_MILLIS = 50;
/** Figures out of sight ask for their runs once the scenario has held still for this long. */
const STILL_MILLIS = 300;

export class Painter {
  /** In page order. @type {Card[]} */
  cards = [];
  #revision = -1;
  #waitingSince = 0;
  /** When a new scenario had its first frame, until the figures out of sight have followed it. @type {number | undefined} */
  #changedAt;
  #printing = false;
  #lab;
  #present;
  #sizes;
  #sightings;

  /** @param {import("../model/lab.js").Lab} lab @param {(figure: string) => void} present */
  constructor(lab, present) {
    this.#present = present;
    this.#lab = lab;
    const cardOf = (/** @type {Element} */ target) => this.cards.find((card) => card.canvas === target);
    this.#sizes = new ResizeObserver((entries) => {
      for (const { target } of entries) cardOf(target)?.invalidate();
      lab.wake();
    });
    this.#sightings = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        const card = cardOf(target);
        if (card) card.visible = isIntersecting;
      }
      this.#requestRuns();
    });
    lab.on("theme", () => this.invalidate());
    lab.on("seen", () => this.invalidate());
    // Zooming, and a deck that rescales its slides, change the pixel ratio but not the layout.
    addEventListener("resize", () => this.invalidate(), { signal: lab.signal });
    lab.signal.addEventListener("abort", () => [this.#sizes, this.#sightings].forEach((observer) => observer.disconnect()));
  }

  /**
   * Keeps the card of each figure that stays, with its last picture.
   * @param {FigureInfo[]} onStage taken to be in sight until the browser says otherwise
   * @param {FigureInfo[]} rest
   */
  setFigures(onStage, rest) {
    const before = this.cards;
    if (!before.find((card) => card.visible)?.waiting) this.#waitingSince = performance.now();
    this.cards = [...onStage, ...rest].map((info) => {
      const card =
        before.find((card) => card.info.name === info.name) ?? new Card(this.#lab, info, onStage.includes(info), this.#present);
      card.update(info);
      return card;
    });
    for (const observer of [this.#sizes, this.#sightings]) {
      for (const card of before) if (!this.cards.includes(card)) observer.unobserve(card.canvas);
      for (const card of this.cards) if (!before.includes(card)) observer.observe(card.canvas);
    }
    this.#changedAt = Infinity;
    if (this.cards.length !== before.length || this.cards.some((card, index) => card !== before[index])) this.#requestRuns();
  }

  /** @param {number} now */
  planTheRest(now) {
    if (this.#changedAt === undefined) return;
    this.#changedAt = Math.min(this.#changedAt, now);
    if (now - this.#changedAt < STILL_MILLIS && !this.#lab.session.status().idle) return;
    this.#changedAt = undefined;
    this.#requestRuns();
  }

  invalidate() {
    for (const card of this.cards) card.invalidate();
    this.#lab.wake();
  }

  /** On paper, every figure is in sight. @param {boolean} printing */
  setPrinting(printing) {
    this.#printing = printing;
    this.#changedAt = undefined;
    this.#requestRuns();
    this.invalidate();
  }

  /** The longest animation in view. */
  get animation() {
    const animated = this.cards.filter((card) => card.visible && card.info.seconds > 0);
    return {
      seconds: Math.max(0, ...animated.map((card) => card.info.seconds)),
      waiting: animated.some((card) => card.waiting),
    };
  }

  /**
   * Draws what there is time for, and says whether results remain to be drawn.
   * @param {number} now @param {import("../engine/types.js").Status} status
   * @param {boolean} settled no more results are on their way
   */
  paint(now, { revision, sketched }, settled) {
    const { player, dark, throttle } = this.#lab;
    if (revision !== this.#revision) for (const card of this.cards) card.stale = card.undescribed = true;
    this.#revision = revision;
    const cards = this.cards.filter((card) => card.visible || settled);
    const phase = (/** @type {Card} */ card) => (card.visible ? player.phase(card.info.seconds) : 1);
    for (const card of cards) card.stale ||= settled && card.patched && phase(card) === 1;
    const moving = (/** @type {Card} */ card) => phase(card) !== card.drawnPhase;
    const due = (/** @type {Card} */ card) => card.stale && (settled || now - card.drawnAt >= STREAM_MILLIS);
    const early = !sketched && !settled && now - this.#waitingSince < SKETCH_MILLIS;
    const held = early ? cards.find((card) => card.visible) : undefined;
    const queue = cards.filter((card) => card !== held && (moving(card) || due(card)));
    // Those in view first, and of those the longest overdue, so that a slow machine starves none.
    queue.sort((a, b) => Number(b.visible) - Number(a.visible) || a.drawnAt - b.drawnAt || 0);

    const deadline = performance.now() + FRAME_BUDGET_MILLIS;
    const inTime = () => performance.now() < deadline;
    for (const card of queue) if (inTime()) card.draw(now, { phase: phase(card), dark, settled });
    for (const card of cards) if (card.undescribed && !card.stale && inTime()) card.describe(now, settled);
    if (!cards.some((card) => card.visible && card.waiting)) throttle.drawn();
    return cards.some((card) => card.stale || (settled && card.undescribed));
  }

  #requestRuns() {
    const inSight = this.cards.filter((card) => card.visible || this.#printing);
    const rest = this.#changedAt === undefined ? this.cards.filter((card) => !inSight.includes(card)) : [];
    this.#lab.session.show(
      [...inSight, ...rest].map((card) => card.info.name),
      inSight.length,
    );
    this.#lab.wake();
  }
}
