// The site's URL and history. One gesture, however long, makes one entry, and an entry remembers the place on the page.
// A frame shares its host's history, so there the one entry is only ever rewritten, and Back leaves the host's page.

/** Browsers refuse history changes that come much faster than this. */
const INTERVAL_MILLIS = 350;
/** How many frames a page may take to grow to the length that it had. */
const GROWING_FRAMES = 60;

/** What an entry keeps beside its link. @typedef {{ scroll: number, preset?: string }} Place */

export class Address {
  /** @type {string | undefined} */
  #pending;
  /** @type {number | undefined} */
  #timer;
  /** @type {number | undefined} */
  #scrolling;
  #inGesture = false;
  #preset;

  /** @param {() => void} onChange @param {() => string | undefined} preset @param {AbortSignal} signal */
  constructor(onChange, preset, signal) {
    this.#preset = preset;
    const forget = () => {
      for (const timer of [this.#timer, this.#scrolling]) clearTimeout(timer);
      this.#timer = this.#pending = undefined;
      this.#inGesture = false;
    };
    const changed = () => {
      forget();
      onChange();
    };
    const scrolled = () => {
      clearTimeout(this.#scrolling);
      this.#scrolling = window.setTimeout(() => this.#write("replaceState", this.fragment), INTERVAL_MILLIS);
    };
    history.scrollRestoration = "manual";
    addEventListener("hashchange", changed, { signal });
    addEventListener("scroll", scrolled, { signal });
    signal.addEventListener("abort", forget);
  }

  get fragment() {
    return location.hash.slice(1);
  }

  /** Set only where the user has been here before: after Back, Forward or a reload. @returns {Place | undefined} */
  get place() {
    return history.state?.kfoldLab;
  }

  /** @param {number} top */
  scrollBack(top, frames = GROWING_FRAMES) {
    scrollTo(0, top);
    if (scrollY < top - 1 && frames > 0) requestAnimationFrame(() => this.scrollBack(top, frames - 1));
  }

  /** Rewrites the current entry now. @param {string} text @param {number} [scroll] */
  replace(text, scroll) {
    this.#pending = undefined;
    this.#write("replaceState", text, scroll);
  }

  /** Rewrites the current entry, as soon as the browser allows. @param {string} text */
  amend(text) {
    this.#pending = text;
    if (this.#timer === undefined) this.#flush();
  }

  /** Call before the page changes, to keep the place that is being left. */
  leave() {
    this.#inGesture = false;
    if (this.#pending !== undefined || this.place?.scroll !== scrollY) this.replace(this.#pending ?? this.fragment);
  }

  /** Starts an entry, or updates the one that this gesture started. @param {string} text */
  record(text) {
    if (this.#inGesture) return this.amend(text);
    if (this.#pending !== undefined) this.replace(this.#pending);
    if (text === this.fragment) return;
    this.#inGesture = true;
    this.#write(parent === window ? "pushState" : "replaceState", text);
  }

  endGesture() {
    if (this.#pending !== undefined) this.replace(this.#pending);
    this.#inGesture = false;
  }

  #flush() {
    this.#timer = undefined;
    if (this.#pending === undefined) return;
    this.replace(this.#pending);
    this.#timer = window.setTimeout(() => this.#flush(), INTERVAL_MILLIS);
  }

  /** @param {"pushState" | "replaceState"} method @param {string} text */
  #write(method, text, scroll = scrollY) {
    try {
      history[method]({ kfoldLab: { scroll, preset: this.#preset() } }, "", `${location.href.split("#")[0]}#${text}`);
    } catch {
      // A srcdoc or sandboxed frame may have no history of its own, and works without one.
    }
  }
}
