// Finds the browsers on this machine. As a program, it fails if there is no Chromium.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((directory) => join(directory, name))
    .find(existsSync);

export const chromiumPath = [
  process.env.CHROMIUM,
  // The headless shell opens a page for a third of the full browser's work.
  ...["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"].map(onPath),
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  chromium.executablePath(),
].find((path) => path && existsSync(path));

if (process.argv[1] === fileURLToPath(import.meta.url)) process.exit(chromiumPath ? 0 : 1);
