// Opening the built site in Chromium, and timing runs in it.

import { setTimeout as sleep } from "node:timers/promises";
import { launch, settled } from "../tests/browser/support/browser.js";
import { serve } from "../tests/browser/support/server.js";

export async function openSite() {
  const [browser, server] = await Promise.all([launch(), serve({ gzip: true })]);
  return {
    browser,
    server,
    /** A page with only the script on it. */
    blank: server.add("blank.html", '<!doctype html><script src="kfold-lab.js"></script>'),
    /** A page in a context of its own, so with a cold cache. `slowdown` applies to its main thread. */
    async newPage({ slowdown = 1, init } = {}) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
      page.setDefaultTimeout(60_000);
      page.on("pageerror", (error) => console.error(error.stack));
      if (init) await page.addInitScript(init);
      const devtools = await page.context().newCDPSession(page);
      if (slowdown > 1) await devtools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
      return { page, devtools };
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** The site's page with its workers started and nothing left to run. */
export async function restingPage(site, options) {
  const opened = await site.newPage({ init: installProbe, ...options });
  await opened.page.goto(`${site.server.url}#trials=1000`);
  await settled(opened.page);
  return opened;
}

/** Runs in the page: milliseconds for a whole run. */
export async function timeRun([scenario, workers]) {
  const start = performance.now();
  await KfoldLab.run(scenario, { workers });
  return performance.now() - start;
}

/** Trials a second, from the first run that lasts most of `seconds`. `time` gives the milliseconds for so many trials. */
export async function rateOver(seconds, time, trials = 2) {
  for (;;) {
    const rate = (1000 * trials) / (await time(trials));
    if (trials >= 0.6 * seconds * rate) return rate;
    trials = Math.ceil(Math.min(seconds * rate, 200 * trials));
  }
}

/** What `work` gives, or Infinity after so many seconds. */
export const within = (seconds, work) => Promise.race([work, sleep(1000 * seconds, Infinity, { ref: false })]);

/** Every learner that the page offers. */
export async function learnerNames(site) {
  const { page } = await site.newPage();
  await page.goto(site.server.url);
  await page.locator('select[name="learner"]').waitFor();
  const names = await page.locator('select[name="learner"] option').evaluateAll((options) => options.map(({ value }) => value));
  await page.close();
  return names;
}

/** Runs in the page before anything else, and adds `probe`. */
export function installProbe() {
  const lab = () => document.querySelector("kfold-lab");
  const probe = (window.probe = { longTasks: [], lab, find: (selector) => lab()?.shadowRoot?.querySelector(selector) });
  new PerformanceObserver((list) => probe.longTasks.push(...list.getEntries().map(({ duration }) => duration))).observe({
    type: "longtask",
  });

  // Each draw takes the canvas's context afresh.
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (...args) {
    this.drawnAt = performance.now();
    return getContext.apply(this, args);
  };

  /** Resolves once the next frame's callbacks, layout and paint are over. */
  probe.frame = () =>
    new Promise((resolve) => requestAnimationFrame(() => scheduler.postTask(resolve, { priority: "user-blocking" })));

  /** Milliseconds from `start` to the first frame after which `test` holds; null if that takes too long. */
  probe.until = async (start, test, limit = 20_000) => {
    do await probe.frame();
    while (!test() && performance.now() - start < limit);
    return test() ? performance.now() - start : null;
  };

  /** Whether the lead figure has been drawn since `start`, and the scenario has results. */
  probe.pictured = (start) =>
    probe.find(".stage > :first-child .plot:not(.waiting) canvas")?.drawnAt > start && lab().result.trials > 0;

  /** Opens a scenario as a link on the page does, and gives the time at which it did. */
  probe.open = (scenario) => {
    const link = Object.assign(document.createElement("a"), { href: `#${scenario}` });
    probe.find(".app").append(link);
    const start = performance.now();
    link.click();
    link.remove();
    return start;
  };
}
