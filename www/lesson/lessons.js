// The lessons, in the order of the menu.

import { intro } from "./intro/lesson.js";
import { papers } from "./papers/lesson.js";
import { proof } from "./proof/lesson.js";

export const lessons = [intro, papers, proof].map((lesson) => ({ ...lesson, address: `#page=${lesson.name}` }));

/** In place of a step's name, this opens the lesson's notes and exercises. */
export const TEACHERS = "teachers";

/** @param {import("./types.js").Lesson} lesson @param {string} step */
export const stepLink = ({ name }, step) => `#page=${name}&step=${step}`;
