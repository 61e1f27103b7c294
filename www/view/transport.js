// Play, step, new seed, pace, more trials and pin, with the run's progress.

import { PACES } from "../model/player.js";
import { button, h, setAttribute, setText, showFill } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";

const MAX_TRIALS = 1e10;
const SLOW_START_MILLIS = 300;

export class Transport {
  #lab;
  #play;
  #pace;
  #more;
  #step;
  #pin;
  /** @type {number | undefined} */
  #slow;
  #paceText = h("span", { class: "pace-text", "aria-hidden": "true" });
  /** On paper, it names the scenario. */
  #address = h("p", { class: "address" });
  #count = h("p", { class: "count" });
  #progress = h("div", { class: "progress", role: "progressbar", "aria-label": "Progress of the run" }, h("div"));

  /** @param {import("../model/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    const { player, session } = lab;
    const moreTrials = () => {
      lab.set("trials", String(Math.min(session.status().budget * 10, MAX_TRIALS)));
      if (!player.running) player.play();
    };
    const setPace = () => this.#pace.valueAsNumber !== player.pace && player.setPace(this.#pace.valueAsNumber);
    this.#play = iconButton("pause", "Pause", () => player.toggle());
    this.#play.classList.add("primary");
    this.#pace = h("input", { type: "range", name: "pace", min: 0, max: PACES.length - 1, oninput: setPace, onchange: setPace });
    this.#more = button("More trials", moreTrials, { title: "Run ten times as many trials" });
    this.#step = iconButton("step", "Step one trial", () => player.step());
    const pinHelp = "Keep these results on the plots, to compare them with other settings";
    this.#pin = button("Pin result", () => lab.togglePin(), { title: pinHelp, "aria-pressed": "false" });
    lab.on("setup", () => setAttribute(this.#pin, "aria-pressed", String(lab.pinned)));
    addEventListener("beforeprint", () => (this.#address.textContent = lab.shown), { signal: lab.signal });
    this.element = h(
      "div",
      { class: "transport", role: "group", "aria-label": "Run" },
      h(
        "div",
        { class: "buttons" },
        this.#play,
        this.#step,
        iconButton("seed", "New seed", () => lab.set("seed", String(lab.engine.freshSeed()))),
      ),
      h("label", { class: "pace" }, h("span", {}, "Pace"), this.#paceText, this.#pace),
      h("div", { class: "tally" }, this.#count, this.#progress, this.#address),
      h("div", { class: "extras" }, this.#more, this.#pin),
    );
  }

  /** @param {import("../engine/types.js").Status} status @param {boolean} animated a figure shows one trial */
  update({ trials, budget, progress, done }, animated) {
    const { engine, player } = this.#lab;
    const running = player.playing && !done;
    const label = running ? "Pause" : done ? "Play again" : "Play";
    if (this.#play.title !== label) {
      this.#play.title = label;
      this.#play.setAttribute("aria-label", label);
      this.#play.replaceChildren(icon(running ? "pause" : done ? "again" : "play"));
    }
    const pace = PACES[player.pace];
    if (this.#pace.valueAsNumber !== player.pace) this.#pace.valueAsNumber = player.pace;
    this.#pace.setAttribute("aria-valuetext", pace.label);
    showFill(this.#pace);
    setText(this.#paceText, pace.label);
    this.#step.hidden = this.#more.hidden = !this.#lab.setup.simulates;
    this.#step.disabled = trials >= budget && !animated;
    this.#more.disabled = budget >= MAX_TRIALS;

    const { simulates } = this.#lab.setup;
    this.element.classList.toggle("fitting", !simulates);
    const waiting = simulates && running && trials === 0 && pace.rate > 0;
    if (waiting) this.#slow ??= window.setTimeout(() => setText(this.#count, "Working on the first trial…"), SLOW_START_MILLIS);
    if (!waiting) {
      clearTimeout(this.#slow);
      this.#slow = undefined;
    }
    const of = trials < budget ? `${engine.grouped(trials)} of ` : "";
    const count = `${of}${engine.grouped(budget)} ${budget === 1 ? "trial" : "trials"}`;
    const figures = ` · plots ${Math.floor(100 * progress)}% done`;
    const rest = trials < budget ? "" : !done ? figures : pace.rate < Infinity ? " · ↺ replays" : "";
    const fitted = done ? "Finished" : `${running ? "Fitting" : "Paused at"} ${Math.floor(100 * progress)}%`;
    const share = simulates ? trials / budget : progress;
    if (!waiting) setText(this.#count, simulates ? count + rest : fitted);
    this.#progress.classList.toggle("waiting", waiting);
    this.#progress.setAttribute("aria-valuenow", String(Math.floor(100 * share)));
    this.#progress.style.setProperty("--fill", String(share));
  }
}
