// Installs the npm packages unless this Node has already installed this lock file. It also runs as a program.

import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const STAMP = "node_modules/.installed-for";

export function installPackages() {
  // npm silently leaves out binary packages that do not suit the Node that runs it.
  const lock = createHash("sha256").update(readFileSync("package-lock.json")).digest("hex");
  const wanted = [process.version, process.platform, process.arch, lock].join(" ");
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === wanted) return;
  execSync("npm ci --no-audit --no-fund", { stdio: "inherit" });
  writeFileSync(STAMP, wanted);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) installPackages();
