// Takes saved Results to their verdicts, a few at a time. The engine decides; this carries its jobs and its tables.

import { runUntil } from "../engine/pool.js";
import { addTable } from "../engine/tables.js";
import { tableFile, textOf } from "../table/files.js";

/**
 * @typedef {import("../engine/types.js").Assessment} Assessment
 * @typedef {(share: number) => void} OnProgress
 */

/** Enough to keep the workers busy and to get past a slow file. With more, every verdict would come late. */
const AT_ONCE = 4;
const UPDATE_MILLIS = 100;

/** @param {string} why @returns {Assessment} */
const notChecked = (why) => ({
  verdict: "not checked",
  why,
  scenario: null,
  seed: null,
  trials: null,
  needsTable: false,
  needsTime: false,
});

export class Batch {
  /** @type {File[]} */
  tables = [];
  /** Starts the files that wait for their turn. @type {((value?: unknown) => void)[]} */
  #waiting = [];
  #free = AT_ONCE;
  /** Tables are read one at a time, since each takes a thread and its memory. @type {Promise<unknown>} */
  #reading = Promise.resolve();
  /** @type {number | undefined} */
  #timer;
  #lab;
  #signal;
  #update;

  /** @param {import("../model/lab.js").Lab} lab @param {AbortSignal} signal @param {() => void} update */
  constructor(lab, signal, update) {
    this.#lab = lab;
    this.#signal = signal;
    this.#update = update;
  }

  /** A mark has come or gone. Many such changes make one update. */
  changed() {
    if (this.#timer) return;
    this.#timer = window.setTimeout(() => {
      this.#timer = undefined;
      if (!this.#signal.aborted) this.#update();
    }, UPDATE_MILLIS);
  }

  /** Never rejects. A run in full may be long, so it takes no turn. @param {File} file @param {boolean} inFull @param {OnProgress} onProgress */
  async mark(file, inFull, onProgress) {
    if (!inFull && this.#free-- <= 0) await new Promise((start) => this.#waiting.push(start));
    try {
      this.#lab.engine.checkResultSize(file.size);
      const text = await textOf(file);
      let mark = await this.#rerun(text, inFull, onProgress);
      for (const table of this.tables) {
        const { scenario, needsTable } = mark;
        if (!needsTable || !scenario) break;
        await (this.#reading = this.#reading.then(() => this.#supply(table, scenario)).catch(() => {}));
        mark = await this.#rerun(text, inFull, onProgress);
      }
      const hint = this.tables.length > 0 ? "None of the added tables has the same values." : "Add that table here.";
      return mark.needsTable ? { ...mark, why: `${mark.why} ${hint}` } : mark;
    } catch (error) {
      return notChecked(/** @type {Error} */ (error).message);
    } finally {
      if (!inFull && this.#free++ < 0) this.#waiting.shift()?.();
    }
  }

  /** Reads a table as the scenario says, unless another file's has served. @param {File} table @param {string} scenario */
  async #supply(table, scenario) {
    try {
      this.#lab.engine.check(scenario);
    } catch {
      await addTable(this.#lab.loaded, await tableFile(this.#lab, table.name, table, scenario));
    }
  }

  /** @param {string} text @param {boolean} inFull @param {OnProgress} onProgress @returns {Promise<Assessment>} */
  #rerun(text, inFull, onProgress) {
    this.#signal.throwIfAborted();
    const marking = new this.#lab.engine.Marking(text, inFull);
    const outcome = () => {
      onProgress(marking.progress());
      return marking.mark();
    };
    return runUntil(this.#lab.loaded, marking, outcome, { signal: this.#signal });
  }
}
