// What every lesson can do: be presented with two keys, keep a reader's place, be embedded and be printed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { steps } from "../../www/lesson/papers/steps.js";
import { accessFaults, setControl, useBrowser } from "./support/browser.js";
import { button } from "./support/page.js";

const site = useBrowser();
const still = { reducedMotion: "reduce" };
const answered = (page) => page.locator('.answer[data-state="done"]').waitFor();
const title = (page) => page.locator(".step-text h1").textContent();

/** What the room can see, or hear, of the step. */
async function seen(page) {
  const figure = await page.locator(".frame figure").getAttribute("data-figure");
  const spoilers = page.locator('.answer p, label.right, .frame .headline, .frame .lab > [role="status"], .explore');
  return [await title(page), figure, (await spoilers.filter({ visible: true }).count()) > 0];
}

test("two keys take a class through predict, run, reveal and next, and back, even after a rehearsal", async () => {
  const page = await site.open("#page=lesson&step=surprise", { ...still, viewport: { width: 1024, height: 768 } });
  await page.getByRole("radio").last().check();
  await button(page, "Run the experiment").click();
  await answered(page);
  await button(page, "Present").click();
  assert.equal(await page.locator("label.picked").count(), 0);
  await page.keyboard.press("a");

  const [surprise, covariance] = steps.slice(2);
  const beats = [
    [surprise.title, surprise.before.figure, false],
    [surprise.title, surprise.after.figure, false],
    [surprise.title, surprise.after.figure, true],
    [covariance.title, covariance.before.figure, false],
  ];
  assert.deepEqual(await seen(page), beats[0]);
  for (const [key, beat] of [
    ["PageDown", 1],
    ["ArrowRight", 2],
    ["PageDown", 3],
    ["PageUp", 2],
    ["ArrowLeft", 1],
    ["PageUp", 0],
  ]) {
    await page.keyboard.press(key);
    if (beat === 2) {
      await answered(page);
      assert.equal(await page.locator("label.picked:not(.right)").count(), 1);
      // The clicker's arrows must outlast a click on a slider.
      await page.locator('.frame input[type="range"]').first().click();
      await page.locator(".lesson:focus").waitFor();
    }
    assert.deepEqual(await seen(page), beats[beat]);
    assert.deepEqual(await page.locator(".lesson").boundingBox(), { x: 0, y: 0, width: 1024, height: 768 });
  }
  assert.deepEqual(await accessFaults(page), []);
  await page.keyboard.press("Escape");
  await button(page, "Run the experiment").waitFor();
  assert.deepEqual(await seen(page), beats[0]);
});

const blockStorage = () =>
  Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("sandboxed", "SecurityError");
    },
  });

for (const init of [undefined, blockStorage]) {
  test(`a reader keeps the place, prediction and sliders ${init ? "with no storage" : "through a reload"}`, async () => {
    const page = await site.open("#page=lesson&step=folds", { ...still, init, viewport: { width: 360, height: 740 } });
    await page.getByRole("radio").nth(1).check();
    await button(page, "Run the experiment").click();
    await page.locator('.frame .app[data-state="done"]').waitFor();
    await setControl(page, "k", 4);
    await button(page, "Reset the sliders").waitFor();
    await page.getByText("Open the whole lab").click();
    await page.waitForURL(/lab=variance.*&k=4&/);
    if (!init) await page.reload();
    await page.goto(`${site.server.url}#page=lesson`);
    await answered(page);
    assert.match(page.url(), /step=folds/);
    assert.equal(await page.locator("label.picked").innerText(), steps[1].choices[1]);

    await setControl(page, "pace", 0);
    await page.locator(".next-step").click();
    await page.locator(".frame .pace-text", { hasText: "Full speed" }).waitFor();
    await button(page, "Start again").click();
    assert.equal(await title(page), steps[0].title);
    assert.equal(await page.locator(".steps .done").count(), 0);
  });
}

test("one step can be embedded, and hands the clicker back once its answer is out", async () => {
  const lesson = await site.open("#page=lesson&step=folds", still);
  await button(lesson, "Embed this step").click();
  const snippet = await lesson.locator("dialog textarea").last().inputValue();
  const listen = '<script>heard = 0; addEventListener("keydown", () => heard++)</script>';
  const page = await site.host(listen + snippet.split("\n")[1], still);
  assert.equal(await title(page), steps[1].title);
  assert.ok(await page.locator(".steps").isHidden());
  await page.getByRole("radio").first().check();
  for (let press = 0; press < 3; press++) await page.keyboard.press("PageDown");
  await answered(page);
  assert.deepEqual([await title(page), await page.evaluate(() => window.heard)], [steps[1].title, 1]);
});

test("a lesson prints as a handout with every step's picture and no answer", async () => {
  const page = await site.open("#page=lesson", still);
  await button(page, "Run the experiment").click();
  await answered(page);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  assert.deepEqual(
    await page.locator(".handout .ask").allInnerTexts(),
    steps.map(({ question }) => question),
  );
  const widths = await page.locator(".handout canvas").evaluateAll((all) => all.map(({ width }) => width));
  assert.deepEqual(widths, Array(steps.length).fill(1400));
  assert.ok(await page.locator(".answer").isHidden());
});
