// Files into and out of a page.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { button } from "./page.js";

export const scratch = mkdtempSync(join(tmpdir(), "kfold-lab-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** Presses a button, and gives the file that it saves. */
export async function download(page, label) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  const path = join(scratch, file.suggestedFilename());
  await file.saveAs(path);
  return { path, bytes: readFileSync(path) };
}

export const drop = (page, name, text) =>
  page
    .locator(".app")
    .first()
    .evaluate(
      (app, [name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        app.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, text],
    );
