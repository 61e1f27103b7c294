// A lesson on paper: every step's picture and question, room to write, and the exercises. It holds no answers.

import { workHere } from "../engine/work-here.js";
import { h, typeset } from "../ui/dom.js";
import { written } from "./answer.js";
import { letter } from "./question.js";

const PICTURE = { width: 560, height: 320, ratio: 2.5, dark: false, textScale: 1.1, phase: 1, patch: false };

/** @param {import("../engine/types.js").Engine} engine @param {import("./types.js").Scene} scene */
function picture(engine, { scenario, figure }) {
  const canvas = h("canvas");
  const session = new engine.Session();
  const { title = "", caption = "" } = session.load(scenario).figures.find(({ name }) => name === figure) ?? {};
  session.show([figure], 1);
  workHere({ session, engine });
  session.draw(figure, canvas, PICTURE);
  session.free();
  return h("figure", {}, canvas, h("figcaption", {}, typeset(`${title}. ${caption}`)));
}

/** @param {import("../engine/types.js").Engine} engine @param {import("./types.js").Lesson} lesson */
export function handout(engine, { title, steps, exercises }) {
  const sections = steps.map((step, index) =>
    h(
      "section",
      {},
      h("h2", {}, `${index + 1}. ${step.title}`),
      h(
        "div",
        {},
        written("prose", step.prose + (step.formula ?? "")),
        h("p", { class: "ask" }, step.question),
        ...step.choices.map((text, index) => h("p", { class: "box" }, `${letter(index)}. ${text}`)),
      ),
      h("div", {}, written("", step.diagram ?? ""), picture(engine, step.before)),
      h("p", { class: "blank" }, "What we measured:"),
    ),
  );
  const tasks = exercises.map(({ title, task }, index) =>
    written("prose task", `<p><b>${index + 1}. ${title}</b><br>${task}</p>`),
  );
  return h("div", { class: "handout" }, h("h1", {}, title), ...sections, h("h2", {}, "Exercises"), ...tasks);
}
