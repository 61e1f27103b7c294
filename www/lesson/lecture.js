// Presenting a lesson: a whole step on the whole screen.

import { Progress } from "./progress.js";

export class Lecture {
  /** The class's own, from nothing, so that a rehearsal gives nothing away. @type {Progress | undefined} */
  progress;
  #lab;
  #onChange;

  /** @param {import("../model/lab.js").Lab} lab @param {(ended?: Progress) => void} onChange @param {AbortSignal} signal */
  constructor(lab, onChange, signal) {
    this.#lab = lab;
    this.#onChange = onChange;
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.stop(), { signal });
  }

  start() {
    const { app } = this.#lab;
    this.progress = new Progress();
    app.classList.add("lecture");
    // Where full screen is refused, as in a frame or on a phone, the step still fills the window.
    app.requestFullscreen?.().catch(() => {});
    this.#onChange();
  }

  stop() {
    const ended = this.progress;
    if (!ended) return;
    this.progress = undefined;
    this.#lab.app.classList.remove("lecture");
    if (this.#lab.root.fullscreenElement) document.exitFullscreen();
    this.#onChange(ended);
  }
}
