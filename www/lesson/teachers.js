// Notes for teachers: a lesson's timings, and exercises whose answers are run on request.

import { h } from "../ui/dom.js";
import { showAnswer, written } from "./answer.js";
import { TEACHERS, lessons, stepLink } from "./lessons.js";

const PRESENTING = `<p><b>In the room.</b> Press Present. A clicker’s two keys then take each step from its question, to the
  run, to the answer, and back. Take a show of hands before the run, and mark the vote with A, B or C.</p>
  <p><b>Before the class.</b> Open Share and save the one-file copy, which needs no network. Share also has a QR code,
  so that the room can follow on their phones. Printing the lesson gives a handout with no answers.</p>`;

const MARKING = `<p>Give each student a ⟦seed⟧ of their own, such as their student number’s last six digits, and ask for
  the link to every run that they quote. A link holds the whole experiment: open it in the same release and you get
  their digits exactly. Or ask for the Result file from Share, and drop it on this page to have it rerun and compared.</p>
  <p>The answers below are run when you open them. With another seed, expect agreement within a few standard
  errors.</p>`;

/** @param {import("./types.js").Lesson} lesson */
export function teachersNotes(lesson) {
  const { name, title, notes, steps, exercises } = lesson;
  const minutes = steps.reduce((sum, step) => sum + step.minutes, 0);
  const rows = steps.map((step) =>
    h(
      "tr",
      {},
      h("td", {}, h("a", { href: stepLink(lesson, step.id) }, step.title)),
      h("td", {}, step.question),
      h("td", {}, String(step.minutes)),
    ),
  );
  const columns = ["Step", "The class predicts", "Minutes"].map((text) => h("th", { scope: "col" }, text));
  const tabs = lessons.map((other) =>
    h("a", { href: stepLink(other, TEACHERS), "aria-current": other.name === name && "page" }, other.title),
  );
  return h(
    "div",
    { class: "page teachers" },
    h("nav", { "aria-label": "Notes for each lesson" }, ...tabs),
    h("h1", {}, `Notes for teachers: ${title}`),
    written("prose", notes + PRESENTING),
    h("h2", {}, `The lesson in ${minutes} minutes`),
    h("table", {}, h("thead", {}, h("tr", {}, ...columns)), h("tbody", {}, ...rows)),
    h("h2", {}, "Exercises"),
    written("prose", MARKING),
    ...exercises.map(exercise),
  );
}

/** @param {import("./types.js").Exercise} exercise @param {number} index */
function exercise({ title, task, start, runs, answer }, index) {
  const box = h("div", { class: "answer", role: "status" });
  const ontoggle = () => box.dataset.state ?? showAnswer(box, runs, (results) => answer(...results));
  return h(
    "section",
    { class: "exercise" },
    h("h3", {}, `${index + 1}. ${title}`),
    written("prose", `<p>${task}</p>`),
    h("a", { href: `#${start}` }, `Open exercise ${index + 1} in the lab`),
    h("details", { ontoggle }, h("summary", {}, "Model answer"), box),
  );
}
