// A lesson's links, its seed, and its answers against the command line and closed forms.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { lessons } from "../../www/lesson/lessons.js";
import { accessFaults, hostPage, useBrowser } from "./support/browser.js";
import { nativeResult } from "./support/cli.js";
import { button, overflow } from "./support/page.js";
import { root } from "./support/server.js";

const site = useBrowser();
const still = { reducedMotion: "reduce" };
const [, { steps, exercises }] = lessons;

async function quoted(box) {
  await box.locator('.answer[data-state="done"]').waitFor();
  return (await box.locator(".reading").allTextContents()).map((text) => text.replace("−", "-").split("±").map(parseFloat));
}

/** Within 4.5 standard errors, and half of one for the rounding of what is printed. */
function assertNear([value, se], expected) {
  assert.ok(Math.abs(value - expected) <= 5 * se, `${value} ± ${se} is not ${expected}`);
}

test("answers agree with closed forms, and the verdict follows the prediction", async () => {
  const verdicts = new Set();
  for (const [step, expected] of [
    ["break", 2.4141],
    ["choosing", 1 / 16],
  ]) {
    const page = await site.open(`#page=lesson&step=${step}`, still);
    await page.getByRole("radio").first().check();
    await button(page, "Run the experiment").click();
    assertNear((await quoted(page))[0], expected);
    verdicts.add(await page.locator(".answer strong").innerText());
    const { y, height } = await page.locator(".answer").boundingBox();
    assert.ok(y + height <= 720, `${step} ends at ${y + height}`);
    assert.deepEqual(await accessFaults(page), []);
    await page.close();
  }
  assert.equal(verdicts.size, 2);
});

test("a step opens from its link, by name or number, on a dark phone", async () => {
  const page = await site.open("#page=lesson&step=4", { viewport: { width: 360, height: 740 }, colorScheme: "dark" });
  assert.equal(await page.locator("h1").textContent(), steps[3].title);
  assert.ok((await page.locator("math mfrac").first().boundingBox()).height > 25);
  assert.equal((await overflow(page)).x, 0);
  await page.locator(".lesson-stage .app").waitFor();
  assert.deepEqual(await accessFaults(page), []);
  await page.goto(`${site.server.url}#page=lesson&step=nope`);
  await page.locator(".notice.error", { hasText: steps[0].id }).waitFor();
});

test("model answers are the command line's for the page's seed, and the theory's", async () => {
  const page = await site.open("#page=teachers&seed=77", { colorScheme: "dark" });
  const answers = [];
  for (const index of exercises.keys()) {
    const section = page.locator(".exercise").nth(index);
    await section.locator("summary").click();
    answers.push(await quoted(section));
  }
  const [theorem, parity, , neighbour, choosing] = answers;
  const { ratio } = nativeResult(`${exercises[0].start}&seed=77`).estimates;
  assert.ok(Math.abs(theorem.at(-1)[0] - ratio.value) < ratio.se / 2, "the answer is the command line's, rounded");
  assert.deepEqual(parity[0], [10]);
  assertNear(parity[1], 1);
  assertNear(neighbour.at(-1), 2);
  assert.deepEqual(
    choosing.map(([difference]) => Math.sign(difference)),
    [1, 1, -1],
  );
  assert.deepEqual(await accessFaults(page), []);
});

test("a lesson's seed reaches every figure, link, snippet and exercise", async () => {
  const hasSeed = (text) => assert.deepEqual(text.match(/seed=\d+/g), ["seed=4321"], text);
  const links = (page, selector) => page.locator(selector).evaluateAll((all) => all.map(({ hash }) => hash));
  for (const lesson of lessons) {
    const page = await site.open(`#page=${lesson.name}&seed=4321`, still);
    for (const index of lesson.steps.keys()) {
      await page.locator(".steps a").nth(index).click();
      hasSeed(page.url());
      hasSeed(await page.locator(".frame kfold-lab").getAttribute("scenario"));
      await button(page, "Run the experiment").click();
      hasSeed(await page.locator(".frame kfold-lab").getAttribute("scenario"));
    }
    await button(page, "Embed this step").click();
    hasSeed(await page.locator("dialog textarea").last().inputValue());
    await page.keyboard.press("Escape");
    (await links(page, ".lesson-page a[href]:visible")).forEach(hasSeed);
    await page.locator(".next-step").click();
    const exerciseLinks = await links(page, ".exercise > a");
    assert.equal(exerciseLinks.length, lesson.exercises.length);
    exerciseLinks.forEach(hasSeed);
    await page.close();
  }
});

test("a lesson's styles leave with it", async () => {
  const page = await site.open("#page=claims", still);
  const sheets = () => page.locator(".app").evaluate((app) => app.getRootNode().adoptedStyleSheets.length);
  await page.locator(".claim").first().waitFor();
  const before = await sheets();
  for (const [keys, mark] of [
    ["page=intro", ".lesson"],
    ["page=teachers", ".exercise"],
    ["page=claims", ".claim"],
  ]) {
    await page.evaluate((keys) => (location.hash = keys), keys);
    await page.locator(mark).first().waitFor();
  }
  assert.equal(await sheets(), before);
});

test("an answer from too short a run keeps its caution, and marks no choice", async () => {
  const script = readFileSync(join(root, "dist/kfold-lab.js"), "utf8").replaceAll("&trials=20000", "&trials=12");
  site.server.add("short.js", script);
  const page = await site.open(
    site.server.add("short.html", hostPage('<kfold-lab scenario="page=lesson&step=3"></kfold-lab>', "short.js")),
  );
  await button(page, "Run the experiment").click();
  await page.locator('.answer[data-state="done"] .caution').waitFor();
  assert.equal(await page.locator("label.right").count(), 0);
});
