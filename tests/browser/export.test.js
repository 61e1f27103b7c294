// Saving a figure, its numbers and its Result.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { accessFaults, settled, useBrowser } from "./support/browser.js";
import { native } from "./support/cli.js";
import { download, scratch } from "./support/files.js";
import { button, labNames } from "./support/page.js";

const site = useBrowser();
const SCENARIO = "k=5&seed=7&trials=300&sweep=k";

test("a figure's SVG is the command's, its PNG shows it, and its CSV and JSON hold the Result's digits", async () => {
  const page = await site.open(`#${SCENARIO}&figure=variance`);
  const result = await settled(page);
  await button(page, "Export this figure").click();
  assert.deepEqual(await accessFaults(page), []);

  const svg = String((await download(page, "SVG")).bytes);
  const plotted = join(scratch, "plotted.svg");
  native("plot", page.url(), "--figure", "variance", "-o", plotted);
  assert.equal(svg, readFileSync(plotted, "utf8"));
  assert.ok(svg.includes(`<a href="${site.server.url}#${result.scenario.replaceAll("&", "&amp;")}&amp;figure=variance">`));

  await page.getByRole("checkbox", { name: "Dark background" }).check();
  const png = await page.evaluate(
    async (base64) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      return { width: image.width, corner: [...data.slice(0, 4)], colours: new Set(new Uint32Array(data.buffer)).size };
    },
    (await download(page, "PNG")).bytes.toString("base64"),
  );
  assert.ok(png.width === 2400 && png.corner[0] < 40 && png.corner[3] === 255 && png.colours > 100, JSON.stringify(png));

  const csv = await download(page, "CSV");
  assert.deepEqual([...csv.bytes.subarray(0, 3)], [0xef, 0xbb, 0xbf]);
  assert.ok(String(csv.bytes).includes(`,300,${site.server.url}#${result.scenario}&figure=variance,`));
  const rows = String(csv.bytes)
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(",").map(Number));
  assert.equal(rows.length, result.points.length);
  for (const [index, { x, estimates }] of result.points.entries()) {
    const column = rows[index].indexOf(estimates.var_gen_cv.value);
    assert.deepEqual([rows[index][0], rows[index][column + 1]], [x, estimates.var_gen_cv.se]);
  }
  assert.deepEqual(JSON.parse((await download(page, "Result as JSON")).bytes), result);
});

test("a trial's SVG names that trial, and the command draws it again from the link", async () => {
  const page = await site.open("#lab=nfl&trials=50&figure=trial", { reducedMotion: "reduce" });
  await button(page, "Next trial").click();
  await page.waitForURL(/replay=2/);
  await settled(page);
  await button(page, "Export this figure").click();
  const plotted = join(scratch, "trial.svg");
  native("plot", page.url(), "-o", plotted);
  const svg = String((await download(page, "SVG")).bytes);
  assert.equal(svg, readFileSync(plotted, "utf8"));
  assert.match(svg, /Trial 2/);
});

test("a figure of shorter runs gives their count of trials, in the file and in its name", async () => {
  const page = await site.open("#lab=nfl&figure=map");
  const { trials } = await settled(page);
  await button(page, "Export this figure").click();
  const { path, bytes } = await download(page, "SVG");
  const count = Number(/-(\d+)trials/.exec(path)[1]);
  assert.ok(count < trials / 2, path);
  assert.ok(String(bytes).includes(`, ${count.toLocaleString("en")} `));
});

test("every figure of every lab exports", async () => {
  const page = await site.open("#trials=20", { reducedMotion: "reduce" });
  for (const lab of await labNames(page)) {
    await page.goto(`${site.server.url}#lab=${lab}&trials=20`);
    await page.waitForFunction((lab) => document.querySelector("kfold-lab").result?.scenario.includes(lab), lab);
    await settled(page);
    const exported = await page.locator("figure").evaluateAll(async (figures) => {
      const widths = {};
      for (const figure of figures) {
        figure.querySelector('[aria-label="Export this figure"]').click();
        const picture = [...figure.getRootNode().querySelectorAll(".export-preview")].at(-1);
        widths[figure.dataset.figure] = await picture.decode().then(
          () => picture.naturalWidth,
          () => 0,
        );
        picture.closest("dialog").close();
      }
      return Object.entries(widths);
    });
    assert.ok(exported.length >= 3);
    assert.deepEqual(
      exported.filter(([, width]) => width === 0),
      [],
      lab,
    );
  }
});
