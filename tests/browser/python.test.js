// The scikit-learn scripts run, and find what the engine finds.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { settled, useBrowser } from "./support/browser.js";
import { native, nativeResult } from "./support/cli.js";
import { root } from "./support/server.js";

const site = useBrowser();
const tables = join(root, "tests/fixtures/tables");
const scratch = mkdtempSync(join(tmpdir(), "kfold-lab-"));

/** Importing scikit-learn takes longer than most of these scripts, so one interpreter runs them all. */
function outputsOf(scripts) {
  const driver = "import json, sys\nfor script in json.load(sys.stdin):\n    exec(script, {})\n    print('@@')";
  const options = {
    input: JSON.stringify(scripts),
    encoding: "utf8",
    stdio: "pipe",
    env: { ...process.env, OMP_NUM_THREADS: "1" },
  };
  return execFileSync(process.env.PYTHON ?? "python3", ["-c", driver], options).split("@@\n");
}

/** The numbers of an output's first block, by name. */
const numbersIn = (output) => {
  const rows = output
    .replace(/\n\S+\n.*/s, "")
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
  return Object.fromEntries(rows.filter((row) => row.length > 1).map(([name, value]) => [name, Number(value)]));
};
const evaluated = (scenario, file) =>
  JSON.parse(native("run", `lab=evaluate&learners=&${scenario}`, "--json", "--data", file)).estimates;
const scriptFor = (scenario, file) => native("python", `lab=evaluate&learners=&${scenario}`, "--data", file);

/** Smooth enough to learn, with no ties, and with names that would be code if they were not kept as text. */
function madeTable() {
  let state = 1;
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const rows = Array.from({ length: 150 }, (_, row) => {
    const x = Array.from({ length: 6 }, next);
    const amount = 3 * x[0] + 2 * x[1] * x[2] + next();
    return [...x, amount, ["low", "mid", "high"][(amount > 2) + (amount > 3)], row % 3].join(",");
  });
  const file = join(scratch, "made.csv");
  writeFileSync(file, [`a,"b""); import os #",{c},«d»,e\\,f',amount,band,fold`, ...rows].join("\n"));
  return file;
}

test("on her own folds, the script gives the same scores", () => {
  const [clinic, made] = [join(tables, "clinic.csv"), madeTable()];
  const cases = [
    ["folds=fold&target=outcome&omit=days&positive=readmitted&learner=logistic&lambda=0.01", clinic],
    ["folds=fold&target=days&omit=outcome&learner=ridge&lambda=0.1", clinic],
    ["folds=fold&target=days&omit=outcome&learner=svr", clinic],
    ["folds=fold&target=days&omit=outcome&learner=ridge&kernel=gaussian", clinic],
    ["folds=fold&target=band&omit=amount&learner=logistic", made],
    ["folds=fold&target=band&omit=amount&learner=knn&t=1", made],
    ["folds=fold&target=amount&omit=band&learner=knn&t=4", made],
    ["folds=fold&target=amount&omit=band&learner=tree&depth=2", made],
    ["folds=fold&target=amount&omit=band&predictions=a", made],
  ];
  const outputs = outputsOf(cases.map((it) => scriptFor(...it)));
  cases.forEach((it, index) => {
    const [theirs, ours] = [numbersIn(outputs[index]), evaluated(...it)];
    assert.ok(Object.keys(theirs).length >= 4, outputs[index]);
    for (const [name, value] of Object.entries(theirs)) {
      assert.ok(
        Math.abs(value - ours[name].value) <= 1e-4 * Math.max(1, value),
        `${it[0]}: ${name} ${ours[name].value}, ${value}`,
      );
    }
  });
});

test("scikit-learn's forest is one that ours might have grown", () => {
  const cases = [
    ["target=band&omit=amount", "brier"],
    ["target=amount&omit=band", "mse"],
  ];
  const scenario = (columns) => `folds=fold&learner=forest&trees=40&${columns}`;
  const made = madeTable();
  const outputs = outputsOf(cases.map(([columns]) => scriptFor(scenario(columns), made)));
  cases.forEach(([columns, name], index) => {
    const ours = Array.from({ length: 12 }, (_, seed) => evaluated(`${scenario(columns)}&seed=${seed}`, made)[name].value);
    const mean = ours.reduce((a, b) => a + b) / ours.length;
    const spread = Math.hypot(...ours.map((value) => value - mean)) / Math.sqrt(ours.length - 1);
    assert.ok(
      Math.abs(numbersIn(outputs[index])[name] - mean) <= 4.5 * spread,
      `${name}: ${mean} ± ${spread}\n${outputs[index]}`,
    );
  });
});

test("the script reads every awkward table, and every way to split it runs", () => {
  const files = readdirSync(tables).filter((name) => !/README|ansi-classes/.test(name));
  const scripts = [
    ...files.map((name) => scriptFor(`k=2&learner=tree${name.startsWith("german") ? "&decimal=comma" : ""}`, join(tables, name))),
    scriptFor("group=patient&k=3&learner=knn&tune=t&values=1,3&inner=2", join(tables, "visits.csv")),
    scriptFor("order=a&k=3&target=band&omit=amount&learner=tree&tune=depth&values=0,2&inner=2&metric=f1", madeTable()),
    native("python", "lab=evaluate&data=penguins&learners=&k=2"),
  ];
  outputsOf(scripts)
    .slice(0, -1)
    .forEach((output) => assert.match(output, /^ {2}(error|mse) +\d/m));
});

test("the simulations' scripts agree with the engine, within their own errors", () => {
  const TRIALS = 10;
  const scenarios = [
    "lab=splits&m=20&k=2&repeats=2&draws=3&lambda=0.1&degree=3&schemes=training,holdout,kfold,repeated,subsample,bootstrap,b632,b632plus",
    "lab=splits&problem=threshold&learner=knn&t=3&m=12&k=2&schemes=stratified,loo",
    "lab=splits&problem=groups&learner=knn&m=40&k=2&schemes=kfold,grouped",
    "lab=splits&problem=series&learner=tree&m=40&k=2&schemes=blocked,forward",
    "lab=splits&data=engel&learner=svr&m=60&k=2&schemes=kfold",
    "lab=tuning&learner=knn&problem=curve&tune=t&values=1,5&m=30&k=2&inner=2",
    "lab=compare&problem=linear&dim=4&a.learner=ridge&a.inputs=first&b.learner=ridge&b.inputs=all&m=30&k=2&repeats=2",
    "lab=leaks&k=3",
    "lab=leaks&leak=oversample&k=3",
  ];
  const outputs = outputsOf(scenarios.map((scenario) => native("python", `${scenario}&trials=${TRIALS}`)));
  scenarios.forEach((scenario, index) => {
    const [theirs, { estimates, trials }] = [numbersIn(outputs[index]), nativeResult(`${scenario}&trials=400`)];
    // Ten trials say too little about a square, or about a rare verdict.
    const means = Object.entries(theirs).filter(([name]) => !/^(mse|says)_/.test(name));
    assert.ok(means.length > 0 && Object.keys(theirs).every((name) => name in estimates), outputs[index]);
    for (const [name, value] of means) {
      const allowed = 4.5 * estimates[name].se * Math.sqrt(1 + trials / TRIALS);
      assert.ok(Math.abs(value - estimates[name].value) <= allowed, `${scenario}: ${name} ${estimates[name].value}, ${value}`);
    }
  });
});

test("what scikit-learn lacks is named", () => {
  assert.throws(() => native("python", "lab=nfl"), /lab must be splits, /);
  assert.throws(() => native("python", "lab=splits&learner=parity"), /learner=parity has no counterpart/);
});

test("the page offers the same script", async () => {
  const page = await site.open("#lab=leaks&trials=10");
  const { scenario } = await settled(page);
  await page.getByRole("button", { name: "Copy as Python" }).click();
  assert.equal(await page.locator("dialog.python textarea").inputValue(), native("python", scenario));
});
