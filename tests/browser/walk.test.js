// A seeded random walk over the whole site, after which the page must equal a fresh one on the same address.
// WALKS=20 STEPS=40 walks for longer, and FIRST_WALK=7 starts from another seed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setControl, settled, useBrowser } from "./support/browser.js";
import { drop } from "./support/files.js";

const site = useBrowser();
const [WALKS, STEPS, FIRST_WALK] = Object.entries({ WALKS: 2, STEPS: 14, FIRST_WALK: 1 }).map(([name, usual]) =>
  Number(process.env[name] ?? usual),
);
const TRIALS = 12;
const still = { reducedMotion: "reduce" };
const rows = Array.from({ length: 80 }, (_, row) => [(row * 29) % 17, (row * 37) % 11, row % 3 ? "yes" : "no", (row % 13) / 7]);
const TABLE = ["hours,sleep,passed,mark", ...rows].join("\n");

/** Park and Miller's generator. */
function chooser(seed) {
  let state = (seed * 7919 + 104729) % 2147483647;
  return (options) => options[Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * options.length)];
}

async function openTable(page) {
  await drop(page, "marks.csv", TABLE);
  await page.waitForFunction(() => {
    const { result, shadowRoot } = document.querySelector("kfold-lab");
    const status = shadowRoot.querySelector("dialog .table-status");
    return result.scenario.includes("marks.csv") && !status?.textContent;
  });
  await page.keyboard.press("Escape");
}

async function shorten(page) {
  if (await page.locator('[name="trials"]').count()) await setControl(page, "trials", TRIALS);
}

const click = (locator) => locator.evaluate((element) => element.click());
async function clickOne(page, choose, selector) {
  const target = choose(await page.locator(selector).all());
  const text = await target?.evaluate((element) => element.ariaLabel ?? element.textContent);
  if (target) await click(target);
  return text;
}

/** Each does one thing that a user might, and says what. */
const MOVES = {
  async menu(page, choose) {
    const menu = choose(await page.locator(".lab select[name]").all());
    if (!menu) return "";
    const [key, values] = await menu.evaluate((menu) => [menu.name, [...menu.options].map(({ value }) => value)]);
    const value = choose(values);
    await setControl(page, key, value);
    return `${key}=${value}`;
  },
  async slider(page, choose) {
    const slider = choose(await page.locator('.lab .field:not(:has([name="trials"])) [type="range"]').all());
    return slider?.evaluate(
      (range, by) => {
        range.stepUp(by);
        for (const type of ["input", "change"]) range.dispatchEvent(new Event(type));
        return `${range.closest(".field").querySelector("[name]").name} by ${by}`;
      },
      choose([-3, -1, 1, 2]),
    );
  },
  tick: (page, choose) => clickOne(page, choose, '.lab .field [type="checkbox"]'),
  lab: (page, choose) => clickOne(page, choose, 'nav a[href^="#lab="]'),
  preset: (page, choose) => clickOne(page, choose, ".presets .chip"),
  async pin(page) {
    await shorten(page);
    await click(page.locator(".extras [aria-pressed]"));
  },
  trial: (page, choose) => clickOne(page, choose, ".figure-actions button"),
  transport: (page, choose) => clickOne(page, choose, '.transport .buttons button:not([aria-label="New seed"])'),
  theme: (page) => click(page.locator(".top .actions .tool")),
  table: openTable,
  async back(page) {
    if (!(await page.evaluate(() => navigation.canGoBack))) return;
    await page.evaluate(() => new Promise((resolve) => (addEventListener("hashchange", resolve), history.back())));
  },
  reload: (page) => page.reload(),
};
const OFTEN = ["menu", "menu", "menu", "slider", "slider", "lab", "back"];

/** Ends a pause, opens the file in a browser that lacks it, and looks at everything once it has run. */
async function look(page, own) {
  await page.locator(".stage").waitFor();
  if (own && (await page.getByRole("button", { name: "Open the file" }).isVisible())) await openTable(page);
  await page.locator(".transport").evaluate((buttons) => buttons.querySelector('[aria-label="Play"]')?.click());
  const result = await settled(page);
  const shown = await page.locator(".app").evaluate((app) => {
    const all = (selector, read) => [...app.querySelectorAll(selector)].map(read);
    const text = (element) => element.textContent;
    const animated = (figure) => figure.querySelector(".figure-actions button") && !location.hash.includes("replay=");
    return {
      theme: app.dataset.theme,
      title: document.title,
      words: all(".headline p, h1, figcaption, .figure-head h2, .about, .numbers, .field-note, .count", text),
      controls: all(".lab .field :is(input, select)", (input) => [input.name, input.value, input.checked]),
      pressed: all('[aria-pressed="true"], [aria-current="page"]', text),
      // Until a trial is chosen, the one that is animated depends on how long the page has been open.
      figures: all(".stage figure", (figure) => [
        figure.dataset.figure,
        figure.querySelector(".plot").className,
        animated(figure) ? "" : figure.querySelector("canvas").ariaLabel,
      ]),
    };
  });
  return { result, ...shown };
}

for (let seed = FIRST_WALK; seed < FIRST_WALK + WALKS; seed++) {
  test(`after random walk ${seed}, the page equals a fresh one on its address`, async (context) => {
    const choose = chooser(seed);
    const page = await site.open(`#trials=${TRIALS}`, still);
    const path = [];
    context.after(() => context.diagnostic(path.join("; ")));
    for (let step = 0; step < STEPS; step++) {
      await page.locator(".stage").waitFor();
      const name = choose([...Object.keys(MOVES), ...OFTEN]);
      const did = await MOVES[name](page, choose);
      path.push(typeof did === "string" ? `${name} ${did}` : name);
      await page.locator(".stage").waitFor();
      // Back is left to land where it will, so that what it restores is checked.
      if (step === STEPS - 1 || !["back", "reload"].includes(name)) await shorten(page);
    }
    await page.evaluate(() => scrollTo(0, 0));
    if (/pin=.*marks\.csv/.test(page.url()) && !/data=marks\.csv/.test(page.url())) await MOVES.pin(page);
    const own = page.url().includes("marks.csv");
    await look(page, own);
    // The address may lag behind, until a gesture ends.
    await page.locator('.field [type="range"]').first().dispatchEvent("blur");
    const walked = await look(page, own);
    assert.deepEqual(await look(await site.open(page.url(), still), own), walked);
  });
}
