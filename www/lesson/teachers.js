// Notes for teachers: the lesson's timings, and exercises whose answers are run on request.

import { h } from "../dom.js";
import { showAnswer, written } from "./answer.js";
import { exercises } from "./exercises.js";
import css from "./lesson.css";
import { stepLink } from "./lesson.js";
import { steps } from "./steps.js";

const INTRODUCTION = `<p>The lesson suits students who know what a variance and a holdout set are. At each step, take a
  show of hands before you run the experiment, then let someone else choose what to try on the stage.</p>
  <p><b>Before the class.</b> Open Share and save the one-file copy, which needs no network. Share also has a QR code,
  so that the room can follow on their phones.</p>
  <p><b>Two things to say aloud.</b> gen<sub>cv</sub> is the score’s miss, so its variance is not the variance of the
  score. And the letters change in the last two steps: there n is the whole sample and k counts validation points.</p>`;

const MARKING = `<p>Give each student a seed of their own, such as their student number’s last six digits, and ask for
  the link to every run that they quote. A link holds the whole experiment: open it in the same release and you get
  their digits exactly. Or ask for the Result file from Share, and drop it on this page to have it rerun and compared.</p>
  <p>The answers below are run when you open them. With another seed, expect agreement within about three standard
  errors.</p>`;

/** @param {import("../lab.js").Lab} lab @returns {import("../extensions.js").OpenPage} */
export function openTeachers(lab) {
  lab.shell.addStyle(css);
  const minutes = steps.reduce((sum, step) => sum + step.minutes, 0);
  const rows = steps.map((step) =>
    h(
      "tr",
      {},
      h("td", {}, h("a", { href: stepLink(step) }, step.title)),
      h("td", {}, step.question),
      h("td", {}, String(step.minutes)),
    ),
  );
  const columns = ["Step", "The class predicts", "Minutes"].map((text) => h("th", { scope: "col" }, text));
  const element = h(
    "div",
    { class: "page teachers" },
    h("h1", {}, "Notes for teachers"),
    written("prose", INTRODUCTION),
    h("h2", {}, `The lesson in ${minutes} minutes`),
    h("table", {}, h("thead", {}, h("tr", {}, ...columns)), h("tbody", {}, ...rows)),
    h("h2", {}, "Exercises"),
    written("prose", MARKING),
    ...exercises.map(exercise),
  );
  return { element };
}

/** @param {import("./exercises.js").Exercise} exercise @param {number} index */
function exercise({ title, task, start, runs, answer }, index) {
  const box = h("div", { class: "answer", role: "status" });
  const ontoggle = () => box.dataset.state ?? showAnswer(box, runs, (results) => [written("", `<p>${answer(...results)}</p>`)]);
  return h(
    "section",
    { class: "exercise" },
    h("h3", {}, `${index + 1}. ${title}`),
    written("prose", `<p>${task}</p>`),
    h("a", { href: `#${start}` }, `Open exercise ${index + 1} in the lab`),
    h("details", { ontoggle }, h("summary", {}, "Model answer"), box),
  );
}
