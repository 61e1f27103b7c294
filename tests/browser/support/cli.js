// The native command's Result, which every browser must match digit for digit.

import { execFileSync } from "node:child_process";
import { root } from "./server.js";

export const native = (...args) =>
  execFileSync("cargo", ["run", "--quiet", "--bin", "kfold-lab", "--", ...args], { cwd: root, encoding: "utf8" });

export const nativeResult = (scenario) => JSON.parse(native("run", scenario, "--json"));
