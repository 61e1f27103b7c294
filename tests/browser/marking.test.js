// Every file that is dropped gets a verdict, in sight, and the same one as on the command line.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { accessFaults, settled, useBrowser } from "./support/browser.js";
import { native, nativeIn, nativeResult } from "./support/cli.js";
import { download, drop, scratch } from "./support/files.js";
import { button, resultOf } from "./support/page.js";

const site = useBrowser();
const saved = nativeResult("learner=knn&k=3&n=4&sweep=k&hold=m&seed=7&trials=300");
const released = (name) => readFileSync(new URL(`../fixtures/release-0.1.0/${name}`, import.meta.url), "utf8");
const row = (page, name, verdict) => page.locator(`.marks [data-verdict="${verdict}"]`, { hasText: name });

async function open() {
  const page = await site.open("#learner=knn&trials=20", { reducedMotion: "reduce" });
  await settled(page);
  return page;
}

function edited(edit) {
  const copy = structuredClone(saved);
  edit(copy);
  return JSON.stringify(copy);
}

test("a class's files, dropped while scrolled down, get the command line's verdicts", async () => {
  const files = [
    ["honest.json", JSON.stringify(saved), "confirmed"],
    ["released.json", JSON.stringify(JSON.parse(released("results.json"))[7]), "confirmed"],
    ["<b>moved.json", edited((result) => (result.points[0].estimates.ratio.value *= 2)), "contradicted"],
    ["close.json", edited((result) => (result.estimates.ratio.value += 1e-9)), "not checked"],
    ["cut.json", JSON.stringify(saved).slice(0, 200), "not checked"],
    ["essay.pdf", "%PDF-1.7", "not checked"],
  ];
  const page = await open();
  const before = await resultOf(page);
  await page.evaluate(() => scrollTo(0, 1e4));
  await drop(page, ...files.flatMap(([name, text]) => [name, text]));
  for (const [index, [name, text, verdict]] of files.entries()) {
    const shown = await row(page, name, verdict).innerText();
    const { y, height } = await row(page, name, verdict).boundingBox();
    assert.ok(y >= 0 && y + height <= 720, name);
    const path = join(scratch, `${index}.json`);
    writeFileSync(path, text);
    const line = await Promise.resolve()
      .then(() => native("check", path))
      .catch((error) => error.stdout);
    assert.ok(shown.includes(line.trim().split(`: ${verdict}. `)[1]), `${shown} is not ${line}`);
  }
  assert.deepEqual((await page.locator(".marks-summary").textContent()).match(/\d+/g), ["6", "2", "1", "3"]);
  assert.deepEqual(await accessFaults(page), []);
  assert.deepEqual(await resultOf(page), before);

  const link = row(page, "moved.json", "contradicted").getByRole("link");
  const [tab] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
  assert.deepEqual(await settled(tab), saved);
  assert.equal(await page.locator("dialog").count(), 1);
});

test("an assignment fails the same files as --expect does, and both write the same CSV", async () => {
  const set = "learner=knn&k=3&n=4&trials=20";
  const handedIn = {
    "=a.json": "seed=2",
    "b.json": "seed=3&k=4",
    "c.json": "seed=4&trials=9",
    "d.json": "seed=5",
    "é.json": "seed=5",
  };
  const files = Object.entries(handedIn).map(([name, keys]) => [name, JSON.stringify(nativeResult(`${set}&${keys}`))]);
  const page = await open();
  await drop(page, ...files.flat());
  await page.getByLabel("Link of the assignment").fill(set);
  const { bytes } = await download(page, "Download the marks as CSV");
  assert.equal(await page.locator('.marks [data-verdict="failed"]').count(), 4);

  for (const [name, text] of files) writeFileSync(join(scratch, name), text);
  assert.throws(() => nativeIn(scratch, "check", ...Object.keys(handedIn), "--expect", set, "--csv", "marks.csv"), { status: 1 });
  assert.equal(bytes.toString(), readFileSync(join(scratch, "marks.csv"), "utf8"));
});

test("a Result that is picked by itself also opens, however it was encoded", async () => {
  const page = await open();
  await button(page, "Share").click();
  // Windows PowerShell saves a command's output as UTF-16.
  const buffer = Buffer.from(`\ufeff${JSON.stringify(saved, null, 2).replaceAll("\n", "\r\n")}`, "utf16le");
  await page.locator('dialog [type="file"]').first().setInputFiles({ name: "saved.json", mimeType: "application/json", buffer });
  await row(page, "saved.json", "confirmed").waitFor();
  assert.deepEqual(await settled(page), saved);
});

test("an endless run holds nobody up, and a released Result finds its table under another name", async () => {
  const page = await open();
  const endless = { ...saved, points: undefined, scenario: "learner=svr&problem=linear&k=1000&n=100&trials=1e10", trials: 1e10 };
  await drop(
    page,
    "endless.json",
    JSON.stringify(endless),
    "own.json",
    JSON.stringify(JSON.parse(released("results.json")).at(-1)),
  );
  await row(page, "endless.json", "not checked").getByRole("button", { name: "Run all the trials" }).waitFor();
  await row(page, "own.json", "not checked").getByText("clinic.csv").waitFor();
  await drop(page, "other.csv", "x,y\n1,2\n3,5\n4,4");
  await page.locator(".marks-summary", { hasText: "other.csv" }).waitFor();
  await row(page, "own.json", "not checked").waitFor();
  await drop(page, "renamed.csv", released("../tables/clinic.csv"));
  await row(page, "own.json", "confirmed").waitFor();
});
