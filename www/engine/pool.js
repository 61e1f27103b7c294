// The page's one pool of workers, which its sessions share in turn.

import { SLOW_MILLIS, Slot } from "./slot.js";
import { workersBlocked } from "./thread.js";

/**
 * @typedef {import("./types.js").Job} Job
 * @typedef {object} Options
 * @property {() => void} onReply called after each reply is merged
 * @property {(message: string) => void} onFailure called when work cannot go on
 * @property {() => boolean} [active] no job starts while this is false; call `wake` when it changes
 * @property {number} [workers]
 * @property {() => number} [mostWorkers] a limit on the default number
 * @property {number} [jobMillis] longer jobs cost the main thread less, and are slower to make way
 */

const cores = navigator.hardwareConcurrency || 2;
/** A larger machine keeps one core for drawing. */
const DEFAULT_WORKERS = Math.min(cores > 2 ? cores - 1 : cores, 12);
export const MAX_WORKERS = 64;
/** The most jobs that a worker may hold. Few are ever so short that it holds more than two. */
const DEPTH = 12;
const FIRST_JOB_MILLIS = 1;
/** A scenario that follows another this soon comes from a moving hand, and the next should be as soon. */
const HAND_MILLIS = 250;
const SLICE_MILLIS = 6;
const LINGER_MILLIS = 1000;
const ATTEMPTS = 3;

/** Next in turn first. @type {Set<Client>} */
const clients = new Set();
/** @type {Slot[]} */
const slots = [];
/** @type {number | undefined} */
let closing;

/** A session's membership of the pool. Call `stop` before freeing the session. */
export class Client {
  #session;
  #options;
  #changed = performance.now();
  #resumed = -Infinity;
  #handMoves = false;
  #failures = 0;
  /** How long recent jobs took, over how long they should have. */
  #slowness = 1;

  /** @param {import("./load.js").Loaded} loaded @param {import("./types.js").JobSource} session @param {Options} options */
  constructor(loaded, session, options) {
    this.#session = session;
    this.#options = options;
    while (slots.length < this.workers) slots.push(new Slot(loaded, wake));
    clearTimeout(closing);
    clients.add(this);
    queueMicrotask(wake);
  }

  /** While a hand moves, even a small machine keeps a core for the next head start. */
  get workers() {
    const sparing = this.#handMoves && performance.now() - this.#resumed < HAND_MILLIS;
    const most = this.#options.mostWorkers?.() ?? DEFAULT_WORKERS;
    return this.#options.workers ?? Math.max(Math.min(DEFAULT_WORKERS, most, sparing ? cores - 1 : cores), 1);
  }

  /** The scenario is new: drop what is stale, and start with short jobs for a quick first picture. */
  changed() {
    this.#changed = performance.now();
    this.#failures = 0;
    wake();
  }

  /** The head start has been drawn, and the workers' part begins. */
  resume() {
    this.#handMoves = performance.now() - this.#resumed < HAND_MILLIS;
    this.#changed = this.#resumed = performance.now();
    wake();
  }

  stop() {
    clients.delete(this);
    wake();
    if (clients.size > 0) return;
    clearTimeout(closing);
    closing = window.setTimeout(() => slots.splice(0).forEach((slot) => slot.reset()), LINGER_MILLIS);
  }

  nextJob() {
    const { active, jobMillis = 20 } = this.#options;
    if (this.#failures >= ATTEMPTS || active?.() === false) return undefined;
    const growing = FIRST_JOB_MILLIS + (performance.now() - this.#changed) / 10;
    const wanted = Math.min(growing, workersBlocked() ? SLICE_MILLIS : jobMillis);
    // On a fast machine, a job that is quick must not pass for a slow one.
    const job = this.#session.nextJob(Math.min(wanted / this.#slowness, 0.9 * SLOW_MILLIS));
    if (!job || !workersBlocked() || job.millis <= 3 * SLOW_MILLIS) return job;
    this.retry(job);
    this.#fail(
      "This site forbids background workers, and without them trials this large would freeze the page. Try a smaller sample.",
    );
    return undefined;
  }

  /** @param {Job} job */
  wants(job) {
    return clients.has(this) && this.#session.wants(job.id);
  }

  /** @param {unknown} reply @param {Job} job @param {number} millis how long it took */
  accept(reply, job, millis) {
    if (!clients.has(this)) return;
    if (job.millis >= FIRST_JOB_MILLIS) this.#slowness += (Math.min(Math.max(millis / job.millis, 0.25), 4) - this.#slowness) / 8;
    this.#session.accept(reply);
    this.#options.onReply();
  }

  /** @param {Job} job */
  retry(job) {
    if (this.wants(job)) this.#session.retry(job.id);
  }

  /** @param {Job} job @param {string} error */
  threw(job, error) {
    if (!this.wants(job)) return;
    this.retry(job);
    if (++this.#failures === ATTEMPTS) this.#fail(`The simulation stopped: ${error}`);
  }

  /** @param {string} message */
  #fail(message) {
    this.#failures = ATTEMPTS;
    queueMicrotask(() => clients.has(this) && this.#options.onFailure(message));
  }
}

/**
 * Runs a session's jobs until `outcome` gives something or throws, and then frees the session.
 * @template T
 * @param {import("./load.js").Loaded} loaded @param {import("./types.js").JobSource} session
 * @param {() => T | undefined} outcome @param {{ workers?: number, signal?: AbortSignal }} options
 * @returns {Promise<T>}
 */
export async function runUntil(loaded, session, outcome, { workers, signal }) {
  /** @type {Client | undefined} */
  let client;
  try {
    return await new Promise((resolve, reject) => {
      const onReply = () => {
        try {
          const found = outcome();
          if (found) resolve(found);
        } catch (error) {
          reject(error);
        }
      };
      client = new Client(loaded, session, { workers, jobMillis: 40, onReply, onFailure: (why) => reject(new Error(why)) });
      signal?.addEventListener("abort", () => reject(signal.reason));
      onReply();
    });
  } finally {
    client?.stop();
    session.free();
  }
}

/** Gives every worker that has room something to do. */
export function wake() {
  for (const slot of slots) slot.dropStale();
  const [depth, width] = workersBlocked() ? [1, 1] : [DEPTH, slots.length];
  const asking = new Set(clients);
  for (let level = 1; level <= depth; level++) {
    for (let index = 0; index < width && asking.size > 0; index++) {
      if (slots[index].hasRoom(level)) fill(index, asking);
    }
  }
}

/** @param {number} index @param {Set<Client>} asking loses each client that has no job to give */
function fill(index, asking) {
  for (const client of clients) {
    if (!asking.has(client) || index >= client.workers) continue;
    const job = client.nextJob();
    if (!job) {
      asking.delete(client);
      continue;
    }
    slots[index].give(client, job);
    clients.delete(client);
    clients.add(client);
    return;
  }
}
