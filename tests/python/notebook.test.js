// kl.show in a real browser with no network: in JupyterLab, and in the HTML that nbconvert writes. wheel.sh runs it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { launch, screenshot, setControl, settled } from "../browser/support/browser.js";

const jupyter = process.env.JUPYTER ?? "jupyter";
const folder = mkdtempSync(join(tmpdir(), "kfold-notebook-"));
const own = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"];
const options = { cwd: folder, env: { ...process.env, ...Object.fromEntries(own.map((name) => [name, join(folder, name)])) } };

const FIRST = `import kfold_lab as kl
live = kl.show(learner="knn", trials=2000, figure="histograms", controls=["k", "noise"])
live`;
const TABLE = `import numpy as np, pandas as pd
frame = pd.DataFrame({"dose": np.sin(np.arange(60)), "effect": np.cos(np.arange(60) / 7)})
kl.show(lab="evaluate", data=frame, target="effect", learners="ridge", k=3, figure="ranking")`;
const READ = `print("ratio", live.result.estimates.value["ratio"])`;

function writeNotebook(name, sources) {
  const cell = (source, at) => ({ cell_type: "code", id: `c${at}`, metadata: {}, execution_count: null, outputs: [], source });
  const metadata = { kernelspec: { name: "python3", display_name: "Python 3", language: "python" } };
  writeFileSync(join(folder, name), JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata, cells: sources.map(cell) }));
}

let browser, server, address;
const token = randomUUID();

before(async () => {
  writeNotebook("run.ipynb", [FIRST, TABLE]);
  execFileSync(jupyter, ["nbconvert", "--execute", "--inplace", "--log-level=ERROR", "run.ipynb"], options);
  const port = await findFreePort();
  const settings = [
    ...["--no-browser", "--allow-root", "--ip=127.0.0.1", `--port=${port}`, `--IdentityProvider.token=${token}`],
    ...["--expose-app-in-browser", "--LabApp.news_url=None", "--LabApp.extension_manager=readonly"],
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
  ];
  server = spawn(jupyter, ["lab", ...settings], { ...options, stdio: ["ignore", "ignore", "pipe"] });
  await new Promise((resolve, reject) => {
    server.stderr.on("data", (text) => String(text).includes("is running at") && resolve());
    server.on("exit", () => reject(new Error("JupyterLab did not start")));
  });
  [address, browser] = [`http://127.0.0.1:${port}`, await launch()];
});

after(async () => {
  await browser?.close();
  if (server?.kill()) await once(server, "exit");
  rmSync(folder, { recursive: true });
});

async function open(url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 1900 } });
  page.setDefaultTimeout(Number(process.env.TIMEOUT ?? 180_000));
  await page.route(/^https?:\/\/(?!127\.0\.0\.1:)/, (route) => route.abort());
  await page.goto(url);
  return page;
}

const execute = (page, command) =>
  page.evaluate((command) => window.jupyterapp.commands.execute(command).then(() => {}), command);

async function ready(page) {
  await page.waitForFunction(() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === "idle");
  return page;
}

const openInLab = async (name) => ready(await open(`${address}/doc/tree/${name}?token=${token}`));

async function runCell(page, place) {
  await page.evaluate((place) => (window.jupyterapp.shell.currentWidget.content.activeCellIndex = place), place);
  await execute(page, "notebook:run-cell");
}

async function scriptsSaved(page, name) {
  await execute(page, "docmanager:save");
  return readFileSync(join(folder, name), "utf8").split("<script>(function").length - 1;
}

async function followsItsSlider(page) {
  assert.match((await settled(page)).scenario, /k=10/);
  await setControl(page, "k", 4);
  await page.waitForFunction(() => {
    const { scenario, trials } = document.querySelector("kfold-lab").result;
    return scenario.includes("k=4") && trials === 2000;
  });
  return settled(page);
}

async function ranksTheFrame(page) {
  const element = page.locator('kfold-lab[figure="ranking"]');
  await element.scrollIntoViewIfNeeded();
  await page.waitForFunction((lab) => lab.result?.evaluation?.complete, await element.elementHandle());
  const { scenario, evaluation } = await element.evaluate((lab) => lab.result);
  assert.match(scenario, /target=effect/);
  assert.deepEqual(evaluation.ranking.map(({ name }) => name).sort(), ["mean", "ridge"]);
}

test("nbconvert's HTML runs from disk", async () => {
  execFileSync(jupyter, ["nbconvert", "--to=html", "--log-level=ERROR", "run.ipynb"], options);
  const page = await open(pathToFileURL(join(folder, "run.html")).href);
  await followsItsSlider(page);
  await ranksTheFrame(page);
  assert.equal(await page.locator("kfold-lab > img").first().isVisible(), false);
  await screenshot(page, "nbconvert");
  await page.close();
});

test("in JupyterLab, Python's result follows the slider, and the notebook keeps one script", async () => {
  writeNotebook("live.ipynb", [FIRST, TABLE, READ]);
  const page = await openInLab("live.ipynb");
  await runCell(page, 0);
  const { estimates } = await followsItsSlider(page);
  await runCell(page, 1);
  await ranksTheFrame(page);
  await runCell(page, 2);
  assert.equal(
    Number((await page.locator(".jp-OutputArea pre", { hasText: "ratio" }).innerText()).split(" ")[1]),
    estimates.ratio.value,
  );

  // In command mode a digit would turn the cell into a heading.
  await page.locator('kfold-lab input:not([type="range"])').first().press("2");
  assert.equal(await page.locator(".jp-MarkdownCell").count(), 0);
  await screenshot(page, "jupyterlab");

  assert.equal(await scriptsSaved(page, "live.ipynb"), 1);
  await runCell(page, 0);
  assert.equal(await scriptsSaved(page, "live.ipynb"), 1);

  // With the script's output cleared, a fresh page gets the script from the kernel.
  await execute(page, "notebook:clear-all-cell-outputs");
  assert.equal(await scriptsSaved(page, "live.ipynb"), 0);
  await page.reload();
  await runCell(await ready(page), 1);
  await ranksTheFrame(page);
  await page.close();
});

test("an untrusted notebook shows static figures", async () => {
  const page = await openInLab("run.ipynb");
  const pictures = page.locator(".jp-OutputArea img");
  await pictures.nth(1).waitFor();
  await pictures.evaluateAll((images) => Promise.all(images.map((image) => image.decode())));
  assert.equal(await page.locator("kfold-lab").count(), 0);
  assert.doesNotMatch((await page.locator(".jp-OutputArea").allInnerTexts()).join(""), /kfoldLabScript|dose,effect|Error/);
  await screenshot(page, "jupyterlab-untrusted");
  await page.close();
});
