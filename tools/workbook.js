// Builds the page's workbook reader (tools/workbook), which is a WebAssembly module apart from the engine.

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const EXPORTS = ["memory", "reserve", "read"];
const [CUSTOM_SECTION, EXPORT_SECTION] = [0, 7];

/**
 * The module with only our exports and no notes. A dependency of calamine brings in over a thousand exports for
 * wasm-bindgen, which nothing here calls, and no linker option leaves them out.
 * @param {Buffer} module
 */
function stripped(module) {
  const kept = [module.subarray(0, 8)];
  let at = 8;
  /** @returns {number} */
  const number = (byte = module[at++]) => (byte < 128 ? byte : byte - 128 + 128 * number());
  const name = (length = number()) => module.toString("utf8", at, (at += length));
  while (at < module.length) {
    const [start, section, size] = [at, module[at++], number()];
    const end = at + size;
    if (section === EXPORT_SECTION) {
      const entries = Array.from({ length: number() }, () => {
        const [from, exported] = [at, name(), number(), number()];
        return EXPORTS.includes(exported) ? [...module.subarray(from, at)] : [];
      }).flat();
      kept.push(Buffer.from([section, entries.length + 1, EXPORTS.length, ...entries]));
    } else if (section !== CUSTOM_SECTION || name() === "target_features") {
      kept.push(module.subarray(start, end));
    }
    at = end;
  }
  return Buffer.concat(kept);
}

function build() {
  execFileSync("cargo", ["build", "-p", "kfold-workbook", "--profile", "workbook", "--target", TARGET], { stdio: "inherit" });
  const built = join(process.env.CARGO_TARGET_DIR ?? "target", TARGET, "workbook/kfold_workbook.wasm");
  const input = stripped(readFileSync(built));
  // Without wasm-opt the module works as well, but is larger.
  const optimised = spawnSync("wasm-opt", ["-", "-O1", "-o", "-"], { input, maxBuffer: 1 << 24 });
  return optimised.status === 0 ? optimised.stdout : input;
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
