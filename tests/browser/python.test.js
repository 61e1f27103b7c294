// The scikit-learn scripts run, and find what the engine finds.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { settled, useBrowser } from "./support/browser.js";
import { native, nativeIn } from "./support/cli.js";
import { download, drop, scratch } from "./support/files.js";
import { button } from "./support/page.js";
import { root } from "./support/server.js";

const site = useBrowser();
const tables = join(root, "tests/fixtures/tables");
const DETERMINISTIC = "learners=ridge,svr,logistic,knn,tree&lambda=0.01&t=5&depth=5";

/** Importing scikit-learn takes longer than most of these scripts, so one interpreter runs them all. */
function outputsOf(scripts) {
  const driver = "import json, sys\nfor script in json.load(sys.stdin):\n    exec(script, {})\n    print('@@')";
  const options = {
    cwd: scratch,
    input: JSON.stringify(scripts),
    encoding: "utf8",
    env: { ...process.env, OMP_NUM_THREADS: "1" },
  };
  const { stdout, stderr } = spawnSync(process.env.PYTHON ?? "python3", ["-c", driver], options);
  assert.equal(stderr, "");
  return stdout.split("@@\n");
}

/** The numbers in some lines of output, by name. */
const numbersIn = (lines) => {
  const rows = lines.split("\n").map((line) => line.trim().split(/\s+/));
  return Object.fromEntries(rows.filter((row) => row.length > 1).map(([name, value]) => [name, Number(value)]));
};
/** Each model's name and scores. */
const modelsIn = (output) =>
  [...output.matchAll(/^(\S.*)\n((?: {2}.*\n)+)/gm)].map(([, name, lines]) => [name, numbersIn(lines)]);

const withFile = (file) => (file ? ["--data", file] : []);
const evaluated = (keys, file) => JSON.parse(native("run", `lab=evaluate&${keys}`, "--json", ...withFile(file)));
const scriptFor = (scenario, file) => nativeIn(scratch, "python", scenario, ...withFile(file));

/** Each case is some keys and a file. Every score of every model must agree, or be undefined in both. */
function assertSameScores(cases) {
  const outputs = outputsOf(cases.map(([keys, file]) => scriptFor(`lab=evaluate&${keys}`, file)));
  const faults = cases.flatMap(([keys, file], index) => {
    const [whole, models] = [evaluated(keys, file), modelsIn(outputs[index])];
    assert.equal(models.length, whole.evaluation.ranking.length, outputs[index]);
    return models.flatMap(([model, theirs], place) => {
      const alone = new URLSearchParams(whole.scenario);
      for (const key of ["lab", "tune", "values", "detail"]) alone.delete(key);
      alone.set("learner", model);
      alone.set("learners", "");
      const { estimates } = place === 0 ? whole : evaluated(alone, file);
      assert.deepEqual(Object.keys(theirs), Object.keys(estimates));
      const agrees = ([name, value]) => {
        const ours = estimates[name].value;
        const unit = /mse|mae/.test(name) ? ours : Math.max(1, Math.abs(ours));
        return ours === null ? Number.isNaN(value) : Math.abs(value - ours) <= 1e-4 * unit + 1e-20;
      };
      const differing = Object.entries(theirs).filter((entry) => !agrees(entry));
      return differing.map(([name, value]) => `${file} ${keys}: ${name} of ${model} is ${estimates[name].value}, not ${value}`);
    });
  });
  assert.deepEqual(faults, []);
}

/** Writes a table, given its header and a function from a row's number to its cells. */
function tableOf(name, header, count, cells) {
  const file = join(scratch, name);
  writeFileSync(file, [header, ...Array.from({ length: count }, (_, row) => cells(row).join(","))].join("\n"));
  return file;
}

/** Smooth enough to learn, with no ties, and with names that would be code if they were not kept as text. */
function madeTable() {
  let state = 1;
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const header = `a,"b""); import os #",{c},«d»,=e\\,f',amount,band,fold`;
  return tableOf("made.csv", header, 150, (row) => {
    const x = Array.from({ length: 6 }, next);
    const amount = 3 * x[0] + 2 * x[1] * x[2] + next();
    return [...x, amount, ["-low", '"""mid;=1"', "«high»\\"][(amount > 2) + (amount > 3)], row % 3];
  });
}

/** Few different values, so that neighbours, votes and splits all tie. It has gaps, a rare value and tied times. */
function tiedTable() {
  const long = "Strongly agree with the statement as it was put on day";
  return tableOf("tied.csv", "a,b,rare,colour,day,person,half,answer,amount", 60, (row) => [
    row % 3,
    row % 11 ? (row * row) % 5 : "",
    Number(row === 7),
    ["red", "", "None", "blue", "TRUE"][((row * 7) % 13) % 5],
    `${28 - (row % 9)}/0${1 + (row % 2)}/24`,
    row % 17 ? `p${row % 8}` : "",
    row === 0 ? "" : 0.5 + (((row * row) % 7) % 2),
    `${long} ${((row * row) % 11) % 3}`,
    (row * row) % 13,
  ]);
}

test("on every fixture table, the script gives every deterministic model's scores", () => {
  const keysFor = {
    "day-first.csv": "&order=date",
    "drift.csv": "&order=day",
    "german-thousands.csv": "&decimal=comma",
    "own-probabilities.csv": "&predictions=p_died",
    "patients-with-folds.csv": "&group=patient",
    "tied-dates.csv": "&order=date",
    "trailing-commas.csv": "&order=t",
  };
  // That file is refused, since its classes are not UTF-8.
  const files = readdirSync(tables).filter((name) => name !== "excel-ansi-classes.csv");
  assertSameScores(files.map((name) => [`k=2&${DETERMINISTIC}${keysFor[name] ?? ""}`, join(tables, name)]));
});

test("it gives them with every way to split, with ties, and with names that look like code", () => {
  const [clinic, made, tied] = [join(tables, "clinic.csv"), madeTable(), tiedTable()];
  const lonely = tableOf("lonely.csv", "x,t,y", 12, (row) => [(row * row) % 7, row * row, row === 9 ? "b" : "a"]);
  const cases = [
    ["folds=fold&target=outcome&omit=days&positive=readmitted", clinic],
    ["folds=fold&target=days&omit=outcome&kernel=gaussian", clinic],
    ["folds=fold&target=band&omit=amount&positive=-low", made],
    ["k=2&target=band&omit=amount", made],
    ["k=3&repeats=2&target=half&t=4", tied],
    ["k=3&target=answer&group=person&t=2&depth=9", tied],
    ["k=4&target=amount&order=day&lambda=0&depth=0&learners=knn,tree", tied],
    ["k=3&target=amount&kernel=gaussian", tied],
    // More folds than any class has rows, and training sets with one class.
    ["k=12&target=y", lonely],
    ["k=3&target=y&order=t&t=3", lonely],
    ["k=2&data=penguins&target=sex"],
    ["k=3&target=amount&group=person&order=day", tied],
    ["k=3&target=half&threshold=0.4", tied],
    ["k=3&target=amount&omit=band&transform=log", made],
  ];
  assertSameScores(cases.map(([keys, file]) => [`${DETERMINISTIC}&${keys}`, file]));
});

test("it tunes as kfold-lab does, by every metric", () => {
  const tied = tiedTable();
  const neighbours = "learner=knn&tune=t&values=1,2,4,9&k=2&inner=3";
  const cases = [
    ...["error", "balanced_error", "log_loss", "brier", "auc", "precision", "recall", "f1", "average_precision"].map(
      (metric, index) => `${neighbours}&metric=${metric}&target=${index % 2 ? "half" : "answer"}`,
    ),
    ...["mse", "rmse", "mae", "r2"].map((metric) => `${neighbours}&metric=${metric}&target=amount`),
    "learner=tree&tune=depth&values=0,1,3&k=3&inner=2&order=day&target=half&metric=f1",
    "learner=logistic&tune=lambda&values=0.01,1&k=2&inner=2&repeats=2&group=person&target=answer&metric=brier",
    "learner=ridge&tune=lambda&values=0,0.1,10&k=2&inner=2&target=amount",
    "learner=knn&k=2&inner=2&target=half&metric=recall&threshold=0.3",
    "learner=ridge&k=2&inner=2&target=half&task=numbers&transform=log",
    "learner=tree&k=2&inner=2&group=person&order=day&target=amount",
    "learner=svr&tune=lambda&values=0.1,10&k=2&inner=2&target=amount",
  ];
  assertSameScores(cases.map((keys) => [`learners=&${keys}`, tied]));
});

test("it scores the user's own predictions, and those that kfold-lab saved", () => {
  const own = tableOf("own.csv", "guess,p,y,fold", 40, (row) => [row % 3 ? 1.5 : 0.5, (row % 7) / 7, 0.5 + (row % 2), row % 5]);
  const answer = (last) => `Strongly agree with the statement as it was put ${last ? "last" : "first"}`;
  const long = tableOf("long.csv", `x,y,guess,m:${answer(0)},m:${answer(1)}`, 20, (row) => [
    row % 7,
    answer(row % 2),
    answer(row % 2 || row === 0),
    row % 2 ? 0.2 : 0.8,
    row % 2 ? 0.8 : 0.2,
  ]);
  const errorOf = (name) => evaluated(`target=y&predictions=${name}`, long).estimates.error.value;
  assert.deepEqual(["guess", "m"].map(errorOf), [1 / 20, 0]);
  const heldOut = join(scratch, "held-out.csv");
  native("run", "lab=evaluate&learners=knn&k=3&repeats=2", "--data", join(tables, "signs.csv"), "--held-out", heldOut);
  assertSameScores([
    ["target=y&predictions=guess,m", long],
    ["target=y&predictions=guess,p", own],
    ["target=y&predictions=guess,p&threshold=0.2", own],
    ["target=y&predictions=p,guess&folds=fold", own],
    ["target=amount&omit=band&predictions=a", madeTable()],
    ["target=y&predictions=logistic,knn&folds=fold", heldOut],
  ]);
});

test("the scripts of the lasso, forward selection and polynomial features give the same scores", () => {
  const cases = [
    "target=amount&omit=band&learners=ridge,lasso,stepwise&lambda=0.05&keep=2&degree=2",
    "target=band&omit=amount&learners=logistic,lasso&lambda=0.02&degree=2",
  ];
  assertSameScores(cases.map((keys) => [`folds=fold&${keys}`, madeTable()]));
});

test("scikit-learn's forest is one that ours might have grown", () => {
  const cases = [
    ["target=band&omit=amount", "brier"],
    ["target=amount&omit=band", "mse"],
  ];
  const scenario = (columns) => `learners=&folds=fold&learner=forest&trees=40&${columns}`;
  const made = madeTable();
  const outputs = outputsOf(cases.map(([columns]) => scriptFor(`lab=evaluate&${scenario(columns)}`, made)));
  cases.forEach(([columns, name], index) => {
    const ours = Array.from(
      { length: 12 },
      (_, seed) => evaluated(`${scenario(columns)}&seed=${seed}`, made).estimates[name].value,
    );
    const mean = ours.reduce((a, b) => a + b) / ours.length;
    const spread = Math.hypot(...ours.map((value) => value - mean)) / Math.sqrt(ours.length - 1);
    assert.ok(
      Math.abs(modelsIn(outputs[index])[0][1][name] - mean) <= 4.5 * spread,
      `${name}: ${mean} ± ${spread}\n${outputs[index]}`,
    );
  });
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
    "lab=tuning&problem=groups&learner=knn&values=1,5&m=40&k=2&inner=2",
    "lab=tuning&problem=groups&scheme=kfold&learner=knn&values=1,5&m=40&k=2&inner=2",
    "lab=tuning&problem=series&learner=tree&values=1,3&m=40&k=2&inner=2",
    "lab=tuning&problem=linear&learner=lasso&dim=6&active=2&values=0.05,1&k=2&inner=2",
    "lab=tuning&data=penguins&target=sex&scheme=stratified&metric=auc&learner=knn&values=1,5&m=40&k=2&inner=2",
    "lab=tuning&data=penguins&metric=f1&learner=tree&values=1,3&m=40&k=2&inner=2",
    "lab=tuning&data=penguins&target=sex&metric=balanced_error&learner=knn&values=2,4&m=40&k=2&inner=2",
    "lab=tuning&data=engel&metric=r2&values=0.01,1&m=40&k=2&inner=2",
    "lab=compare&problem=linear&dim=4&a.learner=ridge&a.inputs=first&b.learner=ridge&b.inputs=all&m=30&k=2&repeats=2",
    "lab=splits&learner=boost&trees=10&m=30&k=2&schemes=kfold",
    "lab=tuning&learner=lasso&problem=linear&values=0.1,1&m=30&k=2&inner=2",
    "lab=tuning&learner=stepwise&values=1,2&m=30&k=2&inner=2",
    "lab=leaks&k=3",
    "lab=leaks&leak=oversample&k=3&t=2&copies=2",
  ].map((scenario) => [scenario]);
  const [tied, dates] = [tiedTable(), join(tables, "tied-dates.csv")];
  scenarios.push(
    ["lab=splits&target=answer&learner=logistic&m=4&k=4&schemes=stratified", tied],
    ["lab=splits&target=half&group=person&gaps=drop&learner=knn&t=2&m=16&k=2&schemes=kfold,grouped", tied],
    ["lab=splits&order=date&learner=knn&t=1&m=60&k=2&schemes=blocked,forward", dates],
    ["lab=tuning&target=half&learner=tree&tune=depth&values=0,2&m=21&k=2&inner=2", tied],
    ["lab=compare&target=answer&a.learner=knn&b.learner=logistic&m=20&k=2&repeats=2", tied],
  );
  const outputs = outputsOf(scenarios.map(([scenario, file]) => scriptFor(`${scenario}&trials=${TRIALS}`, file)));
  scenarios.forEach(([scenario, file], index) => {
    const theirs = numbersIn(outputs[index]);
    const { estimates, trials } = JSON.parse(native("run", `${scenario}&trials=400`, "--json", ...withFile(file)));
    // Ten trials say too little about a square, or about a rare verdict.
    const means = Object.entries(theirs).filter(([name]) => !/^(mse|says)_/.test(name));
    assert.ok(means.length > 0 && Object.keys(theirs).every((name) => name in estimates), outputs[index]);
    for (const [name, value] of means) {
      const allowed = 4.5 * estimates[name].se * Math.sqrt(1 + trials / TRIALS);
      assert.ok(Math.abs(value - estimates[name].value) <= allowed, `${scenario}: ${name} ${estimates[name].value}, ${value}`);
    }
  });
});

test("the script's curve is the engine's curve", () => {
  const formulas = [
    "-x^2+2^x^2-2^-x",
    "1-(x-2)/(3/(x+2))-(-x)^2",
    "sin(2 pi x)cos(x)+tan(x)tanh(e x)",
    "max(x,0,-x/2)min(x,1e-3)+sign(x-0.3)sqrt(abs(x))",
    "log(2+x)exp(-x)through(0,1,-1,2)",
    "2^3^2/100",
  ];
  // So large a penalty makes the fit 0, and its true error is then the mean square of the curve.
  const keys = "lab=splits&problem=curve&learner=ridge&degree=0&lambda=1000000&noise=0&m=4&schemes=training&trials=2";
  const scenarios = formulas.map((f) => `${keys}&f=${encodeURIComponent(f)}`);
  const meanSquare = "\nprint('mean_square', np.mean(true_curve(np.linspace(-1, 1, 400_001)) ** 2))";
  const outputs = outputsOf(scenarios.map((scenario) => scriptFor(scenario) + meanSquare));
  scenarios.forEach((scenario, index) => {
    const ours = JSON.parse(native("run", scenario, "--json")).estimates.error_rate_refit.value;
    assert.ok(
      Math.abs(numbersIn(outputs[index]).mean_square / ours - 1) < 1e-4,
      `${formulas[index]}: ${ours}, ${outputs[index]}`,
    );
  });
});

test("the script follows each key of the curve, the noise and the inputs", () => {
  const TRIALS = 30;
  const scenarios = [
    "problem=curve&f=3sign(x)&sd=2+2x&tails=gaussian",
    "problem=curve&f=through(0,2,0)&outliers=0.2",
    "problem=curve&tails=t&df=12&noise=2&learner=svr&degree=1",
    "problem=curve&shift=3&learner=knn",
    "problem=curve&f=exp(2x)&shift=-3&learner=knn",
    "problem=groups&f=4abs(x)&learner=knn",
    "problem=series&f=4abs(x)&learner=tree",
    "problem=linear&dim=6&active=2&rho=0.8&lambda=3&noise=0.2",
    "problem=linear&dim=3&rho=-0.4&lambda=3&noise=0.2",
    "data=moons&rare=0.1&learner=knn&t=9",
  ].map((keys) => `lab=splits&m=40&k=2&schemes=training,kfold&${keys}`);
  const outputs = outputsOf(scenarios.map((scenario) => scriptFor(`${scenario}&trials=${TRIALS}`)));
  scenarios.forEach((scenario, index) => {
    const { estimates, trials } = JSON.parse(native("run", `${scenario}&trials=400`, "--json"));
    for (const name of ["error_rate_refit", "bias_training", "bias_kfold"]) {
      const [{ value, se }, theirs] = [estimates[name], numbersIn(outputs[index])[name]];
      assert.ok(
        Math.abs(theirs - value) <= 4.5 * se * Math.sqrt(1 + trials / TRIALS),
        `${scenario}: ${name} ${value}, ${theirs}`,
      );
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

test("the page offers the table that the script reads, as the command saves it", async () => {
  const file = join(tables, "day-first.csv");
  const page = await site.open("#lab=evaluate&learners=&k=3");
  for (const own of [undefined, file]) {
    if (own) {
      await drop(page, basename(own), readFileSync(own, "utf8"));
      await page.waitForURL(/day-first/);
    }
    const { scenario } = await settled(page);
    await page.getByRole("button", { name: "Copy as Python" }).click();
    const [script, table] = [await download(page, "Save the script"), await download(page, "Save the table")];
    assert.ok(String(script.bytes).includes(`"${basename(table.path)}"`));
    assert.ok(modelsIn(outputsOf([String(script.bytes)])[0]).length >= 2);
    assert.equal(String(script.bytes), scriptFor(scenario, own));
    assert.equal(String(table.bytes), `\ufeff${readFileSync(table.path, "utf8")}`);
    await button(page, "Close").click();
  }
});
