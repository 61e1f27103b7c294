// Line icons on a 20-unit grid, and the buttons that carry them.

import { button } from "./dom.js";

const PATHS = {
  play: "M6 4l10 6-10 6z",
  pause: "M7 4.5v11M13 4.5v11",
  again: "M4.2 8A6.2 6.2 0 114 11.5M3.5 3.5V8H8",
  step: "M5 5l7 5-7 5zM15.5 4.5v11",
  seed: "M5 3h10a2 2 0 012 2v10a2 2 0 01-2 2H5a2 2 0 01-2-2V5a2 2 0 012-2zM7 7h.1M10 10h.1M13 13h.1M13 7h.1M7 13h.1",
  table: "M3 4h14v12H3zM3 8h14M3 12h14M8 4v12",
  expand: "M3 8V3h5M12 3h5v5M17 12v5h-5M8 17H3v-5",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  close: "M5 5l10 10M15 5L5 15",
  theme: "M16.5 12A7 7 0 018 3.5a7 7 0 108.5 8.5z",
  previous: "M12 4l-6 6 6 6",
  down: "M4 7l6 6 6-6",
  next: "M8 4l6 6-6 6",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("class", `icon ${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", PATHS[name]);
  return svg;
}

/** @param {keyof typeof PATHS} name @param {string} label @param {() => unknown} onclick */
export const iconButton = (name, label, onclick) =>
  button(icon(name), onclick, { class: "tool", "aria-label": label, title: label });
