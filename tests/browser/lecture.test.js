// What every lesson can do: be presented with two keys, keep a reader's place, be embedded and be printed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { lessons } from "../../www/lesson/lessons.js";
import { accessFaults, setControl, useBrowser } from "./support/browser.js";
import { button } from "./support/page.js";

const site = useBrowser();
const [, { steps }] = lessons;
const still = { reducedMotion: "reduce" };
const answered = (page) => page.locator('.answer[data-state="done"]').waitFor();
const title = (page) => page.locator(".step-text h1").textContent();

/** What the room can see, or hear, of the step. */
async function seen(page) {
  const figure = await page.locator(".frame figure").getAttribute("data-figure");
  const spoilers = page.locator('.answer p, label.right, .frame .headline, .frame .lab > [role="status"], .frame .finding, .try');
  return [await title(page), figure, (await spoilers.filter({ visible: true }).count()) > 0];
}

test("two keys take a class through predict, run, reveal and next, and back, even after a rehearsal", async () => {
  const page = await site.open("#page=lesson&step=surprise", { ...still, viewport: { width: 1024, height: 768 } });
  await page.getByRole("radio").last().check();
  await button(page, "Run the experiment").click();
  await answered(page);
  await button(page, "Present").click();
  assert.equal(await page.locator("label.picked").count(), 0);
  await page.keyboard.press("1");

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

test("a reload and Esc keep the class's votes and sliders, and never show a rehearsal", async () => {
  const page = await site.open("#page=lesson&step=surprise", still);
  const vote = () => page.locator("label.picked span").allInnerTexts();
  const step = steps[2];
  await page.getByRole("radio").last().check();
  await button(page, "Run the experiment").click();
  await button(page, "Present").click();
  await page.keyboard.press("1");
  await setControl(page, "k", 4);
  await button(page, "Reset the sliders").waitFor();
  for (const [act, presenting] of [
    [() => page.reload(), 1],
    [() => page.keyboard.press("Escape"), 0],
    [() => page.reload(), 0],
    [
      () =>
        button(page, "Present")
          .click()
          .then(() => button(page, "Keep the votes and answers").click()),
      1,
    ],
  ]) {
    await act();
    assert.deepEqual(await seen(page), [step.title, step.before.figure, false]);
    assert.deepEqual([await vote(), await page.locator(".lecture").count()], [[step.choices[0]], presenting]);
    assert.equal(await page.locator('.frame [name="k"]').first().inputValue(), "4");
  }
  await page.keyboard.press("Escape");
  await button(page, "Present").click();
  await button(page, "Clear them for a new class").click();
  assert.deepEqual(await vote(), []);
  await page.keyboard.press("Escape");
  await button(page, "Forget the class’s votes").click();
  assert.deepEqual((await vote())[0], step.choices[2]);

  await page.goto(`${site.server.url}#page=lesson&step=surprise&figure=step`);
  await page.reload();
  assert.deepEqual(await seen(page), [step.title, step.before.figure, false], "a slide does not show it either");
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
    await page.getByText("Open this experiment in the lab").click();
    await page.waitForURL(/lab=variance.*&k=4&/);
    if (!init) await page.goto("about:blank");
    await page.goto(`${site.server.url}#page=lesson`);
    await answered(page);
    assert.match(page.url(), /step=folds/);
    assert.equal(await page.locator("label.picked span").first().innerText(), steps[1].choices[1]);

    assert.equal(await page.locator('.frame [name="k"]').first().inputValue(), "4");
    await page.locator(".next-step").click();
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

test("a lesson prints as a handout with finished pictures, links to its exercises, and no answer", async () => {
  const [intro] = lessons;
  const page = await site.open("#page=intro&step=table&seed=5", still);
  await page.locator('.frame .app[data-state="done"]').waitFor();
  const ranking = await page.locator(".frame canvas").getAttribute("aria-label");
  await button(page, "Run the experiment").click();
  await answered(page);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  const pictures = await page.locator(".handout canvas").evaluateAll((all) => all.map((it) => [it.width, it.ariaLabel]));
  assert.deepEqual(
    pictures.map(([width]) => width),
    Array(intro.steps.length).fill(1400),
  );
  assert.ok(ranking.endsWith(pictures[intro.steps.findIndex(({ id }) => id === "table")][1]), "the ranking is the finished one");
  assert.equal(await page.locator(".handout .ask").count(), intro.steps.length);
  const links = await page.locator(".handout .task a").allInnerTexts();
  assert.equal(links.length, intro.exercises.length);
  for (const link of links) assert.match(link, /^http.*#lab=.*&seed=5$/);
  assert.ok(await page.locator(".answer").isHidden());
});
