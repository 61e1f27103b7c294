// A new scenario's first trials run on the main thread if they are quick, so that its picture is in the very
// next frame. The workers wait for that frame: on a small machine they would take its core.

export class HeadStart {
  /** @type {"due" | "undrawn" | "over"} */
  #state = "over";
  /** @type {number | undefined} */
  #timer;
  #session;
  #listener;

  /**
   * @param {import("./types.js").Session} session
   * @param {{ ran(): void, over(): void }} listener `ran` must ask for a frame
   * @param {AbortSignal} signal
   */
  constructor(session, listener, signal) {
    this.#session = session;
    this.#listener = listener;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  changed() {
    clearTimeout(this.#timer);
    this.#state = "due";
  }

  /** Runs the head start if it is due, and says whether the workers may go on. */
  pass() {
    if (this.#state === "due") {
      this.#state = this.#session.headStart() ? "undrawn" : "over";
      if (this.#state === "undrawn") this.#listener.ran();
    }
    return this.#state === "over";
  }

  /** Call in each frame. The workers start once the browser has painted it. */
  drawn() {
    if (this.#state !== "undrawn") return;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#state = "over";
      this.#listener.over();
    });
  }
}
