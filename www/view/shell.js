// The inside of the shadow root: styles, the site's header, notices, dialogs, and the lab or page that is open.

import { explainOnDemand } from "../glossary/tip.js";
import { isMarking, isResultFile, markFiles } from "../marking/dialog.js";
import { showTableDialog } from "../table/dialog.js";
import { button, h, setChildren, typeset } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { handleKeys } from "../ui/keys.js";
import { footer, header } from "./header.js";
import { LabView } from "./lab-view.js";
import { pages } from "./pages.js";
import { Presenter } from "./present.js";
import { addCommonStyles } from "./styles.js";

export class Shell {
  #notices = h("div", { class: "notices", role: "alert" });
  /** @type {{ name: string, view: import("../model/lab.js").OpenPage } | undefined} */
  #page;
  #lab;
  #labView;
  #content;
  #present;

  /** @param {import("../model/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    const { app, site } = lab;
    addCommonStyles(lab.root);
    const explanation = explainOnDemand(app, lab.signal);
    lab.on("setup", explanation.hide);
    const presenter = new Presenter(lab);
    this.#present = button("Present", () => (this.#page ? this.#page.view.present?.() : presenter.start()));
    this.#labView = new LabView(lab, presenter);
    this.#content = h(site ? "main" : "div", { class: "content" });
    Object.assign(app, { className: site ? "app site" : "app", lang: "en-GB" });
    app.append(...(site ? [header(lab, this.#present), this.#content, footer()] : [this.#content]));
    lab.root.replaceChildren(app);

    lab.on("setup", () => this.#showContent());
    lab.on("theme", () => this.#showTheme());
    lab.on("notices", () => this.#showNotices());
    lab.signal.addEventListener("abort", () => {
      this.#page?.view.close?.();
      app.remove();
    });
    this.#showTheme();
    app.addEventListener("click", (event) => this.#followLink(event));
    handleKeys(lab);
    this.#acceptFiles();
  }

  #showContent() {
    const lab = this.#lab;
    const { app } = lab;
    const page = pages.find(({ name }) => name === lab.page);
    if (page?.name === this.#page?.name) {
      this.#page?.view.update?.();
    } else {
      this.#page?.view.close?.();
      this.#page = page && { name: page.name, view: page.open(lab) };
    }
    this.#present.hidden = Boolean(page) && !this.#page?.view.present;
    const single = lab.presenting ?? lab.view.figure;
    app.dataset.mode = page ? "page" : single ? "single" : lab.site ? "full" : "stage";
    if (page) app.dataset.state = "page";
    setChildren(this.#content, [this.#notices, this.#page?.view.element ?? this.#labView.element]);
    if (!page) this.#labView.update();
  }

  #showTheme() {
    const { app, dark, site } = this.#lab;
    app.dataset.theme = dark ? "dark" : "light";
    if (!site) return;
    document.documentElement.style.colorScheme = app.dataset.theme;
    // Within a frame, the styles have to be worked out anyway.
    requestAnimationFrame(() => (document.body.style.background = getComputedStyle(app).getPropertyValue("--paper")));
  }

  #showNotices() {
    const lab = this.#lab;
    const rows = lab.notices.map((notice) => {
      const dismiss = () => lab.withdraw(notice.text);
      const text = h("p", {}, typeset(notice.text));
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
    const lab = this.#lab;
    const { app } = lab;
    app.addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    app.addEventListener("drop", (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0 || event.defaultPrevented) return;
      event.preventDefault();
      if (files.some(isResultFile) || isMarking(lab)) markFiles(lab, files);
      else showTableDialog(lab, files[0]);
    });
  }
}
