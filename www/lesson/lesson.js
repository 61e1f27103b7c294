// The lesson page: each step's prose and question, beside one stage that stays where it is.

import { h, setChildren } from "../dom.js";
import { written } from "./answer.js";
import css from "./lesson.css";
import { Question } from "./question.js";
import { steps } from "./steps.js";

/** @param {import("./steps.js").Step} step */
export const stepLink = ({ id }) => `#page=lesson&step=${id}`;

/** @param {import("../lab.js").Lab} lab @returns {import("../extensions.js").OpenPage} */
export function openLesson(lab) {
  lab.shell.addStyle(css);
  const closing = new AbortController();
  const stage = h("kfold-lab");
  const explore = h("p", { class: "explore" });
  const text = h("div", { class: "step-text" });
  const links = steps.map((step, index) =>
    h("a", { href: stepLink(step), title: step.title, "aria-label": `Step ${index + 1}: ${step.title}` }, String(index + 1)),
  );
  const next = h("a", { class: "next-step" });
  /** Each step as it was left, so that going back finds the prediction. @type {Map<number, ReturnType<typeof build>>} */
  const built = new Map();
  let current = -1;

  /** @param {number} index */
  function build(index) {
    const { title, prose } = steps[index];
    const question = new Question(steps[index], () => showStage(true));
    const heading = h("h1", { tabindex: -1 }, title);
    return { question, heading, parts: [heading, written("prose", prose), question.element] };
  }

  /** @param {boolean} revealed */
  function showStage(revealed) {
    const step = steps[current];
    const { scenario, figure, controls, headline = revealed } = revealed ? step.after : step.before;
    // One attribute, so that the stage never has a figure of one lab and a scenario of another.
    stage.setAttribute("scenario", `${scenario}&figure=${figure}&controls=${controls}`);
    stage.classList.toggle("no-headline", !headline);
    const whole = h("a", { href: `#${scenario}` }, "Open the whole lab");
    explore.replaceChildren(...(revealed ? [h("span", {}, h("b", {}, "Try it. "), step.explore), whole] : []));
  }

  function update() {
    const index = find(lab);
    if (index === current) return;
    const first = current < 0;
    current = index;
    const view = built.get(index) ?? build(index);
    built.set(index, view);
    setChildren(text, view.parts);
    showStage(view.question.revealed);
    links.forEach((link, other) => link.setAttribute("aria-current", other === index ? "step" : "false"));
    const following = steps[index + 1];
    next.href = following ? stepLink(following) : "#page=claims";
    next.textContent = `Next: ${following?.title ?? "check the papers’ claims"} →`;
    if (first) return;
    view.heading.focus({ preventScroll: true });
    if (lab.site) scrollTo(0, 0);
  }

  const followTheme = () => stage.setAttribute("theme", lab.dark ? "dark" : "light");
  lab.on("theme", followTheme, closing.signal);
  followTheme();
  update();

  const teachers = h("a", { href: "#page=teachers" }, "Notes for teachers");
  const nav = h("nav", { class: "steps", "aria-label": "Lesson steps" }, h("div", {}, ...links), teachers);
  const element = h("div", { class: "lesson" }, nav, text, h("div", { class: "lesson-stage" }, stage, explore), next);
  return { element, update, close: () => closing.abort() };
}

/** The step that the link names, by id or by number. @param {import("../lab.js").Lab} lab */
function find(lab) {
  const wanted = lab.view.step ?? steps[0].id;
  const index = steps.findIndex(({ id }, index) => id === wanted || String(index + 1) === wanted);
  if (index < 0)
    lab.notify(`step must be a number from 1 to ${steps.length}, or one of ${steps.map(({ id }) => id).join(", ")}.`);
  return Math.max(index, 0);
}
