// A hand moves a slider faster than a slow machine can answer. Each value is drawn before the next is
// tried, so the picture keeps following the hand; the values in between are skipped.

/** A value that takes longer than this to draw is given up. */
const TIMEOUT_MILLIS = 300;

export class SliderThrottle {
  /** @type {(() => void) | undefined} */
  #next;
  /** Set while a value waits for its picture. @type {number | undefined} */
  #timer;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** Makes the change now, or after the last one has been drawn. @param {() => void} change */
  request(change) {
    this.#next = change;
    if (this.#timer === undefined) this.#advance();
  }

  drawn() {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    // A task of its own keeps the frame short.
    this.#timer = window.setTimeout(() => this.#advance());
  }

  #advance() {
    const change = this.#next;
    this.#next = undefined;
    this.#timer = change && window.setTimeout(() => this.#advance(), TIMEOUT_MILLIS);
    change?.();
  }
}
