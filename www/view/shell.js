// The inside of the shadow root: styles, the site's header, notices, dialogs, and the lab or page that is open.

import { h, setChildren, typeset } from "../dom.js";
import { fileOpeners } from "../extensions.js";
import glossary from "../glossary/glossary.css";
import { explainOnDemand } from "../glossary/tip.js";
import base from "../style/base.css";
import controls from "../style/controls.css";
import figures from "../style/figures.css";
import top from "../style/header.css";
import layout from "../style/layout.css";
import { footer, header } from "./header.js";
import { iconButton } from "./icons.js";
import { handleKeys } from "./keys.js";
import { LabView } from "./lab-view.js";
import { Presenter } from "./present.js";

/** One parsed sheet for each text, shared by every element. @type {Map<string, CSSStyleSheet>} */
const sheets = new Map();

export class Shell {
  app = h("div", { class: "app", lang: "en-GB" });
  #notices = h("div", { class: "notices", role: "alert" });
  /** @type {{ name: string, view: import("../extensions.js").OpenPage } | undefined} */
  #page;
  #lab;
  #labView;
  #content;
  #chrome;

  /** @param {import("../lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    for (const css of [base, controls, figures, top, layout, glossary]) this.addStyle(css);
    const explanation = explainOnDemand(this.app, lab.signal);
    lab.on("setup", explanation.hide);
    this.presenter = new Presenter(lab, this.app);
    this.#labView = new LabView(lab, this.app, this.presenter);
    this.#content = h(lab.site ? "main" : "div", { class: "content" });
    this.#chrome = lab.site ? [header(lab), footer()] : [];
    this.app.classList.toggle("site", lab.site);
    this.app.append(...this.#chrome.slice(0, 1), this.#content, ...this.#chrome.slice(1));
    lab.root.replaceChildren(this.app);

    lab.on("setup", () => this.#showContent());
    lab.on("theme", () => this.#showTheme());
    lab.on("notices", () => this.#showNotices());
    lab.signal.addEventListener("abort", () => {
      this.#page?.view.close?.();
      this.app.remove();
    });
    this.#showTheme();
    this.app.addEventListener("click", (event) => this.#followLink(event));
    handleKeys(lab, this.app);
    this.#acceptFiles();
  }

  /** The view of the page that is open in place of a lab. */
  get page() {
    return this.#page?.view;
  }

  /** Adds a style sheet to this shadow root, once. @param {string} css */
  addStyle(css) {
    const sheet = sheets.get(css) ?? new CSSStyleSheet();
    if (!sheets.has(css)) sheet.replaceSync(css);
    sheets.set(css, sheet);
    const { root } = this.#lab;
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  }

  /** Opens a modal dialog, which is removed when it closes. @param {string} title @param {import("../dom.js").Child[]} content */
  dialog(title, ...content) {
    const heading = h("div", { class: "dialog-head" }, h("h2", {}, typeset(title)));
    const dialog = h("dialog", { "aria-label": heading.textContent ?? "" }, heading, ...content);
    heading.append(iconButton("close", "Close", () => dialog.close()));
    dialog.addEventListener("close", () => dialog.remove());
    this.app.append(dialog);
    dialog.showModal();
    return dialog;
  }

  #showContent() {
    const lab = this.#lab;
    const { page } = lab;
    if (page?.name === this.#page?.name) {
      this.#page?.view.update?.();
    } else {
      this.#page?.view.close?.();
      this.#page = page && { name: page.name, view: page.open(lab) };
    }
    const single = lab.presenting ?? lab.view.figure;
    this.app.dataset.mode = page ? "page" : single ? "single" : lab.site ? "full" : "stage";
    if (page) this.app.dataset.state = "page";
    setChildren(this.#content, [this.#notices, this.#page?.view.element ?? this.#labView.element]);
    if (!page) this.#labView.update();
  }

  #showTheme() {
    const { dark, site } = this.#lab;
    this.app.dataset.theme = dark ? "dark" : "light";
    if (!site) return;
    document.documentElement.style.colorScheme = this.app.dataset.theme;
    // Within a frame, the styles have to be worked out anyway.
    requestAnimationFrame(() => (document.body.style.background = getComputedStyle(this.app).getPropertyValue("--paper")));
  }

  #showNotices() {
    const lab = this.#lab;
    const rows = lab.notices.map((notice) => {
      const dismiss = () => lab.withdraw(notice.text);
      const text = h("p", {}, notice.text);
      return h("div", { class: notice.error ? "notice error" : "notice" }, text, iconButton("close", "Dismiss", dismiss));
    });
    this.#notices.replaceChildren(...rows);
  }

  /** A link to "#scenario" opens here, even where the URL is the host's or there is none. @param {MouseEvent} event */
  #followLink(event) {
    const link = /** @type {Element} */ (event.target).closest('a[href^="#"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.#lab.load(link.getAttribute("href") ?? "");
  }

  #acceptFiles() {
    this.app.addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    this.app.addEventListener("drop", (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0 || event.defaultPrevented) return;
      event.preventDefault();
      fileOpeners.find((opener) => opener.accepts(this.#lab, files))?.open(this.#lab, files);
    });
  }
}
