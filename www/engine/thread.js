// Somewhere to call the engine's exports: a Web Worker or, where those are forbidden, the main thread.

import { glue } from "kfold:wasm";
import { readWorkbook } from "./read-workbook.js";

/**
 * @typedef {{ call: string, args: unknown[], quiet?: boolean }} Request
 * @typedef {{ value?: unknown, millis?: number, error?: string }} Answer
 * @typedef {{ post(request: Request): void, stop(): void }} Thread
 * @typedef {{ answer(answer: Answer): void, died(): void }} Listener
 * @typedef {import("./load.js").Loaded} Loaded
 */

/** Runs in workers too, from its source text. @param {any} engine @param {Request} request @returns {Answer} */
function answer(engine, { call, args }) {
  try {
    const started = performance.now();
    return { value: engine[call](...args), millis: performance.now() - started };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

/** A worker's whole program. @param {import("./types.js").Glue} engine @param {typeof answer} answer */
function serve(engine, answer) {
  /** @type {Promise<unknown> | undefined} */
  let ready;
  onmessage = async ({ data }) => {
    if (!ready) return (ready = engine({ module_or_path: data }).then(() => postMessage("ready")));
    await ready;
    const reply = answer(engine, data);
    if (!data.quiet) postMessage(reply);
  };
}

/** @type {string | undefined} */
let workerUrl;
/** @type {"untried" | "allowed" | "blocked"} */
let workers = "untried";

export const workersBlocked = () => workers === "blocked";

/** Requests are answered in order, and nothing is heard after `stop`. @param {Loaded} loaded @param {Listener} listener */
export function startThread(loaded, listener) {
  if (!workersBlocked()) {
    try {
      return startWorker(loaded, listener);
    } catch {
      workers = "blocked";
    }
  }
  return startSlices(loaded, listener);
}

/** @param {Loaded} loaded @param {Listener} listener @returns {Thread} */
function startWorker({ module }, listener) {
  workerUrl ??= URL.createObjectURL(
    new Blob([`(${serve})(Object.assign((${glue})(), { readWorkbook: ${readWorkbook} }), ${answer})`], {
      type: "text/javascript",
    }),
  );
  const worker = new Worker(workerUrl);
  worker.onmessage = ({ data }) => (data === "ready" ? (workers = "allowed") : listener.answer(data));
  // WebKit refuses a forbidden worker at once; the other browsers report it here.
  worker.onerror = (event) => {
    event.preventDefault();
    if (workers === "untried") workers = "blocked";
    listener.died();
  };
  worker.postMessage(module);
  return {
    post: (request) => worker.postMessage(request),
    stop() {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
    },
  };
}

/** @param {Loaded} loaded @param {Listener} listener @returns {Thread} */
function startSlices({ engine }, listener) {
  // Each message is a task of its own, with none of the delay that timers add.
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => {
    const reply = answer({ ...engine, readWorkbook }, data);
    if (!data.quiet) listener.answer(reply);
  };
  return {
    post: (request) => port2.postMessage(request),
    stop() {
      port1.onmessage = null;
      port1.close();
    },
  };
}

/**
 * Calls one export on a thread of its own, for work that would freeze the page.
 * @param {Loaded} loaded @param {string} call @param {unknown[]} args @returns {Promise<unknown>}
 */
export function callAside(loaded, call, ...args) {
  return new Promise((resolve, reject) => {
    const thread = startThread(loaded, {
      answer({ value, error }) {
        thread.stop();
        if (error === undefined) resolve(value);
        else reject(new Error(error));
      },
      died() {
        thread.stop();
        if (workersBlocked()) resolve(callAside(loaded, call, ...args));
        else reject(new Error("The browser stopped the work, perhaps for lack of memory."));
      },
    });
    thread.post({ call, args });
  });
}
