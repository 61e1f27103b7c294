// A lesson's last page, with its summary and exercises, and its notes for teachers, which add timings and model answers.

import { h, typeset } from "../ui/dom.js";
import { showAnswer, written } from "./answer.js";
import { lessons } from "./lessons.js";
import { EXERCISES, TEACHERS, seeded, stepLink } from "./links.js";

const PRESENTING = `<p><b>In class.</b> Open the lesson and press Present. Page Down, or a clicker, goes from the question to the
  experiment, then to the answer, and then to the next step. Before each experiment, ask the class to vote, and press 1, 2 or 3 to
  record the most popular choice. A reload keeps your place and the votes.</p>
  <p><b>Before class.</b> In Share, save the one-file copy, which works without a network. Share also has a QR code, so that
  students can follow on their phones. Printing the lesson gives a handout without answers.</p>`;

const MARKING = `<p>Give each student a different ⟦seed⟧, such as the last six digits of their student number. Students add it to
  the lesson’s link, as in <code>&amp;seed=123456</code>. Every step and exercise then uses that seed, so each student gets
  slightly different results. Add the same seed to the link of this page to see that student’s model answers.</p>
  <p>Students save the run that an exercise’s link opens, with “Save the Result as JSON” in Share. To mark their files, drop all of
  them on this page. Then paste the exercise’s link into the box for the assignment.</p>`;

const WHERE = `<p>Each link opens a lab with the settings of the exercise. All its measurements are in the table
  “The numbers”, near the bottom of the page. Settings that you do not see at first are under “More”.</p>
  <p>If your teacher asks for a saved result, save it before you change any setting: wait for the run to finish, press Share, and
  then press “Save the Result as JSON”.</p>`;

/** @typedef {import("./types.js").Lesson} Lesson */

/** @param {Lesson} lesson @param {string | undefined} seed @param {AbortSignal} [signal] with one, each has its model answer */
const exerciseCards = (lesson, seed, signal) =>
  lesson.exercises.map((exercise, index) => {
    const [box, start] = [h("div", { class: "answer", role: "status" }), seeded(exercise.start, seed)];
    const ontoggle = () => box.dataset.state ?? (signal && showAnswer(box, start, exercise, signal));
    return h(
      "section",
      { class: "exercise" },
      h("h3", {}, typeset(`${index + 1}. ${exercise.title}`)),
      written("prose", `<p>${exercise.task}</p>`),
      h("a", { href: `#${start}` }, `Open exercise ${index + 1} in the lab`),
      signal && h("details", { ontoggle }, h("summary", {}, "Model answer"), box),
    );
  });

/** @param {Lesson} lesson @param {string | undefined} seed */
export function lastPage(lesson, seed) {
  const next = lessons[lessons.findIndex(({ name }) => name === lesson.name) + 1];
  return h(
    "div",
    { class: "page lesson-notes" },
    h("h1", {}, `Summary: ${lesson.title}`),
    written("prose", `<ul>${lesson.summary.map((point) => `<li>${point}</li>`).join("")}</ul>`),
    h("h2", {}, "Exercises"),
    written("prose", WHERE),
    ...exerciseCards(lesson, seed),
    h(
      "nav",
      { "aria-label": "Where to go next" },
      h("a", { href: stepLink(lesson, lesson.steps[0].id, seed) }, "Back to the first step"),
      h("a", { href: "#lab=evaluate" }, "Cross-validate a table of your own"),
      next && h("a", { href: seeded(next.address, seed) }, `Next lesson: ${next.title}`),
    ),
  );
}

/** @param {Lesson} lesson @param {string | undefined} seed @param {AbortSignal} signal */
export function teachersNotes(lesson, seed, signal) {
  const { name, title, notes, steps } = lesson;
  const minutes = steps.reduce((sum, step) => sum + step.minutes, 0);
  const rows = steps.map((step) =>
    h(
      "tr",
      {},
      h("td", {}, h("a", { href: stepLink(lesson, step.id, seed) }, step.title)),
      h("td", {}, typeset(step.question)),
      h("td", {}, String(step.minutes)),
    ),
  );
  const columns = ["Step", "Question for the class", "Minutes"].map((text) => h("th", { scope: "col" }, text));
  const tabs = lessons.map((other) =>
    h("a", { href: stepLink(other, TEACHERS, seed), "aria-current": other.name === name && "page" }, other.title),
  );
  return h(
    "div",
    { class: "page lesson-notes" },
    h("nav", { "aria-label": "Notes for each lesson" }, ...tabs),
    h("h1", {}, `Notes for teachers: ${title}`),
    written("prose", notes + PRESENTING),
    h("h2", {}, `A plan for ${minutes} minutes`),
    h("table", {}, h("thead", {}, h("tr", {}, ...columns)), h("tbody", {}, ...rows)),
    h("h2", {}, "Exercises"),
    written(
      "prose",
      `<p><a href="${stepLink(lesson, EXERCISES, seed)}">The students’ page</a> has no model answers.</p>${MARKING}`,
    ),
    ...exerciseCards(lesson, seed, signal),
  );
}
