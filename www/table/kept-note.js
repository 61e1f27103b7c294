// Says that the browser keeps the user's tables, beside the button that forgets them.

import { dataOf, removeTables } from "../engine/tables.js";
import { button, h, setText } from "../ui/dom.js";
import { forgetKept, kept, mayKeepTables, updateKept } from "./kept.js";

/** @param {import("../model/lab.js").Lab} lab */
async function forget(lab) {
  await forgetKept();
  removeTables(lab.loaded);
  lab.tablesChanged();
  const text =
    kept.keys.length > 0 ? "The browser could not delete your tables. Clear this site’s data in its settings." : undefined;
  lab.notify(text ?? "This browser no longer holds any of your tables.", Boolean(text));
}

/**
 * @param {import("../model/lab.js").Lab} lab @param {AbortSignal} signal
 * @param {{ ofAny: boolean }} options it shows if any table is kept, and not only the one in use
 */
export function keptNote(lab, signal, { ofAny }) {
  const [sentence, forgetting] = [h("span"), button("", () => forget(lab), { class: "chip" })];
  const element = h("p", { class: "kept", hidden: true }, sentence, " ", forgetting);
  if (!mayKeepTables(lab.host)) return element;
  const update = () => {
    const count = kept.keys.length;
    const inUse = kept.keys.includes(dataOf(lab.setup.scenario));
    element.hidden = ofAny ? count === 0 : !inUse;
    const subject = count > 1 ? `${count} tables are` : inUse ? "This table is" : "One table is";
    setText(sentence, `${subject} stored in this browser for a day.`);
    setText(forgetting, count > 1 ? "Forget them" : "Forget it");
  };
  kept.addEventListener("change", update, { signal });
  lab.on("setup", update, signal);
  // Another tab may have kept or forgotten some.
  document.addEventListener("visibilitychange", () => updateKept(), { signal });
  update();
  return element;
}
