// The element and the iframe on other people's pages.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setControl, settled, useBrowser } from "./support/browser.js";
import { labNames, overflow, passFrames, resultOf, spy, stopClock, untilQuiet, untilTrials, value } from "./support/page.js";
import { root } from "./support/server.js";

const site = useBrowser();
const embed = (attributes = "", scenario = "trials=300") =>
  `<kfold-lab scenario="${scenario}" figure="histograms" ${attributes}></kfold-lab>`;
const names = (page) => page.locator(".field [name]").evaluateAll((inputs) => inputs.map(({ name }) => name));
const theme = (page) => page.locator(".app").getAttribute("data-theme");

test("in a narrow or a low frame the plot keeps its room, and a slider its track", async () => {
  const page = await site.open("#lab=nfl&figure=trial&trials=20", { reducedMotion: "reduce" });
  for (const [width, height] of [
    [375, 500],
    [750, 340],
    [700, 420],
    [375, 225],
  ]) {
    await page.setViewportSize({ width, height });
    const [plot, slider] = await Promise.all(
      [".plot", '.builder [type="range"]'].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(plot.height >= 220 && slider.width >= 100, JSON.stringify({ width, height, plot, slider }));
    assert.deepEqual(await overflow(page), { x: 0, y: 0 });
  }
});

test("shows one figure and the chosen controls, and follows its attributes", async () => {
  const page = await site.host(embed('controls="noise, k"'));
  await settled(page);
  assert.deepEqual(await names(page), ["noise", "k"]);
  assert.equal(await page.locator("canvas").count(), 1);
  const set = (name, text) => page.locator("kfold-lab").evaluate((lab, pair) => lab.setAttribute(...pair), [name, text]);
  await set("scenario", "learner=knn&trials=40");
  assert.equal(value(await settled(page), "learner"), "knn");
  await set("controls", "");
  assert.deepEqual(await names(page), []);
  await set("figure", "histogram");
  assert.match(await page.locator(".notice").textContent(), /histograms/);
  await set("figure", "histograms");
  assert.equal(await page.locator(".notice").count(), 0);
});

test("fires progress with rising counts, then done", async () => {
  const page = await site.host(`${embed("", "trials=40000")}<script>
    log = [];
    for (const type of ["progress", "done"]) {
      document.querySelector("kfold-lab").addEventListener(type, ({ target }) => log.push([type, target.result.trials]));
    }</script>`);
  await settled(page);
  const log = await page.evaluate(() => window.log);
  assert.deepEqual(log.pop(), ["done", 40000]);
  assert.ok(log.length >= 1);
  log.forEach(([type, trials], index) => assert.ok(type === "progress" && trials >= (log[index - 1]?.[1] ?? 1)));
});

test("every figure fits a 700 by 500 frame with no scrollbars", async () => {
  const page = await site.open(
    site.server.add("frame.html", '<iframe width="700" height="500" src="index.html#figure=none"></iframe>'),
  );
  const frame = page.frames()[1];
  const open = (link) => frame.evaluate((link) => (location.hash = link), link);
  for (const lab of await labNames(frame)) {
    await frame.locator(".app").waitFor();
    await open(`lab=${lab}&trials=20&figure=none`);
    await frame.waitForFunction((lab) => document.querySelector("kfold-lab").result.scenario.startsWith(`lab=${lab}`), lab);
    const figures = (await frame.locator(".notice.error p").textContent()).match(/one of (.*)\./)[1].split(", ");
    for (const figure of figures) {
      await open(`lab=${lab}&trials=20&figure=${figure}`);
      await frame.locator(`[data-figure="${figure}"] .plot:not(.waiting)`).waitFor();
      assert.deepEqual(await overflow(frame), { x: 0, y: 0 });
      const [title, canvas, transport] = await frame
        .locator(".app")
        .evaluate((app) =>
          [".title", "canvas", ".transport"].map((selector) => app.querySelector(selector).getBoundingClientRect().toJSON()),
        );
      assert.ok(title.top >= 0 && transport.bottom <= 500);
      assert.ok(canvas.height >= 200, `${lab} ${figure} is ${canvas.height} px tall`);
    }
  }
});

test("does nothing while hidden, and runs when shown", async () => {
  const page = await site.host(`<details>${embed()}</details>`, { init: spy });
  await untilTrials(page, 0);
  await untilQuiet(page);
  assert.deepEqual(await page.evaluate(() => [window.spy.messages, window.spy.workers.size]), [0, 0]);
  assert.equal((await resultOf(page)).trials, 0);
  await page.locator("body > details").evaluate((details) => (details.open = true));
  assert.equal((await settled(page)).trials, 300);
  assert.ok(await page.locator("canvas").evaluate((canvas) => canvas.width === canvas.clientWidth && canvas.width > 600));
});

test("rests in a hidden tab, and goes on afterwards", async () => {
  const page = await site.host(embed("", "trials=1e9"), { init: spy });
  const setHidden = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await untilTrials(page, 100);
  await page.evaluate(setHidden, true);
  await untilQuiet(page);
  const { trials } = await resultOf(page);
  await page.evaluate(setHidden, false);
  await untilTrials(page, trials + 1);
});

test("on a slide scaled to 0.6 or 1.5 the pointer reads the same values", async () => {
  const readings = [];
  for (const scale of [1, 0.6, 1.5]) {
    const page = await site.host(`<div style="width: 700px; transform: scale(${scale}); transform-origin: 0 0">${embed()}</div>`);
    await settled(page);
    const { x, y, width, height } = await page.locator("canvas").boundingBox();
    await page.mouse.move(x + 0.47 * width, y + 0.6 * height);
    readings.push(await page.locator(".tip:visible").textContent());
    assert.ok((await page.locator("canvas").evaluate((canvas) => canvas.width)) >= Math.floor(width) - 1);
  }
  assert.deepEqual(readings, Array(3).fill(readings[0]));
});

for (const [kind, slide] of [
  ["element", embed('controls="k"')],
  ["frame", '<iframe width="700" height="500" src="index.html#trials=300&figure=histograms&controls=k"></iframe>'],
]) {
  test(`in reveal.js, arrows move the ${kind}'s slider and a clicker moves the deck`, async () => {
    const reveal = (file) => readFileSync(join(root, "node_modules/reveal.js/dist", file), "utf8");
    site.server.add("reveal.js", reveal("reveal.js"));
    const page = await site.host(`<style>${reveal("reveal.css")}</style>
      <div class="reveal"><div class="slides"><section>${slide}</section><section>Next</section></div></div>
      <script src="reveal.js"></script><script>Reveal.initialize()</script>`);
    const holder = page.frames().at(-1);
    await settled(holder);
    await holder.locator('.field [type="range"]').press("ArrowRight");
    const k = value(await resultOf(holder), "k");
    assert.ok(k > 10);
    assert.equal(await page.evaluate(() => window.Reveal.getIndices().h), 0);
    await page.keyboard.press("PageDown");
    await page.waitForFunction(() => window.Reveal.getIndices().h === 1);
    assert.equal(value(await resultOf(holder), "k"), k);
  });
}

test("ten embeds share one module and one pool, wait their turn, and leave nothing behind", async () => {
  const spaced = `<div style="margin-bottom: 900px">${embed()}</div>`;
  const page = await site.host(`${spaced.repeat(10)}<script src="kfold-lab.js"></script>`, { init: spy });
  const address = page.url();
  const counts = () => page.locator("kfold-lab").evaluateAll((labs) => labs.map((lab) => lab.result.trials));
  await settled(page);
  await setControl(page, "k", 5);
  await settled(page);
  assert.deepEqual(await counts(), [300, ...Array(9).fill(0)]);
  await page.locator("kfold-lab").last().scrollIntoViewIfNeeded();
  await settled(page, "div:last-of-type > kfold-lab");
  assert.deepEqual(await counts(), [300, ...Array(8).fill(0), 300]);
  assert.ok(await page.evaluate(() => window.spy.compiles === 1 && window.spy.workers.size <= navigator.hardwareConcurrency));
  assert.equal(page.url(), address);

  await page.evaluate(() => {
    window.kept = [...document.querySelectorAll("kfold-lab")].map((lab) => (lab.remove(), new WeakRef(lab)));
  });
  await page.waitForFunction(() => window.spy.workers.size === 0, null, { polling: 100 });
  await untilQuiet(page);
  assert.equal(await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length), 0);
});

test("a removed element can be collected, and one put back keeps its scenario", async () => {
  const page = await site.host(embed());
  await untilTrials(page, 300);
  await page.evaluate(async () => {
    const lab = document.querySelector("kfold-lab");
    const k = lab.shadowRoot.querySelector('[name="k"]');
    k.value = 4;
    k.dispatchEvent(new Event("change"));
    lab.remove();
    await new Promise(setTimeout);
    document.body.append(lab);
    window.kept = new WeakRef(lab);
  });
  await untilTrials(page, 300);
  assert.equal(await page.evaluate(() => /&k=4&/.test(window.kept.deref().result.scenario)), true);
  await page.evaluate(() => window.kept.deref().remove());
  const collected = () => page.requestGC().then(() => page.evaluate(() => window.kept.deref() === undefined));
  for (let attempt = 0; !(await collected()); attempt++) {
    assert.ok(attempt < 120, "the element is still held");
    await passFrames(page, 30);
  }
});

test("a host's styles do not reach in", async () => {
  const loud = `<style>html { font-size: 40px } * { font: italic 30px/3 cursive !important; letter-spacing: 4px;
    text-transform: uppercase; text-align: right; --accent: red } button, canvas, p { display: none }</style>`;
  const shots = [];
  for (const style of ["", loud]) {
    const page = await site.host(style + embed());
    await settled(page);
    shots.push(await page.locator(".app").screenshot());
  }
  assert.ok(shots[0].equals(shots[1]));
});

test("takes its theme from the host page unless it is told one", async () => {
  const page = await site.host(`<style>.night { background: #111; color: oklch(0.95 0 0) }</style>${embed()}`, {
    colorScheme: "dark",
  });
  assert.equal(await theme(page), "light");
  await page.evaluate(() => document.body.classList.add("night"));
  assert.equal(await theme(page), "dark");
  await page.locator("kfold-lab").evaluate((lab) => lab.setAttribute("theme", "light"));
  assert.equal(await theme(page), "light");
});

test("prints a figure that was never on screen", async () => {
  const page = await site.host(`<div style="height: 3000px"></div>${embed('theme="dark"')}`, { init: stopClock });
  await untilTrials(page, 0);
  const pdf = await page.pdf();
  assert.ok((await resultOf(page)).trials > 0);
  assert.match(await page.locator(".title").textContent(), /\d/);
  assert.ok(
    await page.locator("canvas").evaluate((c) => c.getContext("2d").getImageData(0, 0, c.width, c.height).data.some(Boolean)),
  );
  assert.ok(pdf.length > 10_000);
});
