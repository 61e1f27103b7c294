// `tools/dev soak [minutes]`: a lecture's worth of random use, killed workers and a very long run.

import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { setControl, settled } from "../tests/browser/support/browser.js";
import { installProbe, openSite, restingPage, within } from "./pages.js";
import { median, number, printTable } from "./report.js";

const minutes = Number(process.argv[2] ?? 20);
if (!(minutes >= 1 && minutes <= 120)) {
  console.error("The soak takes from 1 to 120 minutes.");
  process.exit(2);
}
const ACTIONS_A_ROUND = 40;
/** Memory is flat if the last third's median is within this factor of the middle third's. */
const FLAT = 1.15;

let state = 1;
/** Park and Miller's generator, so that every soak makes the same choices. */
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
const pick = (items) => items[Math.floor(random() * items.length)];

/** Runs in the page: lists its workers, and has every thread remember its wasm memory. */
function watchThreads() {
  function keepMemory() {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...args) => {
      const made = await instantiate(...args);
      self.wasmMemory = (made.instance ?? made).exports.memory;
      return made;
    };
  }
  keepMemory();
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => createObjectURL(new Blob([`(${keepMemory})();`, blob], { type: blob.type }));
  window.workers = new Set();
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      window.workers.add(this);
    }
    terminate() {
      window.workers.delete(this);
      super.terminate();
    }
  };
}

/** Runs in the page: one thing that a user might do, chosen by three random numbers. */
function act([kind, which, where]) {
  const choose = (selector) => {
    const found = [...window.probe.lab().shadowRoot.querySelectorAll(selector)];
    return found[Math.floor(which * found.length)];
  };
  const control = kind < 0.6 ? choose('.fields [type="range"]') : kind < 0.8 ? choose(".controls select[name]") : undefined;
  if (!control)
    return choose(
      kind < 0.93 ? ".top nav a" : ".top nav a, .presets .chip, .transport .buttons button, .question button",
    ).click();
  if (control.options) control.selectedIndex = Math.floor(where * control.options.length);
  else control.value = Number(control.min) + where * (control.max - control.min);
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

/** The pixels and the summary of each still figure on the first screen. */
const stills = (page) =>
  page.locator('.stage > :not([data-figure="trial"]) canvas').evaluateAll((canvases) => ({
    pixels: canvases.map((canvas) => canvas.toDataURL()),
    summaries: canvases.map((canvas) => canvas.ariaLabel),
  }));

/** Interrupts whatever is running with a small scenario, which must end just as it does on a fresh page. */
async function showsStale(site, page) {
  const scenario = pick(["learner=ridge", "learner=knn", "learner=majority", "learner=erm"]);
  await page.evaluate((text) => window.probe.open(text), `${scenario}&trials=2000`);
  for (const n of [7, 31, pick([5, 10, 20])]) {
    await setControl(page, "n", n);
    await sleep(40 * random());
  }
  const result = await settled(page);
  const shown = await stills(page);
  // Axes remember their last range, so the pixels are compared with a redraw of this same page.
  await page.evaluate(() => {
    const start = performance.now();
    dispatchEvent(new Event("resize"));
    const canvases = [...window.probe.find(".stage").querySelectorAll("canvas")];
    return window.probe.until(start, () => canvases.every(({ drawnAt }) => drawnAt >= start));
  });
  const redrawn = await stills(page);
  const { page: fresh } = await site.newPage();
  await fresh.goto(`${site.server.url}#${result.scenario}`);
  const same = isDeepStrictEqual(
    [result, shown.summaries, shown.pixels],
    [await settled(fresh), (await stills(fresh)).summaries, redrawn.pixels],
  );
  await fresh.close();
  return !same && result.scenario;
}

async function memory(page, devtools) {
  await devtools.send("HeapProfiler.collectGarbage");
  const wasm = () => (self.wasmMemory?.buffer.byteLength ?? 0) / 1e6;
  const workers = await Promise.all(page.workers().map((worker) => worker.evaluate(wasm).catch(() => 0)));
  const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
  return {
    "JavaScript heap, MB": (await devtools.send("Runtime.getHeapUsage")).usedSize / 1e6,
    "Main thread's wasm, MB": await page.evaluate(wasm),
    "Workers' wasm, MB": workers.reduce((sum, size) => sum + size, 0),
    "DOM nodes": nodes,
    "Event listeners": jsEventListeners,
  };
}

async function randomUse(site) {
  const { page, devtools } = await restingPage(site, { init: `(${installProbe})(); (${watchThreads})();` });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  const [samples, stale] = [[], []];
  for (const end = Date.now() + minutes * 60_000; Date.now() < end || samples.length < 3;) {
    for (let action = 0; action < ACTIONS_A_ROUND; action++) {
      await page.evaluate(act, [random(), random(), random()]);
      await sleep(400 * random() ** 2);
      const text = await page.evaluate(() => window.probe.find(".content").innerText);
      if (/NaN|simulation stopped|did not finish/.test(text)) faults.push(`bad text at ${page.url().split("#")[1]}`);
    }
    stale.push(await showsStale(site, page));
    samples.push(await memory(page, devtools));
  }
  await page.close();
  for (const line of new Set([...faults, ...stale.filter(Boolean)])) console.error(line);
  const third = (key, index) =>
    median(samples.filter((_, i) => Math.floor((3 * i) / samples.length) === index).map((sample) => sample[key]));
  return [
    [`Errors in ${samples.length * ACTIONS_A_ROUND} actions over ${minutes} min`, faults.length, faults.length === 0],
    [`Stale pictures or numbers in ${stale.length} checks`, stale.filter(Boolean).length, !stale.some(Boolean)],
    ...Object.keys(samples[0]).map((key) => [
      `${key}, by thirds`,
      [0, 1, 2].map((index) => number(third(key, index))).join(", "),
      third(key, 2) <= FLAT * third(key, 1),
    ]),
  ];
}

async function killedWorkers(page) {
  const { kills, same } = await page.evaluate(
    async (choices) => {
      const scenario = "trials=1500000";
      const calm = await KfoldLab.run(scenario, { workers: 2 });
      let [kills, finished] = [0, false];
      const run = KfoldLab.run(scenario, { workers: 2 }).finally(() => (finished = true));
      for (const choice of choices) {
        await new Promise((resolve) => setTimeout(resolve, 50 + 300 * choice));
        while (!finished && window.workers.size < 2) await new Promise((resolve) => setTimeout(resolve, 20));
        if (finished) break;
        for (const worker of [...window.workers].slice(0, choice < 0.5 ? 1 : 2)) {
          worker.terminate();
          kills++;
        }
      }
      return { kills, same: JSON.stringify(await run) === JSON.stringify(calm) };
    },
    Array.from({ length: 6 }, random),
  );
  return [[`Digits after ${kills} workers were killed`, same ? "the same" : "changed", same && kills > 0]];
}

async function longRun(page) {
  const { trials, estimates } = await page.evaluate(() => KfoldLab.run("lab=nfl&n=16&k=1&trials=1e9"));
  const { value, se } = estimates.mse_a;
  const off = Math.abs(value - 1 / 16) / se;
  return [
    [
      `A's error after ${number(trials)} trials`,
      `${value.toFixed(7)}, ${off.toFixed(1)} standard errors from 1/16`,
      trials === 1e9 && off <= 4.5,
    ],
  ];
}

/** Prints checks as soon as they are known, so that a later hang does not lose them. */
function report(rows) {
  printTable(
    ["Check", "Measured", "Verdict"],
    rows.map(([what, measured, met]) => [what, measured, met ? "met" : "**missed**"]),
  );
  if (!rows.every(([, , met]) => met)) process.exitCode = 1;
}

async function soak(site) {
  report(await randomUse(site));
  const { page } = await site.newPage({ init: watchThreads });
  await page.goto(site.blank);
  report([...(await killedWorkers(page)), ...(await longRun(page))]);
}

const site = await openSite();
try {
  const outcome = await within(60 * (minutes + 10), soak(site));
  if (outcome === Infinity) throw new Error("The soak overran by ten minutes, so the page has probably hung");
} finally {
  await site.close();
}
