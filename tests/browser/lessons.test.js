// Every step of every lesson: presented to a class, and for the first lesson read on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { lessons } from "../../www/lesson/lessons.js";
import { screenshot, useBrowser } from "./support/browser.js";
import { button, overflow, rightChoice } from "./support/page.js";

const site = useBrowser();
/** `SEED=5` walks the lessons with a student's seed. */
const seed = process.env.SEED ? `&seed=${process.env.SEED}` : "";

/** What each answer's words go on to explain, so its runs must land there. The keys are links, and must never change. */
// prettier-ignore
const MEASURED = {
  intro: { training: 1, holdout: 0, folds: 1, degree: 1, winner: 1, nesting: 1, leak: 1, groups: 2, table: 1, "bias-variance": 0 },
  lesson: { holdout: 2, folds: 0, surprise: 2, covariance: 0, stability: 2, break: 0, "error-bars": 0, choosing: 2, helps: 0 },
  proof: {
    split: 0, condition: 2, "cauchy-schwarz": 2, average: 0, steele: 0, beta: 0, theorem: 2,
    "lemma-1": 2, "lemma-3": 1, "lemma-4": 0, "lemma-5": 2, thresholds: 1,
  },
};

/** An init script that keeps the text which canvases draw. */
function recordText() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.drawn = [];
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    window.drawn.push(text);
    fillText.call(this, text, ...rest);
  };
}
const options = { reducedMotion: "reduce", init: recordText };

async function assertScene(page, { figure, controls }, id) {
  await page.locator(`.frame [data-figure="${figure}"] .plot:not(.waiting)`).waitFor();
  assert.deepEqual(await page.locator(".notice").allInnerTexts(), [], id);
  const keys = await page.locator(".frame .fields [name]").evaluateAll((inputs) => inputs.map(({ name }) => name));
  assert.equal(keys.join(), controls, id);
}

async function assertFits(page, id) {
  const { hidden, size } = await page.locator(".step-text").evaluate((text) => ({
    hidden: Math.max(text.scrollHeight - text.clientHeight, text.scrollWidth - text.clientWidth),
    size: parseFloat(getComputedStyle(text).fontSize),
  }));
  assert.ok(hidden <= 1 && size >= 17, `${id} hides ${hidden}px at ${size}px`);
  const { height } = await page.locator(".frame .plot").boundingBox();
  assert.ok(height >= 240, `${id} leaves ${height}px for its plot`);
}

/** Every estimate in an answer has a value, and none has a caution. */
async function assertMeasured(answer, name) {
  assert.equal(await answer.locator(".caution").count(), 0, name);
  const texts = await answer.locator(".reading").allTextContents();
  assert.ok(texts.length > 0, name);
  for (const text of texts) assert.match(text, /\d/, name);
  return texts;
}

/** The answer has no number but its readings, and the figure's canvas prints each of those. */
async function assertPointable(page, id) {
  await page.locator('.frame .app[data-state="done"]').waitFor();
  await page.evaluate(() => {
    window.drawn = [];
    dispatchEvent(new Event("resize"));
  });
  await page.waitForFunction(() => window.drawn.length > 0);
  // An exponent is drawn by itself, in ordinary digits.
  const plain = (text) => text.normalize("NFKC").replace(/\s/g, "");
  const drawn = plain((await page.evaluate(() => window.drawn)).join(""));
  const answer = page.locator(".answer");
  for (const text of await assertMeasured(answer, id)) assert.ok(drawn.includes(plain(text)), `${id} does not print ${text}`);
  const words = await answer.evaluate((box) => {
    const copy = box.cloneNode(true);
    for (const part of copy.querySelectorAll(".reading, sub")) part.remove();
    return copy.textContent;
  });
  assert.doesNotMatch(words, /\d/, id);
}

/** A walk is slow, so it goes on past a fault and reports them all. */
function collecting() {
  const faults = [];
  return { faults, check: (assertions) => assertions().catch((error) => faults.push(error.message)) };
}

const answered = (page) => page.locator('.answer[data-state="done"]').waitFor();
const votes = (page) => page.locator(".question label").evaluateAll((all) => all.findIndex((label) => label.matches(".picked")));

for (const { name, steps, exercises } of lessons) {
  test(`page=${name} can be presented and reloaded, and each answer's numbers are in its figure`, async () => {
    const { check, faults } = collecting();
    const page = await site.open(`#page=${name}${seed}`, options);
    assert.deepEqual(
      steps.map(({ id }) => id),
      Object.keys(MEASURED[name]),
    );
    await button(page, "Present").click();
    for (const [index, step] of steps.entries()) {
      const { id } = step;
      await check(async () => {
        await assertScene(page, step.before, id);
        await page.keyboard.press(String(1 + (index % 3)));
        await screenshot(page, `${name}-${index + 1}-predict`);
        await assertFits(page, id);
      });
      await page.keyboard.press("PageDown");
      if (index === 3) {
        await page.reload();
        await page.locator('.lecture [data-beat="run"]').waitFor();
        assert.equal(await page.locator(".steps .done").count(), index);
      }
      await page.keyboard.press("PageDown");
      await check(async () => {
        await answered(page);
        await assertScene(page, step.after, id);
        await assertPointable(page, id).finally(() => screenshot(page, `${name}-${index + 1}-reveal`));
        assert.deepEqual([id, await votes(page), await rightChoice(page)], [id, index % 3, MEASURED[name][id]]);
        await assertFits(page, id);
      });
      await page.keyboard.press("PageDown");
    }
    assert.deepEqual(faults, []);
  });

  test(`each exercise of page=${name} opens cleanly, and has a measured answer`, async (t) => {
    const page = await site.open(`#page=${name}&step=teachers${seed}`, options);
    for (const [index, { title }] of exercises.entries()) {
      await page.locator(".exercise summary").nth(index).click();
      const answer = page.locator(".exercise").nth(index).locator('.answer:not([data-state="running"])[data-state]');
      t.diagnostic(await answer.innerText());
      await assertMeasured(answer, title);
    }
    for (const href of await page.locator(".exercise > a").evaluateAll((links) => links.map(({ href }) => href))) {
      await page.goto(href);
      await page.locator(".stage figure").first().waitFor();
      assert.deepEqual(await page.locator(".notice").allInnerTexts(), [], href);
    }
  });
}

test("a newcomer finishes the first lesson on a small phone, with each answer and its numbers in sight", async () => {
  const { check, faults } = collecting();
  const viewport = { width: 360, height: 640 };
  const page = await site.open(`#page=intro${seed}`, { ...options, viewport, hasTouch: true, isMobile: true });
  for (const [index, step] of lessons[0].steps.entries()) {
    await check(async () => {
      await page.locator(".frame").scrollIntoViewIfNeeded();
      await assertScene(page, step.before, step.id);
      await screenshot(page, `phone-${index + 1}-predict`, { fullPage: true });
      await page.getByRole("radio").first().tap();
      await button(page, "Run the experiment").tap();
      await answered(page);
      await assertPointable(page, step.id).finally(() => screenshot(page, `phone-${index + 1}-reveal`));
      const [answer, plot] = await Promise.all([".answer", ".frame .plot"].map((part) => page.locator(part).boundingBox()));
      assert.ok(answer.y >= 0 && answer.y + answer.height <= plot.y, `the answer starts at ${answer.y}`);
      assert.ok(plot.y + 0.75 * plot.height <= viewport.height, `the plot starts at ${plot.y}`);
      assert.ok(await page.locator(".frame figcaption").isVisible());
      assert.equal((await overflow(page)).x, 0);
    });
    await page.locator(".next-step").tap();
  }
  assert.deepEqual(faults, []);
  await page.waitForURL(/step=exercises/);
  await screenshot(page, "phone-exercises", { fullPage: true });
  assert.equal(await page.locator(".exercise > a").count(), lessons[0].exercises.length);
  assert.equal(await page.locator(".exercise details").count(), 0);
  assert.equal((await overflow(page)).x, 0);
});
