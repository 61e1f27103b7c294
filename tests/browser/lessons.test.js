// Every step of the lessons for newcomers and on the proof, presented on a small projector.

import assert from "node:assert/strict";
import { test } from "node:test";
import { lessons } from "../../www/lesson/lessons.js";
import { useBrowser } from "./support/browser.js";
import { button, overflow, rightChoice } from "./support/page.js";

const site = useBrowser();

/** What each answer's words go on to explain, so its runs must land there. The keys are links, and must never change. */
const MEASURED = {
  intro: {
    training: 1,
    holdout: 0,
    folds: 1,
    degree: 1,
    winner: 1,
    nesting: 1,
    leak: 1,
    groups: 2,
    table: 1,
  },
  proof: {
    split: 0,
    condition: 2,
    "cauchy-schwarz": 2,
    average: 0,
    steele: 0,
    beta: 0,
    theorem: 2,
    "lemma-1": 1,
    "lemma-3": 1,
    "lemma-4": 0,
    "lemma-5": 2,
    thresholds: 0,
  },
};

async function assertWhole(page, { figure, controls }, id) {
  await page.locator(`.frame [data-figure="${figure}"] .plot:not(.waiting)`).waitFor();
  assert.deepEqual(await page.locator(".notice").allInnerTexts(), [], id);
  const keys = await page.locator(".frame .fields [name]").evaluateAll((inputs) => inputs.map(({ name }) => name));
  assert.equal(keys.join(), controls, id);
  const { hidden, size } = await page.locator(".step-text").evaluate((text) => ({
    hidden: Math.max(text.scrollHeight - text.clientHeight, text.scrollWidth - text.clientWidth),
    size: parseFloat(getComputedStyle(text).fontSize),
  }));
  assert.ok(hidden <= 1 && size >= 17, `${id} hides ${hidden}px at ${size}px`);
}

/** Every estimate in an answer has a value, and none has a caution. */
async function assertMeasured(answer, name) {
  assert.equal(await answer.locator(".caution").count(), 0, name);
  for (const text of await answer.locator(".measured").allTextContents()) assert.match(text, /\d/, name);
}

for (const [name, measured] of Object.entries(MEASURED)) {
  const { steps, exercises } = lessons.find((lesson) => lesson.name === name);

  test(`each step of page=${name} fits the screen, and lands where its words say`, async () => {
    const page = await site.open(`#page=${name}`, { reducedMotion: "reduce", viewport: { width: 1024, height: 768 } });
    await button(page, "Present").click();
    const landed = {};
    for (const step of steps) {
      await assertWhole(page, step.before, step.id);
      for (let press = 0; press < 2; press++) await page.keyboard.press("PageDown");
      await page.locator('.answer[data-state="done"]').waitFor();
      await assertWhole(page, step.after, step.id);
      landed[step.id] = await rightChoice(page);
      await assertMeasured(page.locator(".answer"), step.id);
      await page.keyboard.press("PageDown");
    }
    assert.deepEqual(landed, measured);
    await page.keyboard.press("Escape");
    await page.setViewportSize({ width: 360, height: 740 });
    assert.equal((await overflow(page)).x, 0);
  });

  test(`each exercise of page=${name} has a measured answer`, async () => {
    const page = await site.open(`#page=${name}&step=teachers`);
    for (const [index, { title }] of exercises.entries()) {
      await page.locator(".exercise summary").nth(index).click();
      const answer = page.locator(".exercise").nth(index).locator('.answer:not([data-state="running"])[data-state]');
      assert.match(await answer.innerText(), /\d ± \d/, title);
      await assertMeasured(answer, title);
    }
  });
}
