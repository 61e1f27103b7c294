// The one bubble that explains a term or a control: on hover, on focus and on a tap.

import { h, typeset } from "../ui/dom.js";
import { termNamed } from "./terms.js";

/** Long enough to move the pointer on to the bubble, and for a passing pointer to open none. */
const DELAY_MILLIS = 180;
const GAP = 8;

/**
 * Any element inside `app` explains itself if it has `data-term`, a name in the glossary, or `data-help`, its own words.
 * @param {HTMLElement} app @param {AbortSignal} signal
 */
export function explainOnDemand(app, signal) {
  const bubble = h("div", { class: "explanation", id: "explanation", role: "tooltip" });
  /** @type {HTMLElement | undefined} */
  let anchor;
  /** @type {number | undefined} */
  let timer;

  /** @param {HTMLElement} [next] */
  function show(next) {
    clearTimeout(timer);
    if (next === anchor) return;
    anchor?.removeAttribute("aria-describedby");
    anchor = next;
    const term = termNamed(next?.dataset.term ?? "");
    const help = next?.dataset.help;
    if (!next?.isConnected || !(term || help)) return bubble.remove();
    const definition = term && h("p", {}, h("b", {}, typeset(term.title)), " ", typeset(term.text));
    bubble.replaceChildren(...[help && h("p", {}, typeset(help)), definition].flatMap((part) => part || []));
    next.setAttribute("aria-describedby", bubble.id);
    const parent = next.closest("dialog") ?? app;
    parent.append(bubble);
    place(bubble, next, parent);
  }

  const explaining = (/** @type {Event} */ event) =>
    /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("[data-term], [data-help]")) ?? undefined;
  /** @param {HTMLElement} [next] */
  const showSoon = (next) => {
    clearTimeout(timer);
    timer = window.setTimeout(() => show(next), DELAY_MILLIS);
  };
  app.addEventListener("pointerover", (event) => {
    if (event.pointerType === "touch" || event.buttons) return;
    showSoon(bubble.contains(/** @type {Node} */ (event.target)) ? anchor : explaining(event));
  });
  app.addEventListener("pointerleave", (event) => event.pointerType === "touch" || showSoon());
  app.addEventListener("pointerdown", (event) => explaining(event) || show());
  app.addEventListener("click", (event) => {
    if (!explaining(event)) return;
    // A label would hand the tap on to its input, and raise a phone's keyboard over the words.
    if (event.target instanceof HTMLLabelElement && matchMedia("(pointer: coarse)").matches) event.preventDefault();
    show(explaining(event));
  });
  app.addEventListener("focusin", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const label = target.matches(":focus-visible") && target.closest(".field")?.querySelector("[data-help]");
    show(explaining(event) ?? (tabbing && label instanceof HTMLElement ? label : undefined));
  });
  app.addEventListener("input", () => show());
  let tabbing = false;
  const press = (/** @type {KeyboardEvent} */ event) => {
    tabbing = event.key === "Tab";
    if (event.key === "Escape" && bubble.isConnected) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    const reopens = event.key === "Enter" || event.key === " ";
    show(reopens ? (/** @type {HTMLElement | null} */ (app.querySelector(".term:focus")) ?? undefined) : undefined);
  };
  addEventListener("keydown", press, { signal, capture: true });
  addEventListener("keyup", () => (tabbing = false), { signal, capture: true });
  signal.addEventListener("abort", () => clearTimeout(timer));
  return { hide: () => show() };
}

/** Under the anchor, or over it where the window ends. @param {HTMLElement} bubble @param {Element} anchor @param {HTMLElement} parent */
function place(bubble, anchor, parent) {
  const [at, frame] = [anchor.getBoundingClientRect(), parent.getBoundingClientRect()];
  // A slide may be scaled.
  const scale = frame.width / parent.offsetWidth;
  const height = bubble.offsetHeight * scale;
  const below = at.bottom + GAP + height <= Math.min(frame.bottom, innerHeight) || at.top - GAP - height < Math.max(frame.top, 0);
  const top = (below ? at.bottom + GAP : at.top - GAP - height) - frame.top;
  const left = Math.min((at.left - frame.left) / scale, parent.clientWidth - bubble.offsetWidth - GAP);
  Object.assign(bubble.style, { left: `${Math.max(left, GAP)}px`, top: `${top / scale + parent.scrollTop}px` });
}
