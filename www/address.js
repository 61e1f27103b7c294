// The scenario in the site's URL. One gesture, however long, makes one history entry.

/** Browsers refuse history changes that come much faster than this. */
const INTERVAL_MILLIS = 350;

export class Address {
  /** @type {string | undefined} */
  #pending;
  /** @type {number | undefined} */
  #timer;
  #inGesture = false;

  /** @param {() => void} onChange @param {AbortSignal} signal */
  constructor(onChange, signal) {
    const changed = () => {
      this.#pending = undefined;
      this.endGesture();
      onChange();
    };
    addEventListener("hashchange", changed, { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  read() {
    return location.hash.slice(1) || location.search.slice(1);
  }

  /** Tidies the current entry. @param {string} text */
  replace(text) {
    write("replaceState", text);
  }

  /** Starts an entry, or updates the one that this gesture started. @param {string} text */
  record(text) {
    if (this.#inGesture) {
      this.#pending = text;
      this.#timer ??= window.setTimeout(() => this.#flush(), INTERVAL_MILLIS);
    } else if (text !== this.read()) {
      this.#inGesture = true;
      write("pushState", text);
    }
  }

  endGesture() {
    this.#flush();
    this.#inGesture = false;
  }

  #flush() {
    clearTimeout(this.#timer);
    if (this.#pending !== undefined) this.replace(this.#pending);
    this.#timer = this.#pending = undefined;
  }
}

/** @param {"pushState" | "replaceState"} method @param {string} text */
function write(method, text) {
  try {
    history[method](null, "", `${location.href.split("#")[0]}#${text}`);
  } catch {
    // A srcdoc or sandboxed frame may have no history of its own, and works without one.
  }
}
