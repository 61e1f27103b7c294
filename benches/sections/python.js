// The Python package, from the wheel that `tools/dev bench` has packed.

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { root } from "../../tests/browser/support/server.js";
import { atLeast, atMost, millis, number, printTable } from "../report.js";

const run = (...words) => execFileSync(process.env.PYTHON ?? "python3", words, { encoding: "utf8" });

export function python() {
  const wheels = join(root, "target/wheels");
  const wheel = join(
    wheels,
    readdirSync(wheels).find((name) => name.endsWith(".whl")),
  );
  // pip keeps an earlier build of the same version unless it is told not to.
  for (const flags of [[], ["--force-reinstall", "--no-deps"]]) run("-m", "pip", "install", "--quiet", ...flags, wheel);
  const command = join(resolve(root, process.env.CARGO_TARGET_DIR ?? "target"), "release/kfold-lab");
  const { builtIn, loops, jobs, wait } = JSON.parse(run(join(root, "benches/peers/package.py"), command));

  const table = (columns, rows, judge, target) =>
    printTable(
      [...columns, "Median ratio", "Target", "Verdict"],
      rows.map(([name, a, b, ratio]) => [
        `\`${name}\``,
        millis(1000 * a),
        millis(1000 * b),
        `${number(ratio)}×`,
        ...judge(ratio, target, "×"),
      ]),
    );
  table(["Built-in learners", "`kl.run`", "Command line"], builtIn, atMost, 1.1);
  table(["An estimator", "`kl.run`", "Hand-written loop"], loops, atMost, 1);
  table(["An estimator", "One job", "Two jobs"], jobs, atLeast, 1.7);
  console.log(`While a built-in learner ran, another Python thread waited for at most ${millis(1000 * wait)}.\n`);
}
