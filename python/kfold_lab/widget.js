// The browser's half of a live figure's widget. Jupyter only initialises it, and marimo also renders it.

/**
 * @typedef {object} Model
 * @property {(name: "element" | "markup" | "scenario") => string} get
 * @property {(name: "scenario", value: string) => void} set
 * @property {() => void} save_changes
 * @property {(content: object) => void} send
 * @property {(event: "msg:custom", listener: (script: string) => void) => void} on
 */

/** Reports the figure's scenario, until the function that it gives is called. @param {Model} model @param {EventTarget} around */
function follow(model, around) {
  const ending = new AbortController();
  /** @param {Event} event */
  const report = (event) => {
    if (!(event.target instanceof HTMLElement) || event.target.dataset.kfoldId !== model.get("element")) return;
    const scenario = /** @type {CustomEvent} */ (event).detail?.scenario;
    if (!scenario || scenario === model.get("scenario")) return;
    model.set("scenario", scenario);
    model.save_changes();
  };
  for (const type of ["progress", "done"]) around.addEventListener(type, report, { signal: ending.signal });
  return () => ending.abort();
}

export default {
  /** @param {{ model: Model }} context */
  initialize({ model }) {
    // The output that held the script may have been cleared before this page was loaded.
    if (!customElements.get("kfold-lab")) {
      model.on("msg:custom", (text) => document.head.append(Object.assign(document.createElement("script"), { text })));
      model.send({});
    }
    return follow(model, document);
  },

  /** @param {{ model: Model, el: HTMLElement }} context */
  render({ model, el }) {
    el.innerHTML = model.get("markup");
    return follow(model, el);
  },
};
