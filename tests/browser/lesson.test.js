// The lesson and the teachers' page, with their answers checked against the command line and closed forms.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { exercises } from "../../www/lesson/papers/exercises.js";
import { steps } from "../../www/lesson/papers/steps.js";
import { accessFaults, hostPage, useBrowser } from "./support/browser.js";
import { nativeResult } from "./support/cli.js";
import { button, overflow, rightChoice } from "./support/page.js";
import { root } from "./support/server.js";

const site = useBrowser();

/** What the prose goes on to explain, so the run must land there. */
const MEASURED = {
  holdout: 2,
  folds: 0,
  surprise: 2,
  covariance: 0,
  stability: 2,
  break: 0,
  "error-bars": 0,
  choosing: 2,
  helps: 0,
};

const quoted = async (box) =>
  (await box.locator(".measured").allTextContents()).map((text) => text.replace("−", "-").split("±").map(parseFloat));

/** Within 4.5 standard errors, and half of one for the rounding of what is printed. */
function assertNear([value, se], expected) {
  assert.ok(Math.abs(value - expected) <= 5 * se, `${value} ± ${se} is not ${expected}`);
}

async function stageDrawn(page, { figure, controls }) {
  const stage = page.locator(".lesson-stage");
  await stage.locator(`[data-figure="${figure}"] .plot:not(.waiting)`).waitFor();
  assert.equal(await page.locator(".notice").count(), 0);
  const keys = await stage.locator(".fields [name]").evaluateAll((inputs) => inputs.map(({ name }) => name));
  assert.equal(keys.join(), controls);
}

test("each step hides its answer, then measures it, and fits a projector", async () => {
  const page = await site.open("#page=lesson", { reducedMotion: "reduce" });
  assert.deepEqual(
    steps.map(({ id }) => id),
    Object.keys(MEASURED),
  );
  const verdicts = [new Set(), new Set()];
  for (const [index, step] of steps.entries()) {
    await stageDrawn(page, step.before);
    assert.equal(await page.locator("h1").textContent(), step.title);
    assert.ok(await page.locator(".headline").isHidden());
    await page.getByRole("radio").first().check();
    await button(page, "Run the experiment").click();
    const answer = page.locator('.answer[data-state="done"]');
    verdicts[Number(MEASURED[step.id] === 0)].add(await answer.locator("strong").first().innerText());
    assert.equal(await rightChoice(page), MEASURED[step.id], step.id);
    await stageDrawn(page, step.after);
    assert.equal(
      await page.locator(".headline").isVisible(),
      index >= 2 && step.id !== "stability",
      "no headline gives a later step away",
    );
    const { y, height } = await answer.boundingBox();
    assert.ok(y + height <= 720, `${step.id} ends at ${y + height}`);
    if (step.id === "break") assertNear((await quoted(answer))[0], 10 / 2.4141);
    if (step.id === "choosing") assertNear((await quoted(answer))[0], 1 / 16);
    if (step.id === "covariance") assert.deepEqual(await accessFaults(page), []);
    if (index < steps.length - 1) await page.locator(".next-step").click();
  }
  assert.equal(new Set(verdicts.flatMap((said) => [...said])).size, 2, "right and wrong predictions each have a verdict");
  await page.goBack();
  await page.waitForURL(/step=choosing/);
  await page.locator("label.right").waitFor();
  assertNear((await quoted(page.locator(".answer")))[0], 1 / 16);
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

test("every exercise opens cleanly, and its model answer is the command line's and the theory's", async () => {
  const page = await site.open("#page=teachers", { colorScheme: "dark" });
  const answers = [];
  for (const index of exercises.keys()) {
    const section = page.locator(".exercise").nth(index);
    await section.locator("summary").click();
    await section.locator('.answer[data-state="done"]').waitFor();
    answers.push(await quoted(section));
  }
  const { ratio } = nativeResult(exercises[0].runs[0]).estimates;
  assert.ok(Math.abs(answers[0][2][0] - ratio.value) < ratio.se / 2, "the answer is the command line's, rounded");
  assert.match(await page.locator(".answer").last().innerText(), /^\D*21\b/);
  const [, parity, , rates, choosing] = answers;
  assert.deepEqual(parity[0], [10]);
  assertNear(parity[1], 1);
  assert.deepEqual(
    rates.map(([power]) => Math.round(power)),
    [-2, -1],
  );
  assert.deepEqual(
    [choosing[0], choosing.at(-1)].map(([difference]) => Math.sign(difference)),
    [1, -1],
  );
  assert.deepEqual(await accessFaults(page), []);

  for (const { start } of exercises) {
    await page.goto(`${site.server.url}#${start}`);
    await page.locator(".stage figure").first().waitFor();
    assert.equal(await page.locator(".notice").count(), 0, start);
  }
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
