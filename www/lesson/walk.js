// The way through a lesson: one step at a time, and each step from predict through run to reveal.

import { button, h } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { written } from "./answer.js";
import { followClicker } from "./clicker.js";
import { showEmbed } from "./embed.js";
import { fitText } from "./fit.js";
import { Lecture } from "./lecture.js";
import { EXERCISES, TEACHERS, stepLink } from "./links.js";
import { PREDICT, REVEAL, RUN, progressOf } from "./progress.js";
import { question } from "./question.js";
import { Stage } from "./stage.js";

const BEATS = ["Predict", "Run", "Reveal"];

/** @param {string} label @param {() => unknown} onclick */
const linkButton = (label, onclick) => button(label, onclick, { class: "link" });

export class Walk {
  #index = -1;
  /** The seed that the step is showing. @type {string | undefined} */
  #seed;
  #heading = h("h1", { tabindex: -1 });
  #text = h("div", { class: "step-text" });
  #beats = BEATS.map((name) => h("span", {}, name));
  #notes = h("a", {}, "Notes for teachers");
  #exercises = h("a", {}, "Exercises");
  #forgetClass = linkButton("Forget the class’s votes", () => {
    this.lecture.progress?.clear();
    this.#show();
  });
  /** Stops the experiment of an answer that is no longer showing. */
  #answering = new AbortController();
  #links;
  #stage;
  #lab;
  #lesson;

  /** @param {import("../model/lab.js").Lab} lab @param {import("./types.js").Lesson} lesson @param {AbortSignal} signal */
  constructor(lab, lesson, signal) {
    this.#lab = lab;
    this.#lesson = lesson;
    this.#stage = new Stage(lab, (sliders) => this.#note({ sliders }), signal);
    this.lecture = new Lecture(lab, lesson.name, () => this.#changeAudience(), signal);
    this.#links = lesson.steps.map(({ title }, index) =>
      h("a", { title, "aria-label": `Step ${index + 1}: ${title}` }, String(index + 1)),
    );
    const startAgain = () => {
      for (const progress of [this.lecture.progress, this.#own]) progress?.clear();
      this.#index = -1;
      lab.load(this.#linkTo(lesson.steps[0].id));
    };
    const tools = h(
      "div",
      { class: "lesson-tools" },
      linkButton("Start again", startAgain),
      this.#forgetClass,
      this.#exercises,
      lab.site && linkButton("Print a handout", () => print()),
      lab.site
        ? linkButton("Embed this step", () => showEmbed(lab, lesson, this.#step))
        : linkButton("Present", () => this.lecture.start()),
      this.#notes,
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

  /** The link asks for this step and nothing around it. */
  get alone() {
    return this.#lab.view.figure === "step";
  }

  get #own() {
    return progressOf(this.alone ? "slide" : "lesson", this.#lesson.name);
  }

  get #progress() {
    return (!this.alone && this.lecture.progress) || this.#own;
  }

  get #step() {
    return this.#lesson.steps[this.#index];
  }

  /** Opens the step that the link names, or else the one that the reader left. */
  update() {
    const [index, { seed }] = [this.#find(), this.#lab.view];
    this.#lab.nameStep(this.#lesson.steps[index].id);
    this.element.classList.toggle("alone", this.alone);
    if (index === this.#index && seed === this.#seed) return;
    [this.#index, this.#seed] = [index, seed];
    this.#show();
    if (!this.element.isConnected) return queueMicrotask(() => fitText(this.#text));
    this.#heading.focus({ preventScroll: true });
    if (this.#lab.site) scrollTo(0, 0);
    else if (this.#stacked) this.element.scrollIntoView();
  }

  leave() {
    this.#index = -1;
    this.lecture.stop();
    this.#stage.clear();
    this.#answering.abort();
  }

  /** One beat on or back, into the next step if need be. False if there is none. @param {number} by */
  advance(by) {
    const beat = this.#progress.of(this.#step.id).beat + by;
    const step = this.alone ? undefined : this.#lesson.steps[this.#index + by];
    if (beat >= PREDICT && beat <= REVEAL) this.#setBeat(beat);
    else if (step) this.#lab.load(this.#linkTo(step.id));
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

  /** @param {string} step */
  #linkTo(step) {
    return stepLink(this.#lesson, step, this.#lab.view.seed);
  }

  /** The text and the figure share one column. */
  get #stacked() {
    return this.#stage.element.offsetWidth > 0.8 * this.element.offsetWidth;
  }

  #find() {
    const { steps } = this.#lesson;
    const { step: wanted } = this.#lab.view;
    const index = steps.findIndex(({ id }, index) => id === (wanted ?? this.#progress.place) || String(index + 1) === wanted);
    if (index < 0 && wanted !== undefined) {
      this.#lab.notify(
        `This lesson has no such step, so the first is shown. Its steps are ${steps.map(({ id }) => id).join(", ")}.`,
      );
    }
    return Math.max(index, 0);
  }

  #changeAudience() {
    if (!this.#step) return;
    this.#show();
    this.element.focus({ preventScroll: true });
  }

  /** @param {number} beat */
  #setBeat(beat) {
    // An answer appears beside the settings that it describes.
    this.#show({ beat, sliders: undefined });
    // So Enter goes on, where a clicker's keys would have been taken by nothing.
    const next = this.lecture.presenting ? null : this.#text.querySelector(".onward");
    (next instanceof HTMLElement ? next : this.element).focus({ preventScroll: true });
    if (this.#stacked) (beat === REVEAL ? this.#text.querySelector(".answer") : this.#stage.element)?.scrollIntoView();
  }

  /** @param {import("./progress.js").StepState} [change] */
  #note(change) {
    this.#progress.note(this.#step.id, change);
    // A reader who has only tried Present must not lose later work when the tab closes.
    if (!this.lecture.presenting) this.#own.note(this.#step.id, change);
  }

  /** @param {import("./progress.js").StepState} [change] */
  #show(change) {
    this.#note(change);
    const [step, progress, seed] = [this.#step, this.#progress, this.#seed];
    const state = progress.of(step.id);
    const fit = () => fitText(this.#text);
    this.#answering.abort();
    const { signal } = (this.#answering = new AbortController());
    this.#heading.textContent = step.title;
    this.#text.replaceChildren(
      this.#heading,
      written("prose", step.prose),
      written("formula", step.formula ?? ""),
      question(step, state, { seed, signal, onPick: (picked) => this.#note({ picked }), onAnswer: fit }),
      h("div", { class: "go" }, this.#onward(state.beat)),
    );
    this.element.dataset.beat = BEATS[state.beat].toLowerCase();
    this.#beats.forEach((name, beat) => name.classList.toggle("now", beat === state.beat));
    this.#lesson.steps.forEach(({ id }, index) => {
      const link = Object.assign(this.#links[index], { href: this.#linkTo(id) });
      link.setAttribute("aria-current", index === this.#index ? "step" : "false");
      link.classList.toggle("done", progress.of(id).beat === REVEAL);
    });
    [this.#exercises.href, this.#notes.href] = [EXERCISES, TEACHERS].map((part) => this.#linkTo(part));
    this.#forgetClass.hidden = !this.lecture.progress;
    this.#stage.show(step, state, this.lecture.presenting);
    fit();
  }

  /** What comes after this beat. A reader has no class to discuss the run with, so its answer comes at once. @param {number} beat */
  #onward(beat) {
    if (beat !== REVEAL) {
      const label = beat === RUN ? "Show the answer" : "Run the experiment";
      return button(label, () => this.#setBeat(REVEAL), { class: "primary onward" });
    }
    if (this.alone) return button("Ask again", () => this.#setBeat(PREDICT), { class: "onward" });
    const next = this.#lesson.steps[this.#index + 1];
    const href = this.#linkTo(next?.id ?? EXERCISES);
    return h("a", { class: "next-step onward", href }, `Next: ${next?.title ?? "Summary and exercises"} →`);
  }
}
