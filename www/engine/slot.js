// One place in the pool: a thread and the jobs given to it. A thread that is lost is replaced.

import { ownTable } from "./tables.js";
import { startThread, workersBlocked } from "./thread.js";

/**
 * @typedef {import("./types.js").Job} Job
 * @typedef {object} Client whoever a job is for
 * @property {(job: Job) => boolean} wants
 * @property {(reply: unknown, job: Job, millis: number) => void} accept
 * @property {(job: Job) => void} retry
 * @property {(job: Job, error: string) => void} threw
 * @typedef {{ client: Client, job: Job, sent: boolean, forWorker: boolean }} Task
 */

/** A job longer than this is worth a new worker to cancel. */
export const SLOW_MILLIS = 100;
/** Jobs are queued until they add up to this, so that a new scenario's short ones all go out at once. */
const QUEUE_MILLIS = 6;
/** A slow job waits this long, so that a moving slider cancels it for nothing. */
const SETTLE_MILLIS = 150;
/** How long a stale job that should have been quick may go on. */
const GRACE_MILLIS = 250;
/** And on a thread that is still starting, or a moving slider would never let one start on a slow machine. */
const STARTING_MILLIS = 2000;

export class Slot {
  /** The first is running. @type {Task[]} */
  #tasks = [];
  /** @type {import("./thread.js").Thread | undefined} */
  #thread;
  /** The table that the thread holds. @type {import("./tables.js").OwnTable | undefined} */
  #table;
  #answered = false;
  #started = 0;
  #lastMillis = 0;
  #timeouts = 0;
  /** @type {number | undefined} */
  #alarm;
  #loaded;
  #freed;

  /** @param {import("./load.js").Loaded} loaded @param {() => void} freed */
  constructor(loaded, freed) {
    this.#loaded = loaded;
    this.#freed = freed;
  }

  /** Whether it holds fewer than `depth` jobs, and could use another. @param {number} depth */
  hasRoom(depth) {
    const tasks = this.#tasks;
    if (tasks.length >= depth || tasks.some(({ job }) => job.millis > SLOW_MILLIS)) return false;
    const wanted = tasks.filter(({ client, job }) => client.wants(job));
    // With a second job waiting, a worker stays busy while the main thread draws.
    return tasks.length < 2 || wanted.reduce((sum, { job }) => sum + job.millis, 0) < QUEUE_MILLIS;
  }

  /** @param {Client} client @param {Job} job */
  give(client, job) {
    const task = { client, job, sent: false, forWorker: !workersBlocked() };
    this.#tasks.push(task);
    if (job.millis <= SLOW_MILLIS) this.#send(task);
    else setTimeout(() => this.#tasks.includes(task) && this.#send(task), SETTLE_MILLIS);
  }

  /** Stops work that nobody wants any more, if waiting for it would be felt. */
  dropStale() {
    const wanted = (/** @type {Task} */ { client, job }) => client.wants(job);
    this.#tasks = this.#tasks.filter((task) => task.sent || wanted(task));
    const [running] = this.#tasks;
    if (!running || wanted(running)) return;
    // A new worker would have to read the table again.
    const rereading = this.#table?.millis ?? 0;
    const slow = running.job.millis > SLOW_MILLIS + rereading;
    const allowed = this.#answered ? GRACE_MILLIS : STARTING_MILLIS;
    const grace = slow ? 0 : this.#started + allowed + 2 * rereading - performance.now();
    if (grace <= 0) this.reset();
    else this.#setAlarm(grace, () => this.reset());
  }

  /** Ends the thread and hands back its jobs. */
  reset() {
    clearTimeout(this.#alarm);
    this.#thread?.stop();
    this.#thread = this.#table = undefined;
    this.#answered = false;
    for (const { client, job } of this.#tasks.splice(0)) client.retry(job);
  }

  /** @param {Task} task */
  #send(task) {
    this.#thread ??= startThread(this.#loaded, {
      answer: (answer) => this.#finish(answer),
      died: () => {
        this.reset();
        this.#freed();
      },
    });
    // A job that was sized for a worker could freeze the main thread, so it is handed out afresh.
    if (task.forWorker && workersBlocked()) {
      this.reset();
      return queueMicrotask(this.#freed);
    }
    const table = ownTable(task.job.scenario);
    if (table && table !== this.#table) {
      this.#thread.post({ call: "holdTable", args: [table.file], quiet: true });
      this.#table = table;
    }
    this.#thread.post({ call: "work", args: [task.job] });
    task.sent = true;
    if (task === this.#tasks[0]) this.#watch(task);
  }

  /** @param {import("./thread.js").Answer} answer */
  #finish({ value, millis = 0, error }) {
    clearTimeout(this.#alarm);
    const { client, job } = /** @type {Task} */ (this.#tasks.shift());
    this.#lastMillis = performance.now() - this.#started;
    this.#timeouts = 0;
    this.#answered = true;
    if (this.#tasks[0]?.sent) this.#watch(this.#tasks[0]);
    if (error === undefined) {
      client.accept(value, job, millis);
    } else {
      this.reset();
      client.threw(job, error);
    }
    this.#freed();
  }

  /**
   * A worker that is killed fires no event, so an overdue job is run again. The wait doubles each
   * time, which lets a job that is merely slow finish in the end.
   * @param {Task} task
   */
  #watch({ job }) {
    this.#started = performance.now();
    const timeout = (2000 + 10 * Math.max(job.millis, this.#lastMillis, this.#table?.millis ?? 0)) * 2 ** this.#timeouts;
    this.#setAlarm(timeout, () => {
      this.#timeouts++;
      this.reset();
    });
  }

  /** @param {number} millis @param {() => void} ring */
  #setAlarm(millis, ring) {
    clearTimeout(this.#alarm);
    const longestTimer = 2 ** 31 - 1;
    this.#alarm = window.setTimeout(
      () => {
        ring();
        this.#freed();
      },
      Math.min(millis, longestTimer),
    );
  }
}
