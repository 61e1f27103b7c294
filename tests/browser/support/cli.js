// The native command, whose digits every browser must match. `cargo test` or `cargo build` makes it.

import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { root } from "./server.js";

const command = join(resolve(root, process.env.CARGO_TARGET_DIR ?? "target"), "debug/kfold-lab");

export const native = (...args) => execFileSync(command, args, { encoding: "utf8", stdio: "pipe" });

export const nativeResult = (scenario) => JSON.parse(native("run", scenario, "--json"));
