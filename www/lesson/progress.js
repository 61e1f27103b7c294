// A reader's place in a lesson, the predictions made, and how far each step has got.

/** A step's beats, in order. */
export const [PREDICT, RUN, REVEAL] = [0, 1, 2];

/** @typedef {{ beat?: number, picked?: number }} StepState */

export class Progress {
  /** @type {{ place?: string, steps: Record<string, StepState | undefined> }} */
  #state = { steps: {} };
  #key;

  /** @param {string} [key] where the browser keeps it; without one it lasts as long as this object */
  constructor(key) {
    this.#key = key;
    this.#load();
  }

  get place() {
    return this.#state.place;
  }

  /** @param {string} id */
  of(id) {
    return { beat: PREDICT, ...this.#state.steps[id] };
  }

  /** Also makes this step the reader's place. @param {string} id @param {StepState} [change] */
  note(id, change) {
    // Another tab, or another embedded step, may have written since.
    this.#load();
    this.#state = { place: id, steps: { ...this.#state.steps, [id]: { ...this.#state.steps[id], ...change } } };
    this.#save();
  }

  clear() {
    this.#state = { steps: {} };
    this.#save();
  }

  #load() {
    try {
      const stored = this.#key && JSON.parse(localStorage.getItem(this.#key) ?? "null");
      if (stored?.steps) this.#state = stored;
    } catch {
      // A sandboxed frame has no storage, so what is in memory stands.
    }
  }

  #save() {
    try {
      if (this.#key) localStorage.setItem(this.#key, JSON.stringify(this.#state));
    } catch {
      // What is stored is now behind, and must not be read back.
      this.#key = undefined;
    }
  }
}

/** @type {Map<string, Progress>} */
const kept = new Map();

/** The reader's own progress, which outlives the lesson's page even where nothing can be stored. @param {string} name */
export function progressIn(name) {
  const progress = kept.get(name) ?? new Progress(`kfold-lab.lesson.${name}`);
  kept.set(name, progress);
  return progress;
}
