// The live figure beside a step. Each scene gets a lab of its own, so no slider outlives it.

import { loadEngine } from "../engine/load.js";
import { Lab } from "../model/lab.js";
import { addStyles, button, h } from "../ui/dom.js";
import { written } from "./answer.js";
import { seeded } from "./links.js";
import { PREDICT, REVEAL } from "./progress.js";
import css from "./stage.css";

export class Stage {
  #frame = h("div", { class: "frame" });
  #diagram = h("div");
  #hint = h("div", { class: "try" });
  #whole = h("a", {}, "Open this experiment in the lab");
  #moved = h(
    "span",
    {},
    "The text describes the original settings. ",
    button("Reset the sliders", () => this.#open(this.#scene?.scenario), { class: "link" }),
  );
  element = h("div", { class: "lesson-stage" }, this.#diagram, this.#frame, this.#hint);
  /** With the lesson's seed. @type {import("./types.js").Scene | undefined} */
  #scene;
  /** @type {import("../engine/types.js").ReadingRequest[]} */
  #readings = [];
  /** @type {HTMLElement | undefined} */
  #figure;
  #projected = false;
  #lab;
  #onSliders;

  /**
   * @param {Lab} lab @param {(sliders: import("./progress.js").StepState["sliders"]) => void} onSliders
   * @param {AbortSignal} signal
   */
  constructor(lab, onSliders, signal) {
    this.#lab = lab;
    this.#onSliders = onSliders;
    this.element.append(h("div", { class: "ways-on" }, this.#moved, this.#whole));
    lab.on("theme", () => this.#dress(), signal);
  }

  /** @param {import("./types.js").Step} step @param {import("./progress.js").StepState} state @param {boolean} projected */
  show(step, { beat, sliders }, projected) {
    const { scenario, ...rest } = beat === PREDICT ? step.before : step.after;
    const scene = { scenario: seeded(scenario, this.#lab.view.seed), ...rest };
    this.#projected = projected;
    this.#readings = beat === REVEAL ? Object.values(step.readings) : [];
    this.#diagram.replaceChildren(written("", step.diagram ?? ""));
    this.#diagram.hidden = !step.diagram;
    this.#hint.replaceChildren(written("", `<b>Try it.</b> ${step.explore}`));
    this.#hint.hidden = this.#whole.hidden = beat !== REVEAL;
    const stays = JSON.stringify(scene) === JSON.stringify(this.#scene);
    this.#scene = scene;
    const wanted = sliders?.from === scene.scenario ? sliders.to : scene.scenario;
    if (!stays || wanted !== this.#figure?.dataset.showing) return this.#open(wanted);
    this.#dress();
    this.#quote();
  }

  /** Stops the figure's runs. */
  clear() {
    this.#scene = this.#figure = undefined;
    this.#frame.replaceChildren();
  }

  /** @param {string | undefined} scenario */
  async #open(scenario) {
    if (!this.#scene || !scenario) return;
    const { scenario: from, figure, controls } = this.#scene;
    const element = (this.#figure = h("kfold-lab", { scenario, figure, controls }));
    if (element.shadowRoot) addStyles(element.shadowRoot, css);
    /** @param {string} to */
    const follow = (to) => {
      element.dataset.showing = to;
      this.#whole.href = `#${to}`;
      this.#moved.hidden = to === from;
      this.#onSliders(to === from ? undefined : { from, to });
    };
    follow(scenario);
    this.#dress();
    this.#frame.replaceChildren(element);
    // The element makes its lab as soon as it is on the page and has the engine. The step may not be on the page yet.
    await Promise.resolve();
    await loadEngine();
    const lab = Lab.of(element);
    if (!lab || element !== this.#figure) return;
    const original = scenario === from ? lab.setup.scenario : undefined;
    lab.on("link", () => follow(lab.setup.scenario === original ? from : lab.setup.scenario));
    this.#quote();
  }

  #quote() {
    const lab = this.#figure && Lab.of(this.#figure);
    lab?.session.quote(this.#readings);
    lab?.refresh();
  }

  #dress() {
    this.#figure?.classList.toggle("projected", this.#projected);
    this.#figure?.setAttribute("theme", this.#lab.dark ? "dark" : "light");
  }
}
