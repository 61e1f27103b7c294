// A lesson on paper: every step's picture and question, room to write, and the exercises. It holds no answers.

import { link } from "../share/snippets.js";
import { h, typeset } from "../ui/dom.js";
import { written } from "./answer.js";
import { EXERCISES, seeded, stepLink } from "./links.js";

const PICTURE = { width: 560, height: 320, ratio: 2.5, dark: false, textScale: 1.1, phase: 1, patch: false };
/** The browser prints as soon as its handlers return, so each run is a short one that is finished on this thread. */
const TRIALS = 400;

/** @param {import("../engine/types.js").Engine} engine @param {string} scenario @param {string} figure */
function picture(engine, scenario, figure) {
  const canvas = h("canvas");
  const session = new engine.Session();
  const { figures } = session.load(scenario.replace(/&trials=\d+/, `&trials=${TRIALS}`));
  const { title = "", caption = "" } = figures.find(({ name }) => name === figure) ?? {};
  session.show([figure], 1);
  for (let job; (job = session.nextJob(100));) session.accept(engine.work(job));
  session.draw(figure, canvas, PICTURE);
  canvas.ariaLabel = session.describe(figure).summary;
  session.free();
  return h("figure", {}, canvas, h("figcaption", {}, h("b", {}, typeset(title)), " ", typeset(caption)));
}

/** An address that can be clicked in a PDF and typed from paper. @param {string} scenario */
function address(scenario) {
  const href = link({ scenario });
  return h("a", { class: "typed", href }, href);
}

/** @param {import("../engine/types.js").Engine} engine @param {import("./types.js").Lesson} lesson @param {string | undefined} seed */
export function handout(engine, lesson, seed) {
  const sections = lesson.steps.map((step, index) =>
    h(
      "section",
      {},
      h("h2", {}, `${index + 1}. ${step.title}`),
      h(
        "div",
        {},
        written("prose", step.prose + (step.formula ?? "")),
        h("p", { class: "ask" }, typeset(step.question)),
        ...step.choices.map((text) => h("p", { class: "box" }, typeset(text))),
      ),
      h("div", {}, written("", step.diagram ?? ""), picture(engine, seeded(step.before.scenario, seed), step.before.figure)),
      h("p", { class: "blank" }, "What we measured:"),
    ),
  );
  const tasks = lesson.exercises.map(({ title, task, start }, index) =>
    h(
      "div",
      { class: "task" },
      written("prose", `<p><b>${index + 1}. ${title}</b><br>${task}</p>`),
      address(seeded(start, seed)),
    ),
  );
  return h(
    "div",
    { class: "handout" },
    h("h1", {}, lesson.title),
    ...sections,
    h("h2", {}, "Exercises"),
    h("p", {}, "This page has a link to each exercise: ", address(stepLink(lesson, EXERCISES, seed).slice(1))),
    ...tasks,
  );
}
