// The lessons, in the order of the menu. A lesson's name is its link, so names never change.

import { steps } from "./steps.js";

export const lessons = [
  { name: "lesson", title: "What are ten folds worth?", blurb: "The two papers, in 50 minutes", steps },
].map((lesson) => ({ ...lesson, address: `#page=${lesson.name}` }));
