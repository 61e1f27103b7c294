// The Share dialog: everything that it hands out is used, and must give the sharer's digits.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import jsQR from "jsqr";
import { accessFaults, setControl, settled, useBrowser } from "./support/browser.js";
import { download, drop } from "./support/files.js";
import { button, resultOf, untilTrials } from "./support/page.js";
import { dist } from "./support/server.js";

const site = useBrowser();
const SCENARIO = "#learner=knn&k=5&seed=7&trials=300";

const text = (page, label) => page.getByRole("textbox", { name: label, exact: true }).inputValue();
const names = (page, selector, attribute) =>
  page.locator(selector).evaluateAll((all, attribute) => all.map((one) => one.getAttribute(attribute)), attribute);

async function share(address = SCENARIO, options = {}) {
  const page = await site.open(address, { reducedMotion: "reduce", ...options });
  await button(page, "Share").click();
  return page;
}

async function scan(page) {
  const { data, width } = await page
    .locator("canvas.qr")
    .last()
    .evaluate((code) => {
      const context = new OffscreenCanvas(4 * code.width, 4 * code.width).getContext("2d");
      context.imageSmoothingEnabled = false;
      context.drawImage(code, 0, 0, context.canvas.width, context.canvas.width);
      return { data: context.getImageData(0, 0, context.canvas.width, context.canvas.width).data, width: context.canvas.width };
    });
  return jsQR(Uint8ClampedArray.from(data), width, width).data;
}

test("the link, both snippets, the QR code and the one-file copy all open what the preview shows", async () => {
  const page = await share(SCENARIO, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByRole("combobox", { name: "Figure" }).selectOption("histograms");
  await page.getByRole("combobox", { name: "Theme" }).selectOption("dark");
  for (const name of ["Learner", "Fold size, n"]) await page.getByRole("checkbox", { name }).uncheck();
  await setControl(page.locator(".preview"), "noise", 0.25);
  const previewed = await settled(page, ".preview kfold-lab");
  assert.match(previewed.scenario, /noise=0\.25/);
  assert.deepEqual(await accessFaults(page), []);

  const link = await text(page, "Link");
  assert.equal(link, `${site.server.url}#${previewed.scenario}&figure=histograms&controls=k,noise&theme=dark`);
  await button(page, "Copy: Link").click();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link);
  await button(page, "QR code of the link Enlarge for the room").click();
  assert.equal(await scan(page), link);
  await page.keyboard.press("Escape");

  const copy = await download(page, "Save the page as one offline file");
  const host = async (label) => site.open(site.server.add("notes.html", `<!doctype html>${await text(page, label)}`));
  for (const open of [
    () => site.open(link),
    () => host("Script and element"),
    async () => (await host("Iframe")).frameLocator("iframe"),
    () => site.open(pathToFileURL(copy.path).href, { offline: true }),
  ]) {
    const opened = await open();
    assert.deepEqual(await settled(opened), previewed);
    assert.deepEqual(await names(opened, "figure", "data-figure"), ["histograms"]);
    assert.deepEqual(await names(opened, ".fields [name]", "name"), ["k", "noise"]);
    assert.deepEqual(await names(opened, ".app", "data-theme"), ["dark"]);
  }
});

test("the ticks, the Result and the link follow the preview, and a hosted copy ignores its host's query", async () => {
  const page = await share();
  const preview = page.locator(".preview");
  await button(preview, "Pin result").click();
  await setControl(preview, "learner", "tree");
  await page.getByRole("checkbox", { name: "Depth" }).waitFor();
  const previewed = await settled(page, ".preview kfold-lab");
  assert.deepEqual(JSON.parse((await download(page, "Save the Result as JSON")).bytes), previewed);
  assert.match(await text(page, "Link"), /learner=tree.*&pin=.*knn/);

  const copy = await download(page, "Save the page as one offline file");
  const hosted = await site.open(`${site.server.add("copy.html", copy.bytes.toString())}?embed=1&utm_source=x`);
  assert.deepEqual(await settled(hosted), previewed);
  assert.equal(await hosted.locator(".pinned").textContent(), await preview.locator(".pinned").textContent());
  assert.equal(await hosted.locator(".notice").count(), 0);
});

test("a copy of the lesson opens on its step, and gives back the script that was built", async () => {
  const copy = await download(await share("#page=lesson&step=break"), "Save the page as one offline file");
  const page = await share(pathToFileURL(copy.path).href, { offline: true });
  assert.match(await page.locator('[aria-current="step"]').getAttribute("href"), /step=break$/);
  assert.equal(await page.locator("dialog .aside:visible").count(), 1, "it warns that a link to a file works nowhere else");
  const script = await download(page, "Save the JavaScript file for your own site");
  assert.ok(script.bytes.equals(readFileSync(join(dist, "kfold-lab.js"))));
});

test("the site, whose own script holds no engine, gives the whole script and names it in its snippet", async () => {
  const page = await share("#trials=10");
  const snippets = await page
    .locator("dialog")
    .locator("textarea, input, code")
    .evaluateAll((all) => all.map((it) => it.value ?? it.textContent));
  assert.ok(snippets.some((text) => text.includes(`<script src="${site.server.url}kfold-lab.js">`)));
  const script = await download(page, "Save the JavaScript file for your own site");
  assert.ok(script.bytes.equals(readFileSync(join(dist, "kfold-lab.js"))));
});

test("the one-file copy carries a table only if asked to, and a Result waits for its table", async () => {
  const page = await site.open("#trials=200", { reducedMotion: "reduce" });
  await settled(page);
  const rows = Array.from({ length: 60 }, (_, row) => `${row},${(row * 37) % 11},${row / 7 + (row % 5)}`);
  const table = ["hours,</script>,mark", ...rows].join("\n");
  await drop(page, "marks.csv", table);
  await page.waitForURL(/marks\.csv/);
  await page.keyboard.press("Escape");
  const result = await settled(page);
  await button(page, "Share").click();
  assert.deepEqual(await settled(page, ".preview kfold-lab"), result);
  assert.ok(!(await download(page, "Save the page as one offline file")).bytes.includes(rows[17]));

  await page.getByRole("checkbox", { name: "Put marks.csv in the copy" }).check();
  const copy = await site.open(pathToFileURL((await download(page, "Save the page as one offline file")).path).href, {
    offline: true,
  });
  await untilTrials(copy, result.trials);
  assert.deepEqual(await resultOf(copy), result);

  const marker = await site.open("#trials=20", { reducedMotion: "reduce" });
  await drop(marker, "marks.json", JSON.stringify(result));
  await marker.waitForURL(/marks\.csv/);
  await drop(marker, "marks.csv", table);
  await marker.locator('[data-verdict="confirmed"]', { hasText: "marks.json" }).waitFor();
  assert.deepEqual(await settled(marker), result);
});

test("in a sandbox that blocks copying and saving, the text is there to select", async () => {
  const frame = `<iframe sandbox="allow-scripts" src="index.html${SCENARIO}" width="1250" height="700"></iframe>`;
  const page = (await site.open(site.server.add("sandbox.html", frame))).frameLocator("iframe");
  const result = await settled(page);
  await button(page, "Share").click();
  await button(page, "Copy: Link").click();
  await page.locator("textarea:focus").waitFor();
  const selected = await page.locator("textarea:focus").evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd));
  assert.equal(selected, await text(page, "Link"));
  await button(page, "Save the Result as JSON").click();
  assert.deepEqual(JSON.parse(await text(page, "kfold-lab-variance-seed7-300trials.json")), result);
});
