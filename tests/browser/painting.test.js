// The fast ways of getting a picture on screen show what the plain ones would.

import assert from "node:assert/strict";
import { test } from "node:test";
import { settled, useBrowser } from "./support/browser.js";
import { button, holdWorkers, passFrames, releaseWorkers, stopClock, untilState, untilWorking } from "./support/page.js";

const site = useBrowser();

test("a slider's picture and headline are in the next frame, with no word from a worker", async () => {
  const page = await site.open("#figure=variance", { init: () => (Worker.prototype.postMessage = () => {}) });
  await page.locator('[name="noise"]').waitFor();
  const [before, after] = await page.locator(".app").evaluate(async (app) => {
    const shown = async () => {
      await new Promise(requestAnimationFrame);
      return {
        title: app.querySelector(".title").textContent,
        picture: app.querySelector(".plot:not(.waiting) canvas")?.toDataURL(),
      };
    };
    const before = await shown();
    const box = app.querySelector('[name="k"]');
    box.value = "5";
    box.dispatchEvent(new Event("change"));
    return [before, await shown()];
  });
  assert.ok(/\b5\b/.test(after.title) && after.title !== before.title);
  assert.ok(after.picture && after.picture !== before.picture);
});

for (const [scenario, deviceScaleFactor] of [
  ["lab=variance&figure=trial&k=3", 1],
  ["lab=nfl&figure=trial", 1.5],
  ["lab=stability&figure=replace", 2],
]) {
  test(`an animation that is patched frame by frame equals one painted whole: ${scenario}`, async () => {
    const page = await site.open(`#${scenario}&trials=1e10`, { deviceScaleFactor, viewport: { width: 700, height: 500 } });
    const canvas = page.locator(".plot:not(.waiting) canvas");
    for (let stop = 0; stop < 3; stop++) {
      await canvas.waitFor();
      await passFrames(page, 40);
      await button(page, "Pause").click();
      await untilState(page, "paused");
      const stray = await canvas.evaluate(async (canvas) => {
        const pixels = () => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
        const patched = pixels();
        canvas.getContext("2d").reset();
        dispatchEvent(new Event("resize"));
        await new Promise(requestAnimationFrame);
        // A clip may shade an edge a little differently, so only ink that is plainly there or not counts.
        return pixels().filter((value, index) => index % 4 === 3 && Math.abs(value - patched[index]) > 127).length;
      });
      assert.equal(stray, 0);
      await button(page, "Play").click();
    }
  });
}

test("the figures and numbers out of sight follow a slider too", async () => {
  const page = await site.open("#trials=64&k=3&n=5", { reducedMotion: "reduce" });
  const below = () => page.locator(".below").ariaSnapshot();
  await settled(page);
  await page.locator('.field:has([name="n"]) [type="range"]').press("ArrowRight");
  const { scenario } = await settled(page);
  const moved = await below();
  await page.goto("about:blank");
  await page.goto(`${site.server.url}#${scenario}`);
  await settled(page);
  assert.equal(moved, await below());
  assert.equal(await page.locator(".below .plot.waiting").count(), 0);
});

test("an embed whose head start comes late, behind another's slow jobs, still finishes", async () => {
  const slow = "learner=svr&problem=linear&dim=30&n=1000&trials=1e6";
  const embed = (id, scenario, style = "") =>
    `<kfold-lab id="${id}" figure="histograms" scenario="${scenario}" style="height: 340px; ${style}"></kfold-lab>`;
  const page = await site.host(embed("slow", slow) + embed("quick", "trials=2000", "display: none"), { init: holdWorkers });
  await untilWorking(page);
  await page.waitForFunction(() => window.heldJobs.length > 0);
  await page.locator("#quick").evaluate((lab) => (lab.style.display = ""));
  await page.locator("#quick canvas").waitFor();
  await releaseWorkers(page);
  assert.equal((await settled(page, "#quick")).trials, 2000);
});

test("a sweep that was never on screen prints with all its points", async () => {
  const page = await site.host(
    '<div style="height: 3000px"></div><kfold-lab figure="variance" scenario="trials=100&n=2"></kfold-lab>',
    { init: stopClock },
  );
  await page.locator("canvas").waitFor();
  const rows = await page.locator(".app").evaluate((app) => {
    dispatchEvent(new Event("beforeprint"));
    app.querySelector('[aria-label="Description and data"]').click();
    return app.querySelectorAll("dialog tbody tr:has(td + td)").length;
  });
  assert.equal(rows, 9);
});
