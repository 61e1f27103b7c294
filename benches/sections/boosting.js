// Boosting on a large table, beside scikit-learn's histogram boosting and LightGBM.

import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { root } from "../../tests/browser/support/server.js";
import { atLeast, atMost, median, millis, number, printTable } from "../report.js";

const [ROWS, INPUTS, FOLDS, TREES, DEPTH, ROUNDS] = [50_000, 20, 5, 100, 5, 3];
const PEERS = ["scikit-learn", "LightGBM"];

/**
 * Friedman's first problem, with a noise variance of a quarter. An interaction of inputs that have no effect alone would
 * not do: trees find it by luck, and the two peers' errors then differ by a fifth.
 */
function table() {
  let state = 1;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const line = () => {
    const x = Array.from({ length: INPUTS }, uniform);
    const y = 10 * Math.sin(Math.PI * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4] + 0.5 * normal();
    return [...x, y].map((value) => value.toFixed(4)).join(",");
  };
  const names = [...Array.from({ length: INPUTS }, (_, at) => `x${at}`), "target"];
  return [names.join(","), ...Array.from({ length: ROWS }, line)].join("\n");
}

/** Linux keeps a process's peak memory while the process runs. @param {number | undefined} pid */
function peakMegabytes(pid) {
  try {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1000;
  } catch {
    return 0;
  }
}

/** The whole command: it also reads the file, checks the table and works out intervals. @param {string} file */
async function ours(file) {
  const command = join(resolve(root, process.env.CARGO_TARGET_DIR ?? "target"), "release/kfold-lab");
  const scenario = `lab=evaluate&learner=boost&learners=&metric=mse&k=${FOLDS}&trees=${TREES}&depth=${DEPTH}&rate=0.1`;
  const start = performance.now();
  const running = promisify(execFile)(command, ["run", scenario, "--data", file, "--threads", "1", "--json"]);
  let megabytes = 0;
  const watch = setInterval(() => (megabytes = Math.max(megabytes, peakMegabytes(running.child.pid))), 20);
  const { stdout } = await running.finally(() => clearInterval(watch));
  return { millis: performance.now() - start, mse: JSON.parse(stdout).estimates.mse.value, megabytes };
}

export async function boosting() {
  const folder = mkdtempSync(join(tmpdir(), "kfold-lab-"));
  const file = join(folder, "table.csv");
  writeFileSync(file, table());
  const theirs = (/** @type {string} */ library) => {
    const words = [join(root, "benches/peers/boosting.py"), library, file, ...[FOLDS, TREES, DEPTH].map(String)];
    return JSON.parse(execFileSync(process.env.PYTHON ?? "python3", words, { encoding: "utf8" }));
  };
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push([await ours(file), ...PEERS.map(theirs)]);
  rmSync(folder, { recursive: true });
  const [own, ...others] = rounds[0].map((first, side) => ({ ...first, millis: median(rounds.map((it) => it[side].millis)) }));
  const row = (/** @type {{ millis: number, mse: number }} */ other, /** @type {number} */ at) => {
    const [speed, error] = [other.millis / own.millis, own.mse / other.mse];
    const verdicts = [`${number(speed)}×`, ...atLeast(speed, 1.5, "×"), `${number(error)}×`, ...atMost(error, 1.1, "×")];
    return [PEERS[at], millis(other.millis), number(other.mse), ...verdicts];
  };
  printTable(
    [`${number(ROWS)} rows by ${INPUTS}, ${FOLDS} folds`, "Time", "MSE", "Our speed", "Target", "", "Our error", "Target", ""],
    [
      [`kfold-lab, in ${number(own.megabytes)} MB`, millis(own.millis), number(own.mse), ...Array(6).fill("")],
      ...others.map(row),
    ],
  );
}
