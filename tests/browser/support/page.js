// Looking at a lab on a page.

export const value = (result, key) => new URLSearchParams(result.scenario).get(key);
export const resultOf = (page) =>
  page
    .locator("kfold-lab")
    .first()
    .evaluate((lab) => lab.result);
export const button = (page, name) => page.getByRole("button", { name, exact: true }).first();
export const untilState = (page, state) => page.locator(`.app[data-state="${state}"]`).first().waitFor({ state: "attached" });

/** Waits until the element's Result has at least this many trials. */
export const untilTrials = (page, trials) =>
  page.waitForFunction((trials) => document.querySelector("kfold-lab").result?.trials >= trials, trials);

/** Each figure's bitmap, by name. */
export const pictures = (page, selector = ".stage") =>
  page
    .locator(`${selector} figure`)
    .evaluateAll((figures) => Object.fromEntries(figures.map((f) => [f.dataset.figure, f.querySelector("canvas").toDataURL()])));

/** The name of every lab in the site's menus. */
export async function labNames(page) {
  await page.locator("nav").waitFor({ state: "attached" });
  return page.locator('nav a[href^="#lab="]').evaluateAll((links) => links.map(({ hash }) => hash.slice("#lab=".length)));
}

/** The headline as it now reads. */
export const headline = (page) => page.locator(".headline .title").first().textContent();

/** Waits until the page shows that its first trial is taking a while. */
export const untilWorking = (page) => page.locator(".progress.waiting").first().waitFor({ state: "attached" });

export const overflow = (page) =>
  page.evaluate(() => {
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
    return { x: scrollWidth - clientWidth, y: scrollHeight - clientHeight };
  });

/** An init script that counts, in `window.spy`, what the page costs. */
export function spy() {
  const counts = (window.spy = { workers: new Set(), started: 0, messages: 0, compiles: 0, frames: 0 });
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      counts.workers.add(this);
      this.unanswered = 0;
      this.addEventListener("message", () => this.unanswered--);
    }
    postMessage(...args) {
      // A worker's first message is the module.
      counts.started += args[0] instanceof WebAssembly.Module;
      counts.messages++;
      if (!args[0].quiet) this.unanswered++;
      super.postMessage(...args);
    }
    terminate() {
      counts.workers.delete(this);
      super.terminate();
    }
  };
  const { compileStreaming } = WebAssembly;
  WebAssembly.compileStreaming = (source) => (counts.compiles++, compileStreaming(source));
  const request = (counts.nextFrame = requestAnimationFrame.bind(window));
  window.requestAnimationFrame = (callback) => (counts.frames++, request(callback));
}

/** Lets the browser draw this many frames. */
export const passFrames = (page, count) =>
  page.evaluate(async (count) => {
    while (count-- > 0) await new Promise(window.spy?.nextFrame ?? requestAnimationFrame);
  }, count);

/** Waits until every job is answered, and the page has let some frames pass without a new job or a frame of its own. Needs `spy`. */
export async function untilQuiet(page) {
  const activity = () => page.evaluate(() => window.spy.messages + window.spy.frames);
  for (let attempt = 0; attempt < 200; attempt++) {
    await page.waitForFunction(() => [...window.spy.workers].every((worker) => worker.unanswered === 0), null, { polling: 20 });
    const before = await activity();
    await passFrames(page, 20);
    if ((await activity()) === before) return;
  }
  throw new Error("the page never went quiet");
}

/** An init script that keeps jobs from the workers, so that a passing state lasts on any machine. Put it before `spy`. */
export function holdWorkers() {
  const post = Worker.prototype.postMessage;
  window.heldJobs = [];
  Worker.prototype.postMessage = function (message) {
    const send = () => post.call(this, message);
    if (message.call && window.heldJobs) window.heldJobs.push(send);
    else send();
  };
}

/** Needs `holdWorkers`. */
export const releaseWorkers = (page) =>
  page.evaluate(() => {
    window.heldJobs.forEach((send) => send());
    window.heldJobs = undefined;
  });

/** Needs `holdWorkers`. */
export const holdWorkersAgain = (page) => page.evaluate(() => (window.heldJobs = []));

/** An init script under which no budget of time ever runs out. */
export const stopClock = () => (performance.now = () => 0);

/** Which of a lesson's choices is marked as the measured one, from 0. */
export const rightChoice = (page) =>
  page.locator(".question label").evaluateAll((all) => all.findIndex((label) => label.matches(".right")));
