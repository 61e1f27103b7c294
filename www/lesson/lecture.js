// Presenting a lesson: a whole step on the whole screen, with the class's own votes. A reload keeps both.

import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { progressOf } from "./progress.js";

export class Lecture {
  presenting = false;
  #class;
  #lab;
  #onChange;
  /** A reload ends the full screen, and only a key or a click may bring it back. */
  #resumed = false;

  /** @param {import("../model/lab.js").Lab} lab @param {string} lesson @param {() => void} onChange @param {AbortSignal} signal */
  constructor(lab, lesson, onChange, signal) {
    this.#lab = lab;
    this.#onChange = onChange;
    this.#class = progressOf("class", lesson);
    this.#resumed = this.#class.presenting && lab.view.figure !== "step";
    if (this.#resumed) this.#setPresenting(true);
    let unloading = false;
    addEventListener("beforeunload", () => (unloading = true), { signal });
    addEventListener("pageshow", () => (unloading = false), { signal });
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || unloading || this.stop(), { signal });
  }

  /** The class's progress. It stays in use after Esc, when the room may still be watching. */
  get progress() {
    return this.presenting || this.#class.place ? this.#class : undefined;
  }

  start() {
    if (!this.#class.begun) return this.#begin();
    /** @param {boolean} afresh */
    const choose = (afresh) => {
      dialog.close();
      if (afresh) this.#class.clear();
      this.#begin();
    };
    const dialog = openDialog(
      this.#lab.app,
      "Present this lesson",
      h("p", {}, "You have already presented part of this lesson in this tab."),
      h(
        "div",
        { class: "resume-choices" },
        button("Keep the votes and answers", () => choose(false), { class: "primary", autofocus: true }),
        button("Clear them for a new class", () => choose(true)),
      ),
    );
  }

  stop() {
    if (!this.presenting) return;
    this.#setPresenting(false);
    if (this.#lab.root.fullscreenElement) document.exitFullscreen();
    this.#onChange();
  }

  /** Call when the lecturer presses a key. */
  regainScreen() {
    if (this.#resumed && this.presenting) this.#fillScreen();
  }

  #begin() {
    this.#setPresenting(true);
    this.#fillScreen();
    this.#onChange();
  }

  #fillScreen() {
    this.#resumed = false;
    // Where full screen is refused, as in a frame or on a phone, the step still fills the window.
    this.#lab.app.requestFullscreen?.().catch(() => {});
  }

  /** @param {boolean} presenting */
  #setPresenting(presenting) {
    this.presenting = this.#class.presenting = presenting;
    this.#lab.app.classList.toggle("lecture", presenting);
  }
}
