// The native command, whose digits every browser must match. `cargo test` or `cargo build` makes it.

import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { root } from "./server.js";

const command = join(resolve(root, process.env.CARGO_TARGET_DIR ?? "target"), "debug/kfold-lab");

/** Runs it in this folder. */
export const nativeIn = (cwd, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });

export const native = (...args) => nativeIn(undefined, ...args);

export const nativeResult = (scenario) => JSON.parse(native("run", scenario, "--json"));
