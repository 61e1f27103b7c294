// A shared figure in someone else's page: the host's history, the frame's size, the controls and the caption.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { hostPage, setControl, settled, useBrowser } from "./support/browser.js";
import { download, drop } from "./support/files.js";
import { button, labNames, resultOf, spy, untilQuiet, untilTrials, value } from "./support/page.js";
import { dist, root } from "./support/server.js";

const site = useBrowser();
const still = { reducedMotion: "reduce" };
const phone = { ...still, viewport: { width: 375, height: 1600 } };
const framing = (markup, options) => site.open(site.server.add("notes.html", `<!doctype html>${markup}`), options);
const snippet = (page, name) => page.getByRole("textbox", { name, exact: true }).inputValue();
const figureMenu = (page) => page.getByRole("combobox", { name: "Figure" });
const ticked = (page) => page.locator(".pickers input:checked").evaluateAll((inputs) => inputs.map((input) => input.value));
const fields = (page) => page.locator(".fields [name]").evaluateAll((inputs) => inputs.map(({ name }) => name));

async function share(address) {
  const page = await site.open(address, still);
  await button(page, "Share").click();
  await page.locator(".preview .app").waitFor();
  return page;
}

/** The parts of a frame that its reader would have to scroll to. */
const outOfSight = (frame, selector) =>
  frame.locator(selector).evaluateAll((parts) =>
    parts.flatMap((part) => {
      const { left, top, width, height, bottom } = part.getBoundingClientRect();
      const uppermost = part.getRootNode().elementFromPoint(left + width / 2, bottom - 2);
      return top >= 0 && height > 0 && part.contains(uppermost) ? [] : part.className;
    }),
  );

test("nothing that is done in a frame adds to the host's history", async () => {
  const page = await site.open(site.server.add("before.html", "<p>The page before</p>"), still);
  await page.goto(site.server.add("notes.html", '<iframe width="1250" height="700" src="index.html#trials=20"></iframe>'));
  const frame = page.frames()[1];
  await settled(frame);
  const entries = await page.evaluate(() => history.length);
  for (const k of [3, 4]) await setControl(frame, "k", k);
  for (const name of ["Pin result", "New seed"]) await button(frame, name).click();
  await frame.waitForURL(/k=4.*pin=/);
  await frame.locator(".presets .chip").first().click();
  await frame.locator(".introduction a").click();
  await frame.locator(".steps a").nth(1).click();
  await frame.waitForURL(/step=/);
  assert.equal(await page.evaluate(() => history.length), entries);
  await page.goBack();
  assert.match(page.url(), /before\.html$/);
});

test("Share's iframe holds every figure, its caption, Play and the chosen controls on a phone", async () => {
  const host = await framing("", phone);
  await host.setContent(`<iframe src="${site.server.url}#figure=none"></iframe>`);
  const frame = host.frames()[1];
  const check = async (page, selector) => {
    await settled(page, ".preview kfold-lab");
    const markup = await snippet(page, "Iframe");
    // The same frame takes each snippet's attributes, which is far quicker than loading it again.
    await host.evaluate((markup) => {
      const shared = new DOMParser().parseFromString(markup, "text/html").querySelector("iframe");
      for (const { name, value } of shared.attributes) document.querySelector("iframe").setAttribute(name, value);
    }, markup);
    await frame.waitForURL(await snippet(page, "Link"));
    await settled(frame);
    assert.deepEqual(await outOfSight(frame, selector), [], markup);
    assert.ok((await frame.locator(".plot").first().boundingBox()).height >= 220, markup);
  };
  const parts = ".title, .plot, .caption:not(:empty), .fields > *, .transport .buttons";
  const small = { evaluate: "k=3&learners=tree", tuning: "values=1,3&trials=4", compare: "repeats=1&trials=4" };
  for (const lab of await labNames(frame)) {
    const page = await share(`#lab=${lab}&${small[lab] ?? "trials=4"}`);
    await check(page, ".title, .controls > .fields > *, .transport .buttons");
    const figures = await figureMenu(page).evaluate((menu) => [...menu.options].map((option) => option.value).slice(1));
    for (const figure of figures) {
      await figureMenu(page).selectOption(figure);
      await check(page, parts);
    }
    await page.locator(".pickers input:not(:checked)").evaluateAll((inputs) => inputs.forEach((input) => input.click()));
    await check(page, parts);
    await page.close();
  }
});

test("a frame of 500 px keeps Play and its sliders in sight on a phone", async () => {
  for (const keys of ["figure=histograms", "lab=nfl&figure=trial", "lab=splits&figure=ranking&controls=m,k"]) {
    const markup = `<iframe width="700" height="500" style="max-width: 100%" src="index.html#trials=20&${keys}"></iframe>`;
    const frame = (await framing(markup, phone)).frames()[1];
    await settled(frame);
    assert.deepEqual(await outOfSight(frame, ".title, .fields > *, .transport .buttons"), [], keys);
  }
});

test("Share ticks the controls that change the figure, and keeps the ticks that the user set", async () => {
  const page = await share("#lab=nfl&show=theorem&trials=200");
  const main = await ticked(page);
  assert.ok(main.includes("k") && !main.includes("tilt"));
  await figureMenu(page).selectOption("theorem");
  assert.deepEqual(await ticked(page), ["tilt"]);
  assert.deepEqual(await fields(page.locator(".preview")), ["tilt"]);
  const reader = await site.open(await snippet(page, "Link"), still);
  await settled(reader);
  assert.deepEqual(await fields(reader), ["tilt"]);

  await page.getByRole("checkbox", { name: "Seed" }).check();
  await figureMenu(page).selectOption("totals");
  assert.deepEqual(await ticked(page), [...main, "seed"]);
});

test("every figure shows its caption: at the side, on a phone, by itself and when presented", async () => {
  const hidden = (page) =>
    page
      .locator(".stage .caption")
      .evaluateAll((captions) => captions.filter((caption) => caption.offsetHeight === 0).map((caption) => caption.textContent));
  const page = await site.open("#trials=20", still);
  await settled(page);
  assert.equal(await page.locator(".stage .caption").count(), 3);
  assert.deepEqual(await hidden(page), []);
  await page.setViewportSize(phone.viewport);
  assert.deepEqual(await hidden(page), []);
  await page.setViewportSize({ width: 1280, height: 720 });
  await button(page, "Present").click();
  await page.locator(".presenting").waitFor();
  assert.deepEqual(await hidden(page), []);
  for (const attributes of ["", 'figure="histograms"']) {
    const host = await site.host(`<kfold-lab scenario="trials=20" ${attributes}></kfold-lab>`, still);
    await settled(host);
    assert.deepEqual(await hidden(host), []);
  }
});

test("an element whose table is missing asks for it, runs nothing, and goes on once it has it", async () => {
  const data = "data=clinic.csv~03e051ec&target=outcome";
  const labs = ["variance", "stability", "splits", "tuning", "compare", "intervals", "evaluate"];
  const listener = `<script>fired = 0; addEventListener("done", () => fired++)</script>`;
  const page = await site.host(`${listener}<kfold-lab scenario="${data}"></kfold-lab>`, { ...still, init: spy });
  const set = (attributes) =>
    page.locator("kfold-lab").evaluate((lab, all) => Object.entries(all).forEach((it) => lab.setAttribute(...it)), attributes);
  const single = { scenario: `${data}&learner=tree&k=3&n=5&trials=20`, figure: "trial" };
  for (const attributes of [...labs.map((lab) => ({ scenario: `lab=${lab}&${data}` })), single]) {
    await set(attributes);
    await button(page, "Open the file…").waitFor();
    await untilQuiet(page);
    const words = await page.locator(".app").innerText();
    assert.match(words, /clinic\.csv/);
    assert.equal(await page.locator(".notice, .progress:visible").count(), 0, attributes.scenario);
    assert.deepEqual(await page.evaluate(() => [window.spy.messages, window.fired]), [0, 0], attributes.scenario);
  }
  await drop(page, "clinic.csv", readFileSync(join(root, "tests/fixtures/tables/clinic.csv"), "utf8"));
  await untilTrials(page, 20);
  await page.waitForFunction(() => window.fired === 1);
  assert.equal(value(await resultOf(page), "learner"), "tree");
  assert.ok(await page.locator(".transport").isVisible());
});

test("the manual's content security policy allows all that the site and an element do", async () => {
  const policy = readFileSync(join(root, "docs/embedding.md"), "utf8").match(/^Content-Security-Policy: (.*)$/m)[1];
  const listen = () => {
    window.refused = [];
    addEventListener("securitypolicyviolation", (event) => window.refused.push(event.violatedDirective));
  };
  const open = (body, policy, fragment = "") =>
    site.open(site.server.add("strict.html", body, { "content-security-policy": policy }) + fragment, {
      ...still,
      init: [listen, spy],
    });
  const exportPng = async (page) => {
    await settled(page);
    await button(page, "Export this figure").click();
    assert.equal((await download(page, "PNG")).bytes.toString("latin1", 1, 4), "PNG");
    await page.keyboard.press("Escape");
    assert.ok((await page.evaluate(() => window.spy.started)) > 0);
  };
  const elements = `<kfold-lab scenario="trials=2000"></kfold-lab><kfold-lab scenario="page=proof&step=condition"></kfold-lab>`;
  const inlineScripts = policy.replace("script-src", "script-src 'unsafe-inline'");
  for (const [body, allowed, fragment] of [
    [readFileSync(join(dist, "index.html")), policy, "#trials=2000"],
    [readFileSync(join(dist, "kfold-lab.html")), inlineScripts, "#trials=2000"],
    [hostPage(elements), policy.replace(/; style-src [^;]*/, "")],
  ]) {
    const page = await open(body, allowed, fragment);
    await exportPng(page);
    if (fragment) {
      await button(page, "Share").click();
      await download(page, "Save the page as one offline file");
    }
    assert.deepEqual(await page.evaluate(() => window.refused), []);
    await page.close();
  }
});
