// The texts that the Share dialog hands out, each made from the keys of one link.

import page from "../../index.html";
import { packedModule, packedWorkbook } from "../engine/packed.js";
import { h } from "../ui/dom.js";
import { usualSize } from "./frame-size.js";
import { oneFile } from "./one-file.js";

/** @typedef {{ scenario: string, figure?: string, controls?: string, theme?: string }} Choice */

/** Empty in the one-file copy, whose script is inline. */
const ownAddress = document.currentScript?.getAttribute("src")
  ? /** @type {HTMLScriptElement} */ (document.currentScript).src
  : "";
/** The site's own script holds no engine, but the whole one lies beside it. */
const scriptAddress = ownAddress && !kfoldLabModule ? new URL("kfold-lab.js", ownAddress).href : ownAddress;

/** @param {Choice} choice */
const fragment = ({ scenario, ...view }) =>
  [scenario, ...Object.entries(view).flatMap(([key, value]) => (value === undefined ? [] : `${key}=${value}`))].join("&");

/** @param {Choice} choice */
export const link = (choice) => `${location.href.split(/[?#]/)[0]}#${fragment(choice)}`;

/** Whether other people's devices can open `link`. */
export const reachable = () =>
  /^https?:$/.test(location.protocol) && !/^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname);

/** @param {Choice} choice */
export const elementSnippet = (choice) =>
  `${h("script", { src: scriptAddress || "kfold-lab.js" }).outerHTML}\n${h("kfold-lab", choice).outerHTML}`;

/** @param {Choice} choice @param {string} title */
export function iframeSnippet(choice, title, { width, height } = usualSize(choice.figure)) {
  return h("iframe", { src: link(choice), title, width, height, style: "border: 0; max-width: 100%", allow: "fullscreen" })
    .outerHTML;
}

export const script = async () => `(${kfoldLabScript})("${packedModule()}","${await packedWorkbook()}");\n`;

/** The whole app, opening on this choice. @param {Choice} choice @param {string} table markup that carries a table */
export async function offlineCopy(choice, table = "") {
  const element = h("kfold-lab", { site: true, scenario: fragment(choice) }).outerHTML;
  return oneFile(
    page,
    await script(),
    element.replace(/(?=<\/kfold-lab>$)/, () => table),
  );
}
