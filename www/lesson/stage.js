// The live figure beside a step. Each scene gets a lab of its own, so no pace, pin or slider outlives it.

import { addStyles, button, h } from "../ui/dom.js";
import { written } from "./answer.js";
import { PREDICT, REVEAL } from "./progress.js";
import css from "./stage.css";

export class Stage {
  #frame = h("div", { class: "frame" });
  #diagram = h("div");
  #hint = h("span");
  #whole = h("a", {}, "Open the whole lab");
  #reset = button("Reset the sliders", () => this.#open(), { class: "link" });
  #explore = h("div", { class: "explore" }, this.#hint, h("span", { class: "ways-on" }, this.#reset, this.#whole));
  element = h("div", { class: "lesson-stage" }, this.#diagram, this.#frame, this.#explore);
  /** @type {import("./types.js").Scene | undefined} */
  #scene;
  /** @type {HTMLElement | undefined} */
  #figure;
  #classes = "";
  #lab;

  /** @param {import("../model/lab.js").Lab} lab @param {AbortSignal} signal */
  constructor(lab, signal) {
    this.#lab = lab;
    lab.on("theme", () => this.#dress(), signal);
  }

  /** @param {import("./types.js").Step} step @param {number} beat @param {{ plain?: boolean, projected: boolean }} look */
  show(step, beat, { plain, projected }) {
    const scene = beat === PREDICT ? step.before : step.after;
    const quiet = beat !== REVEAL || scene.headline === false;
    this.#classes = [quiet && "quiet", plain && "plain", projected && "projected"].filter(Boolean).join(" ");
    this.#diagram.replaceChildren(written("", step.diagram ?? ""));
    this.#diagram.hidden = !step.diagram;
    this.#hint.replaceChildren(written("", `<b>Try it.</b> ${step.explore}`));
    this.#explore.classList.toggle("withheld", beat !== REVEAL);
    if (scene === this.#scene) return this.#dress();
    this.#scene = scene;
    this.#open();
  }

  /** Stops the figure's runs. */
  clear() {
    this.#scene = this.#figure = undefined;
    this.#frame.replaceChildren();
  }

  #open() {
    if (!this.#scene) return;
    const { scenario, figure, controls } = this.#scene;
    const element = (this.#figure = h("kfold-lab", { scenario, figure, controls }));
    if (element.shadowRoot) addStyles(element.shadowRoot, css);
    /** @type {string | undefined} */
    let opening;
    element.addEventListener("progress", (event) => {
      opening ??= event.detail.scenario;
      this.#whole.href = `#${event.detail.scenario}`;
      this.#reset.hidden = event.detail.scenario === opening;
    });
    this.#whole.href = `#${scenario}`;
    this.#reset.hidden = true;
    this.#dress();
    this.#frame.replaceChildren(element);
  }

  #dress() {
    this.#figure?.setAttribute("class", this.#classes);
    this.#figure?.setAttribute("theme", this.#lab.dark ? "dark" : "light");
  }
}
