// A table's columns: the target, the features, and what is left out and why.

import { button, h } from "../ui/dom.js";

/** @param {import("../engine/types.js").Setup} setup @param {(key: string, value: string) => void} edit */
export function preview({ table, awaitedFile, controls, simulates }, edit) {
  if (awaitedFile) return [h("p", {}, `This link is about the file “${awaitedFile}”. Links carry no data, so open it here.`)];
  if (!table) {
    const sample = button("Try the Palmer penguins", () => edit("data", "penguins"), { class: "chip" });
    const shape = "One row for each example, one column to predict, and columns of numbers or text to predict it from. ";
    return [h("p", { class: "table-help" }, shape, sample)];
  }
  const menu = controls.find(({ key }) => key === "target");
  const targets = menu && "choices" in menu ? menu.choices.map(({ value }) => value) : [];
  const rows = table.columns.map(({ name, role, missing, opening, toggled }) => {
    const isTarget = role === "target";
    const target = h("input", { type: "radio", name: "predict", checked: isTarget, "aria-label": `Predict ${name}` });
    target.addEventListener("change", () => edit("target", name));
    const feature = h("input", { type: "checkbox", checked: role === "feature", "aria-label": `Use ${name} as a feature` });
    feature.addEventListener("change", () => toggled && edit(...toggled));
    return h(
      "tr",
      { class: isTarget ? "target" : role === "feature" ? "feature" : "unused" },
      h("th", { scope: "row" }, name),
      h("td", {}, (isTarget || targets.includes(name)) && h("label", {}, target)),
      h(
        "td",
        {},
        toggled ? h("label", {}, feature, role === "likely identifier" && role) : isTarget ? "the target" : `left out: ${role}`,
      ),
      h("td", {}, missing > 0 && missing.toLocaleString("en")),
      h("td", { class: "opening" }, opening.map((cell) => cell || "–").join(" · ")),
    );
  });
  const asClasses = button("Take them as classes", () => edit("task", "classes"), { class: "chip" });
  const head = ["Column", "Predict", "Feature", "Missing", "First rows"].map((text) => h("th", { scope: "col" }, text));
  const columns = h("table", {}, h("thead", {}, h("tr", {}, ...head)), h("tbody", {}, ...rows));
  const drawing = simulates ? "In this lab the table stands for the population: each trial draws some of its rows." : "";
  return [
    h("p", { class: "table-summary" }, h("strong", {}, table.name), ` ${table.summary}`),
    ...(table.may_be_classes
      ? [h("p", { class: "table-ambiguity" }, "The target has just a few whole numbers.", asClasses)]
      : []),
    h("div", { class: "table columns", tabindex: 0, role: "group", "aria-label": "The table’s columns" }, columns),
    ...(table.warning ? [h("p", { class: "table-status error" }, table.warning)] : []),
    ...[...table.notes, table.warning ? "" : drawing, table.credit].flatMap((note) =>
      note ? [h("p", { class: "table-help" }, note)] : [],
    ),
  ];
}
