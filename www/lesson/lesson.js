// A lesson's page: its steps, its exercises or its notes for teachers, or on paper its handout.

import { addStyles, h, removeStyles, setChildren } from "../ui/dom.js";
import { lastPage, teachersNotes } from "./exercises.js";
import paper from "./handout.css";
import { handout } from "./handout.js";
import lecture from "./lecture.css";
import css from "./lesson.css";
import { lessons } from "./lessons.js";
import { EXERCISES, TEACHERS, seeded } from "./links.js";
import { papers } from "./papers/lesson.js";
import held from "./proof/held.css";
import { Walk } from "./walk.js";

const STYLES = [css, lecture, held, paper];

/**
 * @param {import("../model/lab.js").Lab} lab @param {import("./types.js").Lesson} lesson
 * @param {string} [only] the one part of the lesson that this page shows
 * @returns {import("../model/lab.js").OpenPage}
 */
function openLesson(lab, lesson, only) {
  addStyles(lab.root, ...STYLES);
  const closing = new AbortController();
  const { signal } = closing;
  const walk = new Walk(lab, lesson, signal);
  const element = h("div", { class: "lesson-page" });
  /** Which page of text is showing, and for which seed. */
  let showing = "";

  function update() {
    const { step = "", seed } = lab.view;
    const part = only ?? step;
    const before = showing;
    showing = [EXERCISES, TEACHERS].includes(part) ? `${part} ${seed}` : "";
    lab.app.classList.toggle("one-step", walk.alone);
    if (!showing) {
      setChildren(element, [walk.element]);
      return walk.update();
    }
    walk.leave();
    if (showing === before) return;
    element.replaceChildren(part === TEACHERS ? teachersNotes(lesson, seed, signal) : lastPage(lesson, seed));
    if (lab.site) scrollTo(0, 0);
  }
  update();

  const printHandout = () => {
    if (lab.site && !showing && !walk.alone) setChildren(element, [handout(lab.engine, lesson, lab.view.seed), walk.element]);
  };
  addEventListener("beforeprint", printHandout, { signal });
  addEventListener("afterprint", () => element.querySelector(".handout")?.remove(), { signal });

  function present() {
    if (showing) lab.load(seeded(`page=${lesson.name}`, lab.view.seed));
    walk.lecture.start();
  }
  function close() {
    walk.leave();
    closing.abort();
    lab.app.classList.remove("one-step");
    removeStyles(lab.root, ...STYLES);
  }
  return { element, update, close, ...(only ? {} : { present }) };
}

export const lessonPages = lessons.map((lesson) => ({
  name: lesson.name,
  title: lesson.title,
  menu: { section: "lessons", question: lesson.blurb },
  open: (/** @type {import("../model/lab.js").Lab} */ lab) => openLesson(lab, lesson),
}));

/** `page=teachers` has the notes of the lesson on the papers. @param {import("../model/lab.js").Lab} lab */
export const openTeachers = (lab) => openLesson(lab, papers, TEACHERS);
