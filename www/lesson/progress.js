// The place in a lesson, the predictions made, and how far each step has got.

/** A step's beats, in order. */
export const [PREDICT, RUN, REVEAL] = [0, 1, 2];

/**
 * @typedef {{ beat?: number, picked?: number, sliders?: { from: string, to: string } }} StepState `sliders` has the scenario
 *   that the figure opened on, and the one that it was changed to
 * @typedef {"localStorage" | "sessionStorage"} Store
 */

/** Whose progress is kept where. What a room sees lasts only as long as its tab, so that a rehearsal gives nothing away. */
const STORES = /** @type {const} */ ({ lesson: "localStorage", class: "sessionStorage", slide: "sessionStorage" });

export class Progress {
  /** @type {{ place?: string, presenting?: boolean, steps: Record<string, StepState | undefined> }} */
  #state = { steps: {} };
  /** @type {Store | undefined} */
  #store;
  #key;

  /** @param {Store} store @param {string} key */
  constructor(store, key) {
    this.#store = store;
    this.#key = key;
    this.#load();
  }

  get place() {
    return this.#state.place;
  }

  get presenting() {
    return this.#state.presenting === true;
  }

  set presenting(presenting) {
    this.#state.presenting = presenting;
    this.#save();
  }

  /** Whether any question has been voted on or run. */
  get begun() {
    return Object.values(this.#state.steps).some((step) => step?.beat || step?.picked !== undefined);
  }

  /** @param {string} id */
  of(id) {
    return { beat: PREDICT, ...this.#state.steps[id] };
  }

  /** Also makes this step the place. @param {string} id @param {StepState} [change] */
  note(id, change) {
    // Another tab, or another embedded step, may have written since.
    this.#load();
    const { steps } = this.#state;
    this.#state = { ...this.#state, place: id, steps: { ...steps, [id]: { ...steps[id], ...change } } };
    this.#save();
  }

  clear() {
    this.#state = { steps: {} };
    this.#save();
  }

  #load() {
    try {
      const stored = this.#store && JSON.parse(window[this.#store].getItem(this.#key) ?? "null");
      if (stored?.steps) this.#state = stored;
    } catch {
      // A sandboxed frame has no storage, so what is in memory stands.
    }
  }

  #save() {
    try {
      if (this.#store) window[this.#store].setItem(this.#key, JSON.stringify(this.#state));
    } catch {
      // What is stored is now behind, and must not be read back.
      this.#store = undefined;
    }
  }
}

/** @type {Map<string, Progress>} */
const kept = new Map();

/**
 * It outlives the lesson's page, even where nothing can be stored.
 * @param {keyof typeof STORES} whose a reader's, a class's, or that of steps that are embedded alone @param {string} lesson
 */
export function progressOf(whose, lesson) {
  const key = `kfold-lab.${whose}.${lesson}`;
  const progress = kept.get(key) ?? new Progress(STORES[whose], key);
  kept.set(key, progress);
  return progress;
}
