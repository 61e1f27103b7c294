// Every step of the lessons for newcomers and on the proof, presented on a small projector.

import assert from "node:assert/strict";
import { test } from "node:test";
import { lessons } from "../../www/lesson/lessons.js";
import { useBrowser } from "./support/browser.js";
import { button, overflow } from "./support/page.js";

const site = useBrowser();

/** What each answer's words go on to explain, so its runs must land there. The keys are links, and must never change. */
const MEASURED = {
  intro: {
    training: "One falls and one rises",
    holdout: "Under 60% of the time",
    folds: "From 60% to 90%",
    degree: "From 30% to 80%",
    winner: "By up to 25%",
    nesting: "Up to 25% too gloomy",
    leak: "From 20% to 45%",
    groups: "It more than triples",
    table: "From 15% to 45%",
  },
  proof: {
    split: "Under a quarter",
    condition: "Most or all",
    "cauchy-schwarz": "Over 3",
    average: "Under 1.5",
    steele: "Under 1.5",
    beta: "Under 1.5",
    theorem: "Over 5: vacuous",
    "lemma-1": "From 2 to 5",
    "lemma-3": "About half",
    "lemma-4": "It hardly moves",
    "lemma-5": "Larger",
    thresholds: "Link 1: δ is tiny",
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
      const right = await page.locator(".question label").evaluateAll((all) => all.findIndex((label) => label.matches(".right")));
      landed[step.id] = step.choices[right];
      assert.doesNotMatch(await page.locator(".answer").innerText(), /Take care|undefined|not yet known/, step.id);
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
      const answer = await page
        .locator(".exercise")
        .nth(index)
        .locator('.answer:not([data-state="running"])[data-state]')
        .innerText();
      assert.match(answer, /\d ± \d/, title);
      assert.doesNotMatch(answer, /Take care|undefined|not yet known/, title);
    }
  });
}
