// <kfold-lab>: its attributes, its result, and the life of the Lab inside it.

import { loadEngine } from "./engine/load.js";
import { Lab } from "./model/lab.js";
import { mayKeepTables, restoreTables } from "./table/kept.js";
import { h } from "./ui/dom.js";
import { pages } from "./view/pages.js";
import { Shell } from "./view/shell.js";
import { rehearseLayout } from "./view/styles.js";

/** Holds about the lab's room while the engine loads, so that the page does not jump and a slide is centred on it. */
function placeholder() {
  const box = h("div");
  Object.assign(box.style, { height: "500px", maxHeight: "100%" });
  return box;
}

export class KfoldLabElement extends HTMLElement {
  static observedAttributes = ["scenario", "figure", "controls", "theme"];

  #root = this.attachShadow({ mode: "open" });
  /** @type {Lab | undefined} */
  #lab;
  /** The scenario to come back to if the element is removed and put back. @type {string | undefined} */
  #resume;

  get result() {
    return this.#lab?.session.result() ?? null;
  }

  async connectedCallback() {
    // reveal.js would take a finger on a slider for a swipe to the next slide.
    this.toggleAttribute("data-prevent-swipe", true);
    if (!this.#root.hasChildNodes()) this.#root.append(placeholder());
    // Only the site fetches its engine after its script.
    if (!kfoldLabModule) rehearseLayout(this.#root);
    try {
      const loaded = await loadEngine();
      if (mayKeepTables(this)) await restoreTables(loaded, location.hash.slice(1));
      if (!this.isConnected || this.#lab) return;
      const names = pages.map(({ name }) => name);
      const lab = new Lab(this, this.#root, loaded, names);
      new Shell(lab);
      lab.start(this.#resume);
      this.#lab = lab;
    } catch (error) {
      this.#root.replaceChildren(h("p", { role: "alert" }, /** @type {Error} */ (error).message));
    }
  }

  disconnectedCallback() {
    // An element that is only being moved is back by then, and keeps its results.
    queueMicrotask(() => {
      if (this.isConnected || !this.#lab) return;
      this.#resume = this.#lab.shown;
      this.#lab.close();
      this.#lab = undefined;
    });
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name !== "scenario") return this.#lab?.refresh();
    this.#resume = undefined;
    this.#lab?.reset(this.getAttribute("scenario") ?? "");
  }
}
