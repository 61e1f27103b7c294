// Present: one figure on the whole screen, worked by keys or a clicker.

import { h } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { worksControl } from "../ui/keys.js";

export class Presenter {
  #lab;
  #app;
  /** @type {Element | null} */
  #opener = null;

  /** @param {import("../model/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    this.#app = lab.app;
    const hint = (/** @type {string} */ key, /** @type {string} */ does) => h("span", {}, h("kbd", {}, key), does);
    this.bar = h(
      "div",
      { class: "present-bar" },
      h("p", {}, hint("Space", "play"), hint("S", "step"), hint("← →", "figure"), hint("Esc", "leave")),
      iconButton("previous", "Previous figure", () => this.#showNext(-1)),
      iconButton("next", "Next figure", () => this.#showNext(1)),
      iconButton("close", "Stop presenting", () => this.stop()),
    );
    const { signal } = lab;
    addEventListener("keydown", (event) => this.#press(event), { signal, capture: true });
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.stop(), { signal });
    lab.on("setup", () => lab.page && this.stop());
  }

  /** @param {string} [figure] */
  start(figure = this.#lab.setup.figures[0].name) {
    this.#opener = this.#lab.root.activeElement;
    this.#show(figure);
    this.#app.tabIndex = -1;
    this.#app.focus();
    // Where full screen is refused, as in a frame or on a phone, the figure still fills the window.
    this.#app.requestFullscreen?.().catch(() => {});
  }

  stop() {
    if (!this.#lab.presenting) return;
    this.#show(undefined);
    this.#app.removeAttribute("tabindex");
    if (this.#lab.root.fullscreenElement) document.exitFullscreen();
    if (this.#opener instanceof HTMLElement) this.#opener.focus();
  }

  /** @param {string | undefined} figure */
  #show(figure) {
    this.#lab.presenting = figure;
    this.#app.classList.toggle("presenting", figure !== undefined);
    this.#lab.refresh();
  }

  /** @param {number} by */
  #showNext(by) {
    const names = this.#lab.setup.figures.filter(({ place }) => place !== "aside").map(({ name }) => name);
    const index = names.indexOf(this.#lab.presenting ?? "");
    this.#show(names[(index + by + names.length) % names.length]);
    this.#lab.player.hold({ animate: true });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { player, presenting } = this.#lab;
    if (!presenting || worksControl(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    /** @type {Record<string, (() => void) | undefined>} */
    const commands = {
      " ": () => player.toggle(),
      s: () => player.step(),
      arrowright: () => this.#showNext(1),
      pagedown: () => this.#showNext(1),
      arrowleft: () => this.#showNext(-1),
      pageup: () => this.#showNext(-1),
      escape: () => this.stop(),
    };
    const command = commands[event.key.toLowerCase()];
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    command();
  }
}
