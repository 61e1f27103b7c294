// How the site's own page answers, at full speed and with its main thread slowed four times.

import { setTimeout as sleep } from "node:timers/promises";
import { settled } from "../../tests/browser/support/browser.js";
import { restingPage } from "../pages.js";
import { atLeast, atMost, median, millis, number, printTable, quantile } from "../report.js";
import { timeSliders } from "./sliders.js";

/** Each one's scenario, and the milliseconds from its first picture to the count. */
const ANIMATIONS = {
  "folds taking turns, while trials stream": ["seed=2&trials=1e9", 0],
  "No Free Lunch, as it opens": ["lab=nfl", 0],
  "No Free Lunch, later": ["lab=nfl&seed=2", 3000],
};

export async function feel(site) {
  const [plain, slowed] = [await measure(site, 1), await measure(site, 4)];
  const row = (label, key, show, target) => [
    label,
    show(plain[key]),
    key in slowed ? show(slowed[key]) : "–",
    ...target(plain[key]),
  ];
  printTable(
    ["", "Full speed", "Slowed 4×", "Target at full speed", "Verdict"],
    [
      row("Slider to new picture, 95th percentile", "slider", millis, (value) => atMost(value, 50, " ms")),
      row("Default ratio to ±1%", "ratio", millis, (value) => atMost(value, 400, " ms")),
      row("Default k sweep to ±2%", "sweep", millis, (value) => atMost(value, 2000, " ms")),
      row("Updates a second while streaming", "updates", number, (value) => atLeast(value, 10, "")),
      row("Tasks over 50 ms while streaming or dragging", "longTasks", number, (value) => atMost(value, 0, "")),
      row(
        "Longest of them",
        "longest",
        (value) => (value > 0 ? millis(value) : "–"),
        () => ["", ""],
      ),
      ...Object.keys(ANIMATIONS).map((name) => row(`Frames a second: ${name}`, name, number, (value) => atLeast(value, 60, ""))),
      row(
        "Share of one core when done",
        "idle",
        (value) => `${number(value)}%`,
        (value) => atMost(value, 1, "%"),
      ),
    ],
  );
  printTable(
    ["Frames a second, slowed 4×", "Measured", "Target", "Verdict"],
    Object.keys(ANIMATIONS).map((name) => [name, number(slowed[name]), ...atLeast(slowed[name], 30, "")]),
  );
}

async function measure(site, slowdown) {
  const { page } = await restingPage(site, { slowdown });
  await page.evaluate(() => window.probe.longTasks.splice(0));
  const precision = [];
  for (const seed of [2, 3, 4]) precision.push(await page.evaluate(timePrecision, seed));
  const figures = {
    ratio: median(precision.map(({ ratio }) => ratio ?? Infinity)),
    sweep: median(precision.map(({ sweep }) => sweep ?? Infinity)),
    slider: quantile(
      (await page.evaluate(timeSliders, ["seed=1", 60])).map((time) => time ?? Infinity),
      0.95,
    ),
  };
  await page.evaluate(drag);
  figures.updates = (await page.evaluate(watch, ["trials=1e9", 0])).updates;
  const longTasks = await page.evaluate(() => window.probe.longTasks);
  Object.assign(figures, { longTasks: longTasks.length, longest: Math.max(0, ...longTasks) });
  for (const [name, timing] of Object.entries(ANIMATIONS)) figures[name] = (await page.evaluate(watch, timing)).frames;
  // The slowing is itself a busy loop, so only the plain page can be seen to rest.
  if (slowdown === 1) figures.idle = await idleShare(site, page);
  await page.close();
  return figures;
}

async function timePrecision(seed) {
  const { probe } = window;
  const tight = ({ estimates: { ratio } }, share) => ratio?.se > 0 && 1.96 * ratio.se <= share * ratio.value;
  const start = probe.open(`seed=${seed}&sweep=k`);
  const [ratio, sweep] = await Promise.all([
    probe.until(start, () => tight(probe.lab().result, 0.01), 6000),
    probe.until(start, () => probe.lab().result.points.every((point) => tight(point, 0.02)), 6000),
  ]);
  return { ratio, sweep };
}

/** The noise slider moves in every frame. */
async function drag() {
  const range = window.probe.find('.field:has([name="noise"]) [type="range"]');
  for (let frame = 0; frame < 80; frame++) {
    range.stepUp(frame % 40 < 20 ? 1 : -1);
    range.dispatchEvent(new Event("input", { bubbles: true }));
    await window.probe.frame();
  }
}

/** Frames and progress events a second, over two seconds of a scenario's animation. */
async function watch([scenario, wait]) {
  const { probe } = window;
  const opened = probe.open(scenario);
  await probe.until(opened, () => probe.pictured(opened));
  await new Promise((resolve) => setTimeout(resolve, wait));
  let [frames, updates] = [0, 0];
  const count = () => updates++;
  probe.lab().addEventListener("progress", count);
  const start = await new Promise(requestAnimationFrame);
  let now = start;
  for (; now - start < 2000; frames++) now = await new Promise(requestAnimationFrame);
  probe.lab().removeEventListener("progress", count);
  return { frames: Math.round((1000 * frames) / (now - start)), updates: (1000 * updates) / (now - start) };
}

/** The processor time of the page's processes, workers included, once the run and its animation are over. */
async function idleShare(site, page) {
  await page.evaluate(() => window.probe.open("trials=1000"));
  await settled(page);
  await page.waitForFunction(() =>
    [...window.probe.find(".stage").querySelectorAll("canvas")].every(({ drawnAt }) => performance.now() - drawnAt > 1500),
  );
  const devtools = await site.browser.newBrowserCDPSession();
  const used = async () => {
    const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
    return processInfo.filter(({ type }) => type === "renderer").reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  // The median passes over the browser's one collection of garbage after a page falls idle.
  const shares = [];
  while (shares.length < 5) {
    const before = await used();
    await sleep(2000);
    shares.push(Math.round((1000 * ((await used()) - before)) / 2) / 10);
  }
  return median(shares);
}
