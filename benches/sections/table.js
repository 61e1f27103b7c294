// Your table: the wait for a ranking, its speed and its scores beside scikit-learn's, and the intervals' coverage.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { root } from "../../tests/browser/support/server.js";
import { restingPage } from "../pages.js";
import { atLeast, atMost, median, millis, number, printTable } from "../report.js";

/** Fewer folds and trees than the defaults, on both sides, so that scikit-learn's forests take under a minute. */
const RACE = { k: 5, trees: 20 };
const LONGEST_WAIT_MILLIS = 300_000;
const COMMAND = join(resolve(root, process.env.CARGO_TARGET_DIR ?? "target"), "release/kfold-lab");

/** What benches/peers/defaults.py prints. It may use every core, as the page does. @param {string[]} args */
function peer(...args) {
  const env = { ...process.env, OMP_NUM_THREADS: String(availableParallelism()) };
  const script = join(root, "benches/peers/defaults.py");
  return JSON.parse(execFileSync(process.env.PYTHON ?? "python3", [script, ...args], { encoding: "utf8", env }));
}

/**
 * The last column is the target. In a mixed table, a third of the others are text, and some cells are empty.
 * @param {number} rows @param {number} columns @param {{ classes?: boolean, mixed?: boolean }} kind
 */
function table(rows, columns, { classes = true, mixed = false }) {
  let state = 1;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const line = () => {
    const x = Array.from({ length: columns - 1 }, uniform);
    const y = 3 * x[0] - 4 * x[1] * x[2] + x[3] + uniform() - 1.5;
    const cell = (value, at) =>
      !mixed ? value.toFixed(3) : uniform() < 0.03 ? "" : at % 3 === 2 ? "abcde"[Math.floor(5 * value)] : value.toFixed(3);
    return [...x.map(cell), classes ? Number(y > 0) : y.toFixed(3)].join(",");
  };
  const names = [...Array.from({ length: columns - 1 }, (_, at) => `x${at}`), "target"];
  return [names.join(","), ...Array.from({ length: rows }, line)].join("\n");
}

/** Runs in the page: drops a file, and gives the time at which it did. */
async function drop(text) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "table.csv"));
  // Making the file is a long task, and none of the page's.
  await new Promise((resolve) => setTimeout(resolve, 200));
  window.probe.longTasks.splice(0);
  window.probe.find(".app").dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  return performance.now();
}

/** Milliseconds from the drop of a table to its whole ranking. @param {string} text */
async function waitFor(site, text) {
  const { page } = await restingPage(site);
  const wait = await page.evaluate(
    ([start, limit]) => window.probe.until(start, () => window.probe.lab().result.evaluation?.complete, limit),
    [await page.evaluate(drop, text), LONGEST_WAIT_MILLIS],
  );
  await page.close();
  return wait ?? Infinity;
}

export async function yourTable(site) {
  const waits = [];
  for (let round = 0; round < 5; round++) waits.push(await waitFor(site, table(900, 12, { mixed: true })));
  const wide = await waitFor(site, table(200, 5000, {}));
  const { theirs, first, whole, longest, megabytes } = await largest(site);
  printTable(
    ["In the page", "Measured", "Target", ""],
    [
      [
        "900 rows by 12 mixed columns: from the drop to the whole ranking",
        millis(median(waits)),
        ...atMost(median(waits), 2000, " ms"),
      ],
      ["200 rows by 5,000 columns: the same", millis(wide), "", ""],
      ["100,000 rows by 30: scikit-learn cross-validates its boosting alone", millis(theirs), "", ""],
      ["From the drop to a first ranking, of a learner and the baseline", millis(first), ...atMost(first, theirs, " ms")],
      ["From the drop to the whole ranking", millis(whole), ...atMost(whole, 5 * theirs, " ms")],
      ["The longest task on the main thread meanwhile", millis(longest), ...atMost(longest, 250, " ms")],
      ["Peak memory of the page and its workers", `${number(megabytes)} MB`, ...atMost(megabytes, 600, " MB")],
    ],
  );
  race();
}

async function largest(site) {
  const [text, folder] = [table(100_000, 30, { mixed: true }), mkdtempSync(join(tmpdir(), "kfold-lab-"))];
  writeFileSync(join(folder, "table.csv"), text);
  const theirs = peer("time", join(folder, "table.csv"));
  rmSync(folder, { recursive: true });
  const { page } = await restingPage(site);
  const seen = await page.evaluate(
    async ([start, limit]) => {
      const { probe } = window;
      const until = async (test) => (await probe.until(start, () => test(probe.lab().result.evaluation), limit)) ?? Infinity;
      const first = await until((found) => found?.ranking.length > 1);
      return { first, whole: await until((found) => found?.complete), longest: Math.max(0, ...probe.longTasks) };
    },
    [await page.evaluate(drop, text), LONGEST_WAIT_MILLIS],
  );
  const devtools = await site.browser.newBrowserCDPSession();
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  const peak = ({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]) / 1000;
  const megabytes =
    process.platform === "linux" ? Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peak)) : NaN;
  await page.close();
  return { ...seen, theirs, megabytes };
}

/** Both sides read the file. Ours also starts a process, fits the baseline, checks the table and works out intervals. */
function race() {
  const folder = mkdtempSync(join(tmpdir(), "kfold-lab-"));
  const file = join(folder, "table.csv");
  const rows = [];
  for (const task of ["classes", "numbers"]) {
    writeFileSync(file, table(10_000, 31, { classes: task === "classes" }));
    const script = [join(root, "benches/peers/table.py"), file, task, String(RACE.k), String(RACE.trees)];
    for (const [learner, theirs] of Object.entries(
      JSON.parse(execFileSync(process.env.PYTHON ?? "python3", script, { encoding: "utf8" })),
    )) {
      const start = performance.now();
      const scenario = `lab=evaluate&learner=${learner}&learners=&lambda=0.01&t=5&depth=5&k=${RACE.k}&trees=${RACE.trees}`;
      execFileSync(COMMAND, ["run", scenario, "--data", file, "--threads", "1", "--json"], { stdio: "pipe" });
      const ours = performance.now() - start;
      rows.push([
        `\`${learner}\`, ${task}`,
        millis(ours),
        millis(theirs),
        `${number(theirs / ours)}×`,
        ...atLeast(theirs / ours, 1, "×"),
      ]);
    }
  }
  rmSync(folder, { recursive: true });
  printTable([`10,000 rows by 30, ${RACE.k} folds, one thread`, "Native", "scikit-learn", "Ratio", "Target", ""], rows);
}

export function defaults() {
  const rows = peer(COMMAND).map(({ table, metric, ours, theirs }) => {
    const ratio = ours[1] / theirs[1];
    const scores = [ours, theirs].map(([name, loss]) => `${number(loss)} (${name})`);
    return [table, metric, ...scores, number(ratio), ...atMost(ratio, 1.1, "")];
  });
  printTable(["Table", "Loss", "Best of the default ranking", "Best of scikit-learn", "Ratio", "Target", ""], rows);
}

export function coverage() {
  const test = ["test", "--locked", "--lib", "print_coverage", "--", "--ignored", "--nocapture"];
  const printed = execFileSync("cargo", test, { cwd: root, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  console.log(`${printed.match(/\|.*/g).join("\n")}\n`);
}
