// The pages other than labs, each opened by `page=NAME`.

import { openClaims } from "../claims/page.js";
import { lessonPages, openTeachers } from "../lesson/lesson.js";

/**
 * @typedef {object} Page
 * @property {string} name
 * @property {string} title
 * @property {{ section: string, question: string }} [menu] its place in the navigation
 * @property {boolean} [inFooter]
 * @property {(lab: import("../model/lab.js").Lab) => import("../model/lab.js").OpenPage} open
 */

/** @type {Page[]} */
export const pages = [
  { name: "claims", title: "Claims", menu: { section: "papers", question: "Do the papers’ claims hold?" }, open: openClaims },
  ...lessonPages,
  { name: "teachers", title: "Notes for teachers", inFooter: true, open: openTeachers },
];
