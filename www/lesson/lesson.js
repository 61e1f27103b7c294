// A lesson's page: its steps, or its notes for teachers, or on paper its handout.

import { addStyles, h, setChildren } from "../ui/dom.js";
import paper from "./handout.css";
import { handout } from "./handout.js";
import lecture from "./lecture.css";
import css from "./lesson.css";
import { TEACHERS, lessons } from "./lessons.js";
import { papers } from "./papers/lesson.js";
import held from "./proof/held.css";
import { teachersNotes } from "./teachers.js";
import { Walk } from "./walk.js";

/** @param {import("../model/lab.js").Lab} lab @param {import("./types.js").Lesson} lesson @returns {import("../model/lab.js").OpenPage} */
function openLesson(lab, lesson) {
  addStyles(lab.root, css, lecture, held, paper);
  const closing = new AbortController();
  const { signal } = closing;
  const { app } = lab;
  const walk = new Walk(lab, lesson, signal);
  const notes = teachersNotes(lesson);
  const element = h("div", { class: "lesson-page" });
  const onNotes = () => lab.view.step === TEACHERS;

  function update() {
    if (onNotes()) walk.leave();
    else walk.update();
    app.classList.toggle("one-step", walk.alone);
    if (lab.site && onNotes() && !notes.isConnected) scrollTo(0, 0);
    setChildren(element, [onNotes() ? notes : walk.element]);
  }
  update();

  const printHandout = () => {
    if (lab.site && !onNotes() && !walk.alone) setChildren(element, [handout(lab.engine, lesson), walk.element]);
  };
  addEventListener("beforeprint", printHandout, { signal });
  addEventListener("afterprint", () => element.querySelector(".handout")?.remove(), { signal });

  function present() {
    if (onNotes()) lab.load(`page=${lesson.name}`);
    walk.lecture.start();
  }
  function close() {
    walk.leave();
    closing.abort();
    app.classList.remove("one-step");
  }
  return { element, update, present, close };
}

export const lessonPages = lessons.map((lesson) => ({
  name: lesson.name,
  title: lesson.title,
  menu: { section: "lessons", question: lesson.blurb },
  open: (/** @type {import("../model/lab.js").Lab} */ lab) => openLesson(lab, lesson),
}));

/** `page=teachers` has the notes of the lesson on the papers. @param {import("../model/lab.js").Lab} lab */
export function openTeachers(lab) {
  addStyles(lab.root, css);
  return { element: teachersNotes(papers) };
}
