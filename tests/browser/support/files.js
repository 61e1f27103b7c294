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

/** Takes the name and the text or the bytes of each file in turn. */
export const drop = (page, ...files) =>
  page
    .locator(".app")
    .first()
    .evaluate(
      (app, files) => {
        const dataTransfer = new DataTransfer();
        const part = (content) => (Array.isArray(content) ? new Uint8Array(content) : content);
        for (let at = 0; at < files.length; at += 2) dataTransfer.items.add(new File([part(files[at + 1])], files[at]));
        app.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      files.map((item) => (Buffer.isBuffer(item) ? [...item] : item)),
    );
