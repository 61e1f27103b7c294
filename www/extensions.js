// Everything that plugs into the page, one row each.

import { openClaims } from "./claims/page.js";
import { lessonPages, openTeachers } from "./lesson/lesson.js";
import { isMarking, isResultFile, markFiles } from "./marking/dialog.js";
import { EstimatorBuilder } from "./nfl/builder.js";
import { exportButton } from "./share/export.js";
import { pythonPanel } from "./share/python.js";
import { openShare } from "./share/share.js";
import { showTableDialog } from "./table/dialog.js";
import { heldOutPanel } from "./table/held-out.js";
import { tablePanel } from "./table/panel.js";

/** @typedef {import("./lab.js").Lab} Lab */

/**
 * A page other than a lab, opened by `page=NAME`. `update` is called when a link changes only
 * the page's other keys, such as `step`.
 * @typedef {{ element: HTMLElement, update?(): void, present?(): void, close?(): void }} OpenPage
 * @type {{ name: string, title: string, menu?: { section: string, question: string }, inFooter?: boolean, open(lab: Lab): OpenPage }[]}
 */
export const pages = [
  {
    name: "claims",
    title: "Claims",
    menu: { section: "papers", question: "Does each statement hold up?" },
    open: openClaims,
  },
  ...lessonPages,
  { name: "teachers", title: "Notes for teachers", inFooter: true, open: openTeachers },
];

/** Buttons in the site's header. @type {{ label: string, run(lab: Lab): void }[]} */
export const headerActions = [{ label: "Share", run: openShare }];

/** Tools beside each figure's title. @type {((lab: Lab, figure: string) => HTMLElement)[]} */
export const figureTools = [exportButton];

/** Parts of the control panel, made once; each follows the lab's "setup" event. @type {((lab: Lab) => HTMLElement)[]} */
export const panels = [tablePanel, heldOutPanel, pythonPanel];

/** Another way to set a key, which stands beside its field. @type {Record<string, typeof EstimatorBuilder | undefined>} */
export const companions = { a: EstimatorBuilder, b: EstimatorBuilder };

/** The first row that accepts the dropped files opens them. @type {{ accepts(lab: Lab, files: File[]): boolean, open(lab: Lab, files: File[]): unknown }[]} */
export const fileOpeners = [
  { accepts: (lab, files) => files.some(isResultFile) || isMarking(lab), open: markFiles },
  { accepts: () => true, open: (lab, [file]) => showTableDialog(lab, file) },
];
