// The native command's Result, which every browser must match digit for digit.

import { execFileSync } from "node:child_process";
import { root } from "./server.js";

export function nativeResult(scenario) {
  const command = ["run", "--quiet", "--bin", "kfold-lab", "--", "run", scenario, "--json"];
  return JSON.parse(execFileSync("cargo", command, { cwd: root, encoding: "utf8" }));
}
