// The way through a lesson: one step at a time, and each step from predict through run to reveal.

import { button, h } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { written } from "./answer.js";
import { followClicker } from "./clicker.js";
import { showEmbed } from "./embed.js";
import { fitText } from "./fit.js";
import { Lecture } from "./lecture.js";
import { TEACHERS, stepLink } from "./lessons.js";
import { PREDICT, REVEAL, RUN, progressIn } from "./progress.js";
import { question } from "./question.js";
import { Stage } from "./stage.js";

const BEATS = ["Predict", "Run", "Reveal"];

/** @param {string} label @param {() => unknown} onclick */
const linkButton = (label, onclick) => button(label, onclick, { class: "link" });

export class Walk {
  #index = -1;
  #heading = h("h1", { tabindex: -1 });
  #text = h("div", { class: "step-text" });
  #beats = BEATS.map((name) => h("span", {}, name));
  #links;
  #stage;
  #lab;
  #lesson;

  /** @param {import("../model/lab.js").Lab} lab @param {import("./types.js").Lesson} lesson @param {AbortSignal} signal */
  constructor(lab, lesson, signal) {
    this.#lab = lab;
    this.#lesson = lesson;
    this.#stage = new Stage(lab, signal);
    this.lecture = new Lecture(lab, (ended) => this.#changeAudience(ended), signal);
    this.#links = lesson.steps.map(({ id, title }, index) =>
      h("a", { href: stepLink(lesson, id), title, "aria-label": `Step ${index + 1}: ${title}` }, String(index + 1)),
    );
    const startAgain = () => {
      this.#progress.clear();
      this.#index = -1;
      lab.load(stepLink(lesson, lesson.steps[0].id));
    };
    const tools = h(
      "div",
      { class: "lesson-tools" },
      linkButton("Start again", startAgain),
      lab.site && linkButton("Print a handout", () => print()),
      lab.site
        ? linkButton("Embed this step", () => showEmbed(lab, lesson, this.#step))
        : linkButton("Present", () => this.lecture.start()),
      h("a", { href: stepLink(lesson, TEACHERS) }, "Notes for teachers"),
    );
    const remote = h(
      "div",
      { class: "remote" },
      h("p", { class: "beats" }, ...this.#beats),
      iconButton("previous", "Back", () => this.advance(-1)),
      iconButton("next", "Forward", () => this.advance(1)),
      iconButton("close", "Stop presenting", () => this.lecture.stop()),
    );
    const nav = h(
      "nav",
      { class: "steps", "aria-label": "Lesson steps" },
      h("b", {}, lesson.title),
      h("div", {}, ...this.#links),
    );
    this.element = h("div", { class: "lesson", tabindex: -1 }, nav, this.#text, this.#stage.element, tools, remote);
    followClicker(lab, this, signal);
    addEventListener("resize", () => fitText(this.#text), { signal });
  }

  get presenting() {
    return this.lecture.progress !== undefined;
  }

  get #progress() {
    return this.lecture.progress ?? progressIn(this.#lesson.name);
  }

  get #step() {
    return this.#lesson.steps[this.#index];
  }

  /** The link asks for this step and nothing around it. */
  get alone() {
    return this.#lab.view.figure === "step";
  }

  /** Opens the step that the link names, or else the one that the reader left. */
  update() {
    const index = this.#find();
    this.#lab.nameStep(this.#lesson.steps[index].id);
    this.element.classList.toggle("alone", this.alone);
    if (index === this.#index) return;
    this.#index = index;
    this.#show();
    if (!this.element.isConnected) return queueMicrotask(() => fitText(this.#text));
    this.#heading.focus({ preventScroll: true });
    if (this.#lab.site) scrollTo(0, 0);
  }

  leave() {
    this.lecture.stop();
    this.#stage.clear();
    this.#index = -1;
  }

  /** One beat on or back, into the next step if need be. False if there is none. @param {number} by */
  advance(by) {
    const beat = this.#progress.of(this.#step.id).beat + by;
    const step = this.alone ? undefined : this.#lesson.steps[this.#index + by];
    if (beat >= PREDICT && beat <= REVEAL) this.#setBeat(beat);
    else if (step) this.#lab.load(stepLink(this.#lesson, step.id));
    else return false;
    return true;
  }

  /** Marks the class's prediction. @param {number} choice */
  vote(choice) {
    const { beat } = this.#progress.of(this.#step.id);
    if (beat !== PREDICT || choice >= this.#step.choices.length) return false;
    this.#show({ picked: choice });
    return true;
  }

  #find() {
    const { steps } = this.#lesson;
    const { step: wanted } = this.#lab.view;
    const index = steps.findIndex(({ id }, index) => id === (wanted ?? this.#progress.place) || String(index + 1) === wanted);
    if (index < 0 && wanted !== undefined) {
      this.#lab.notify(`step must be a number from 1 to ${steps.length}, or one of ${steps.map(({ id }) => id).join(", ")}.`);
    }
    return Math.max(index, 0);
  }

  /** @param {import("./progress.js").Progress} [ended] the class's, when a lecture ends */
  #changeAudience(ended) {
    // Leaving the full screen must not show an answer that the class has not seen.
    this.#show(ended && { beat: ended.of(this.#step.id).beat });
    this.element.focus({ preventScroll: true });
  }

  /** @param {number} beat */
  #setBeat(beat) {
    this.#show({ beat });
    // So Enter goes on, where a clicker's keys would have been taken by nothing.
    const next = this.presenting ? null : this.#text.querySelector(".onward");
    (next instanceof HTMLElement ? next : this.element).focus({ preventScroll: true });
    // In one column the picture is above the button that changed it.
    const stacked = this.#stage.element.offsetWidth > 0.8 * this.element.offsetWidth;
    if (stacked && !this.presenting) this.#stage.element.scrollIntoView({ block: this.#lab.site ? "start" : "nearest" });
  }

  /** @param {import("./progress.js").StepState} [change] */
  #show(change) {
    const step = this.#step;
    const progress = this.#progress;
    progress.note(step.id, change);
    const state = progress.of(step.id);
    const fit = () => fitText(this.#text);
    this.#heading.textContent = step.title;
    this.#text.replaceChildren(
      this.#heading,
      written("prose", step.prose),
      written("formula", step.formula ?? ""),
      question(step, state, { onPick: (picked) => progress.note(step.id, { picked }), onAnswer: fit }),
      h("div", { class: "go" }, this.#onward(state.beat)),
    );
    this.element.dataset.beat = BEATS[state.beat].toLowerCase();
    this.#beats.forEach((name, beat) => name.classList.toggle("now", beat === state.beat));
    this.#links.forEach((link, index) => {
      link.setAttribute("aria-current", index === this.#index ? "step" : "false");
      link.classList.toggle("done", progress.of(this.#lesson.steps[index].id).beat === REVEAL);
    });
    this.#stage.show(step, state.beat, { plain: this.#lesson.plain, projected: this.presenting });
    fit();
  }

  /** What comes after this beat. Alone, a reader has no one to discuss the run with, so its answer comes at once. @param {number} beat */
  #onward(beat) {
    if (beat !== REVEAL) {
      const label = beat === RUN ? "Show the answer" : "Run the experiment";
      return button(label, () => this.#setBeat(REVEAL), { class: "primary onward" });
    }
    if (this.alone) return button("Ask again", () => this.#setBeat(PREDICT), { class: "onward" });
    const next = this.#lesson.steps[this.#index + 1];
    const href = stepLink(this.#lesson, next?.id ?? TEACHERS);
    return h("a", { class: "next-step onward", href }, `Next: ${next?.title ?? "Exercises"} →`);
  }
}
