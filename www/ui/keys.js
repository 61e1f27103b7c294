// Sharing the keyboard with a slide deck: a control keeps the keys that work it, and a clicker's pass.

/** @type {Record<string, string>} */
const CLICKER = { PageDown: "next", PageUp: "prev" };

/** Whether this key works the control that has the focus. @param {KeyboardEvent} event */
export function worksControl(event) {
  const target = /** @type {Element} */ (event.composedPath()[0]);
  if (target.closest("dialog")) return true;
  if (event.key in CLICKER || /^(Escape|Tab|F\d+)$/.test(event.key)) return false;
  if (target.matches("input[type=range], canvas")) return /^(Arrow|Home|End)/.test(event.key);
  if (target.matches("button, summary, a")) return event.key === " " || event.key === "Enter";
  return target.matches("input, select, textarea");
}

/** @param {import("../model/lab.js").Lab} lab */
export function handleKeys(lab) {
  lab.app.addEventListener("keydown", (event) => worksControl(event) && event.stopPropagation());
  if (!lab.site || parent === window) return;
  // A frame that has the focus gets the clicker's keys, so they are passed on in reveal.js's own words.
  const passOn = (/** @type {KeyboardEvent} */ event) => {
    if (!(event.key in CLICKER) || !lab.view.figure || event.defaultPrevented) return;
    event.preventDefault();
    parent.postMessage(JSON.stringify({ method: CLICKER[event.key], args: [] }), "*");
  };
  addEventListener("keydown", passOn, { signal: lab.signal });
}
