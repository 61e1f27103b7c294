// The menu of a workbook's sheets. It is hidden unless the table is one of several.

import { ownTable } from "../engine/tables.js";
import { h } from "../ui/dom.js";
import { reopenTable } from "./files.js";

/**
 * @param {import("../model/lab.js").Lab} lab @param {AbortSignal} signal
 * @param {(message: string) => void} report gets the reason why a sheet was not opened, or "" if it was
 */
export function sheetMenu(lab, signal, report = (message) => message && lab.notify(message)) {
  const menu = h("select", { "aria-label": "Sheet" });
  const element = h("label", { class: "sheet-menu" }, "Sheet", menu);
  function update() {
    const { sheets = [], sheet } = ownTable(lab.setup.scenario) ?? {};
    element.hidden = !sheet;
    if ([...menu.options].map(({ value }) => value).join("\n") !== sheets.join("\n")) {
      menu.replaceChildren(...sheets.map((name) => h("option", { value: name }, name)));
    }
    menu.value = sheet ?? "";
  }
  menu.addEventListener("change", () =>
    reopenTable(lab, { key: "sheet", value: menu.value }).then(
      () => report(""),
      (error) => {
        update();
        report(error.message);
      },
    ),
  );
  lab.on("setup", update, signal);
  if (lab.setup) update();
  return element;
}
