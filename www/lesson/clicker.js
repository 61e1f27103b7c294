// The keys that take a class through a lesson.

import { worksControl } from "../ui/keys.js";

/** @type {Record<string, number | undefined>} */
const ALWAYS = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };
/** Some clickers send these, which in a window belong to scrolling. @type {Record<string, number | undefined>} */
const PRESENTING = { ...ALWAYS, ArrowDown: 1, " ": 1, ArrowUp: -1 };

/**
 * @param {import("../model/lab.js").Lab} lab
 * @param {{ element: HTMLElement, lecture: import("./lecture.js").Lecture, vote(choice: number): boolean, advance(by: number): boolean }} walk
 * @param {AbortSignal} signal
 */
export function followClicker(lab, walk, signal) {
  /** Whether the key was used. @param {KeyboardEvent} event */
  const obey = (event) => {
    const { element } = walk;
    const { presenting } = walk.lecture;
    if (!element.isConnected || worksControl(event) || event.ctrlKey || event.metaKey || event.altKey) return false;
    if (presenting && event.key === "Escape") return (walk.lecture.stop(), true);
    if (presenting && /^[1-9]$/.test(event.key)) return walk.vote(Number(event.key) - 1);
    const ours = lab.site || event.composedPath().includes(element);
    if (!presenting && (!ours || element.offsetHeight > innerHeight)) return false;
    const by = (presenting ? PRESENTING : ALWAYS)[event.key];
    // A key held a moment too long would run past the question to its answer.
    return by !== undefined && (event.repeat || walk.advance(by) || presenting);
  };
  const press = (/** @type {KeyboardEvent} */ event) => {
    if (!obey(event)) return;
    walk.lecture.regainScreen();
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("keydown", press, { signal, capture: true });

  // A slider or a choice that kept the focus after a click would take the clicker's arrows.
  walk.element.addEventListener("pointerup", (event) => {
    const typing = /** @type {Element} */ (event.composedPath()[0]).closest("select, input[type=text]");
    if (walk.lecture.presenting && !typing) setTimeout(() => walk.element.focus({ preventScroll: true }));
  });
}
