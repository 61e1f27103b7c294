// Terms are explained where they are marked, and no reader sees a mark.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { TERM } from "../../www/ui/dom.js";
import { termNamed, terms } from "../../www/glossary/terms.js";
import { settled, useBrowser } from "./support/browser.js";
import { drop } from "./support/files.js";
import { button, labNames } from "./support/page.js";
import { root } from "./support/server.js";

const site = useBrowser();
const still = { reducedMotion: "reduce" };

/** These describe the marks, and hold no sentence. */
const MECHANISM = /(scenario\/term\.rs|glossary\/terms\.js|www\/ui\/dom\.js)$/;
const sources = ["src", "www"]
  .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((path) => /\.(rs|js)$/.test(path) && !MECHANISM.test(path))
  .map((path) => ({ path, text: readFileSync(join(root, path), "utf8") }));
// A backslash ends a line inside a Rust string.
const namesIn = (text) =>
  [
    ...[...text.replace(/\\\n\s*/g, "").matchAll(TERM)].map(([, words, name = words]) => name),
    ...[...text.matchAll(/\.term\("([^"]+)"\)/g)].map((found) => found[1]),
    // "{}" is filled in with the name of a scheme or a metric.
  ].filter((name) => name !== "{}");

test("every mark is closed and names a term, and no two terms share a name", () => {
  for (const { path, text } of sources) {
    assert.doesNotMatch(text.replace(/⟦[^⟦⟧]{1,80}⟧/g, ""), /[⟦⟧]/, path);
    for (const name of namesIn(text)) assert.ok(termNamed(name), `${path} marks “${name}”`);
  }
  for (const term of terms) for (const name of term.names) assert.equal(termNamed(name), term, name);
});

test("every term is marked somewhere, or is a learner, scheme or metric that figures name", () => {
  const registered = sources
    .filter(({ path }) => /^src\/(learner|resample|metric)\//.test(path))
    .flatMap(({ text }) => [...text.matchAll(/\bname: "(\w+)"/g)].map((found) => found[1]));
  const used = new Set([...sources.flatMap(({ text }) => namesIn(text)), ...registered].map(termNamed));
  assert.deepEqual(
    terms.filter((term) => !used.has(term)).map((term) => term.name),
    [],
  );
});

/** Any text or attribute, in any shadow root, that still holds a mark. */
const marksShown = (page) =>
  page
    .locator(".app")
    .evaluateAll((apps) => apps.flatMap((app) => (app.outerHTML + document.title).match(/.{0,30}[⟦⟧].{0,30}/g) ?? []));
const go = (page, keys) => page.evaluate((keys) => (location.hash = keys), keys);

test("no lab shows a mark, to the eye or to a screen reader", async () => {
  const page = await site.open("#trials=20", still);
  for (const lab of await labNames(page)) {
    await go(page, `lab=${lab}&${lab === "evaluate" ? "k=3&learners=tree" : "trials=20"}`);
    await page.waitForFunction((lab) => document.querySelector("kfold-lab").result.scenario.startsWith(`lab=${lab}`), lab);
    await settled(page);
    await button(page, "Pin result").click();
    await button(page, "Description and data").click();
    assert.deepEqual(await marksShown(page), [], lab);
    await page.keyboard.press("Escape");
  }
});

test("each lesson explains its terms, and shows no mark in a step, its notes or its handout", async () => {
  const page = await site.open("#page=intro", still);
  for (const lesson of ["intro", "lesson", "proof"]) {
    await go(page, `page=${lesson}`);
    const links = page.locator(`.steps a[href^="#page=${lesson}&"]`);
    await links.first().waitFor();
    let explained = 0;
    for (const link of await links.all()) {
      await link.click();
      explained += await page.locator(".step-text .term").count();
      assert.deepEqual(await marksShown(page), [], page.url());
    }
    assert.ok(explained > 0, lesson);
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    assert.deepEqual(await marksShown(page), [], lesson);
    await page.evaluate(() => dispatchEvent(new Event("afterprint")));
    await page.getByRole("link", { name: "Notes for teachers" }).first().click();
    assert.deepEqual(await marksShown(page), [], lesson);
  }
});

test("a word that is only spelt like a term is not explained, and a table cannot mark one", async () => {
  const page = await site.open("#page=proof&step=lemma-5", still);
  await button(page, "Run the experiment").click();
  await page.locator(".frame figcaption", { hasText: "power" }).waitFor();
  assert.equal(await page.locator('[data-term="power"]').count(), 0);

  const rows = Array.from({ length: 40 }, (_, row) => `${(row * 7) % 11},${["⟦oracle⟧", "power"][row % 2]}`);
  await drop(page, "⟦power⟧.csv", ["oracle,⟦power⟧", ...rows].join("\n"));
  await page.waitForURL(/lab=evaluate/);
  await settled(page);
  assert.equal(await page.locator('[data-term="power"], [data-term="oracle"]').count(), 0);
});
