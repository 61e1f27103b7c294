// Choosing what a shared link shows: which figure, which controls and which theme.

import { h, spoken, typeset } from "../dom.js";

/** A list with nothing in it would not survive in a link. */
const NO_CONTROLS = "none";

/** @param {import("../lab.js").Lab} lab @param {() => void} onchange */
export function pickers({ setup, view }, onchange) {
  /** @param {string} name @param {string[][]} options @param {string} chosen */
  const menu = (name, options, chosen = "") =>
    h("select", { name }, ...options.map(([value, label]) => new Option(spoken(label), value, false, value === chosen)));
  const figure = menu("figure", [["", "The whole lab"], ...setup.figures.map(({ name, title }) => [name, title])], view.figure);
  const theme = menu(
    "theme",
    [
      ["", "The reader’s"],
      ["light", "Light"],
      ["dark", "Dark"],
    ],
    view.theme,
  );

  const listed = view.controls?.split(/[\s,]+/);
  const ticks = setup.controls.map(({ key, label, group }) => {
    const input = h("input", { type: "checkbox", value: key, checked: listed?.includes(key) ?? group === "main" });
    return { input, element: h("label", { class: "tick" }, input, h("span", {}, typeset(label))) };
  });
  const element = h(
    "div",
    { class: "pickers", onchange },
    h("label", {}, h("b", {}, "Figure"), figure),
    h("label", {}, h("b", {}, "Theme"), theme),
    h("fieldset", {}, h("legend", {}, "Controls"), ...ticks.map((tick) => tick.element)),
  );

  function chosen() {
    const inputs = ticks.map(({ input }) => input);
    const asUsual = !listed && inputs.every((input) => input.checked === input.defaultChecked);
    const keys = inputs.filter((input) => input.checked).map((input) => input.value);
    return {
      figure: figure.value || undefined,
      controls: asUsual ? undefined : keys.join(",") || NO_CONTROLS,
      theme: theme.value || undefined,
    };
  }
  return { element, chosen };
}
