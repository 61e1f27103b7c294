// Builds the page's workbook reader (tools/workbook), which is a WebAssembly module apart from the engine.

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

const TARGET = "wasm32-unknown-unknown";

/** @param {string} tool @param {string[]} options */
const runs = (tool, ...options) => spawnSync(tool, options).status === 0;

/** Without either of the two tools the module works as well, but is larger. */
function build() {
  execFileSync("cargo", ["build", "-p", "kfold-workbook", "--profile", "workbook", "--target", TARGET], { stdio: "inherit" });
  const folder = join(process.env.CARGO_TARGET_DIR ?? "target", TARGET, "workbook");
  const [built, bound, optimised] = ["kfold_workbook", "reader_bg", "reader"].map((name) => join(folder, `${name}.wasm`));
  // A dependency of calamine leaves notes for wasm-bindgen, which takes them out. The glue that it writes is not needed.
  const module = runs("wasm-bindgen", "--target=no-modules", `--out-dir=${folder}`, "--out-name=reader", built) ? bound : built;
  return readFileSync(runs("wasm-opt", module, "-O1", "-o", optimised) ? optimised : module);
}

/** A development build reuses any module that was built from the same source, in any checkout. @param {boolean} isRelease */
export function workbookModule(isRelease) {
  if (isRelease) return build();
  const sources = ["src/workbook", "tools/workbook"].flatMap((folder) => readdirSync(folder).map((file) => join(folder, file)));
  const hash = createHash("sha256").update(/name = "calamine"\s+version.*/.exec(readFileSync("Cargo.lock", "utf8"))?.[0] ?? "");
  for (const source of sources) hash.update(readFileSync(source));
  const cached = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), `kfold-lab/workbook-${hash.digest("hex")}.wasm`);
  if (!existsSync(cached)) {
    mkdirSync(dirname(cached), { recursive: true });
    writeFileSync(`${cached}.${process.pid}`, build());
    renameSync(`${cached}.${process.pid}`, cached);
  }
  return readFileSync(cached);
}
