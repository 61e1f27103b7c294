// The page at the stated limits: how long the first result takes, and whether the page still answers meanwhile.

import { restingPage } from "../pages.js";
import { millis, printTable } from "../report.js";

const TIMEOUT_MILLIS = 20_000;
const SCENARIOS = [
  "learner=ridge&degree=100&n=10000",
  "learner=ridge&problem=linear&dim=100&n=10000",
  "learner=svr&problem=linear&dim=100&n=10000",
  "learner=knn&k=100000&n=1",
  "lab=stability&n=10000",
  "lab=intervals&n=10000",
  "lab=nfl&n=99999&b=p50",
  "lab=nfl&trials=1e10",
];
/** Rows and columns. Each fills most of the 20 MB. */
const TABLES = [
  [100_000, 32],
  [16_000, 200],
];

export async function limits(site) {
  const cases = [
    ...SCENARIOS.map((scenario) => [`\`${scenario}\``, { scenario }]),
    ...TABLES.map(([rows, columns]) => [
      `A dropped file of ${rows.toLocaleString("en-GB")} rows and ${columns} columns`,
      { rows, columns },
    ]),
  ];
  const rows = [];
  for (const [name, options] of cases) {
    const { page } = await restingPage(site);
    const { first, longest, back } = await page.evaluate(visit, { ...options, timeout: TIMEOUT_MILLIS });
    rows.push([name, millis(first ?? Infinity), longest > 0 ? millis(longest) : "none", millis(back ?? Infinity)]);
    await page.close();
  }
  printTable(["At a limit", "First trial", "Longest task over 50 ms", "Back to the default's picture"], rows);
}

async function visit({ scenario, rows, columns, timeout }) {
  const { probe } = window;
  const dataTransfer = new DataTransfer();
  if (!scenario) {
    const line = (cell) => Array.from({ length: columns }, (_, column) => cell(column)).join(",");
    const body = Array.from({ length: rows }, (_, row) =>
      line((column) => Math.abs(Math.sin(row * columns + column) ** 3).toFixed(3)),
    );
    dataTransfer.items.add(new File([[line((column) => `x${column}`), ...body].join("\n")], "large.csv"));
  }
  await new Promise((resolve) => setTimeout(resolve, 200));
  probe.longTasks.splice(0);
  const before = probe.lab().result.scenario;
  const start = scenario ? probe.open(scenario) : performance.now();
  if (!scenario) probe.find(".app").dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  const first = await probe.until(start, () => probe.lab().result.scenario !== before && probe.lab().result.trials > 0, timeout);
  await new Promise((resolve) => setTimeout(resolve, 500));
  const longest = Math.max(0, ...probe.longTasks);
  probe.find("dialog")?.close();
  const left = probe.open("seed=1");
  return { first, longest, back: await probe.until(left, () => probe.pictured(left)) };
}
