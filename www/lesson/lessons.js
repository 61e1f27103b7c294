// The lessons, in the order of the menu.

import { intro } from "./intro/lesson.js";
import { papers } from "./papers/lesson.js";
import { proof } from "./proof/lesson.js";

export const lessons = [intro, papers, proof].map((lesson) => ({ ...lesson, address: `#page=${lesson.name}` }));
