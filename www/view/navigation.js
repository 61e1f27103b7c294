// The site's navigation: every lab and lesson, grouped, each beside the question that it answers.

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { pages } from "./pages.js";

/** @typedef {{ name: string, title: string, question: string, href: string }} Destination */

const SECTIONS = { papers: "The papers", practice: "In practice", table: "Your table", lessons: "Lessons" };

/** @param {import("../model/lab.js").Lab} lab */
export function navigation(lab) {
  const destinations = [
    ...lab.engine.labs().map((entry) => ({ ...entry, href: `#lab=${entry.name}` })),
    ...pages.flatMap(({ name, title, menu }) => (menu ? { name, title, ...menu, href: `#page=${name}` } : [])),
  ];
  const menus = Object.entries(SECTIONS).flatMap(([name, title]) => {
    const members = destinations.filter(({ section }) => section === name);
    return members.length > 0 ? new Menu(title, members) : [];
  });
  const closeOthers = (/** @type {Event} */ event) => {
    for (const menu of menus) if (!event.composedPath().includes(menu.element)) menu.setOpen(false);
  };
  for (const type of ["pointerdown", "focusin"]) addEventListener(type, closeOthers, { signal: lab.signal });
  lab.root.addEventListener("focusin", closeOthers, { signal: lab.signal });

  lab.on("setup", () => {
    const current = lab.page ?? lab.setup.lab;
    for (const menu of menus) menu.mark(current);
    document.title = `${[...pages, ...destinations].find(({ name }) => name === current)?.title} · kfold-lab`;
  });
  return h("nav", { "aria-label": "Labs and pages" }, ...menus.map((menu) => menu.element));
}

/** A button that opens a list of links. Where the section is one place of the same name, it is just the link. */
class Menu {
  #here = h("span", { class: "here" });
  #members;
  #links;
  #button;
  #list;

  /** @param {string} title @param {Destination[]} members */
  constructor(title, members) {
    this.#members = members;
    const alone = members.length === 1 && members[0].title === title;
    this.#links = members.map(({ title, question, href }) =>
      alone ? h("a", { href, title: question }, title) : h("a", { href }, h("b", {}, title), " ", h("span", {}, question)),
    );
    this.#list = h("ul", { hidden: true }, ...(alone ? [] : this.#links.map((link) => h("li", {}, link))));
    const onclick = () => this.setOpen(Boolean(this.#list.hidden));
    this.#button = h("button", { type: "button", "aria-expanded": "false", onclick }, title, this.#here, icon("down"));
    this.element = h("div", { class: "menu" }, ...(alone ? this.#links : [this.#button, this.#list]));
    this.#list.addEventListener("click", () => this.#leave());
    if (!alone) this.element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {boolean} open */
  setOpen(open) {
    this.#list.hidden = !open;
    this.#button.setAttribute("aria-expanded", String(open));
  }

  /** @param {string} current the name of the lab or page that is open */
  mark(current) {
    const at = this.#members.findIndex(({ name }) => name === current);
    this.#links.forEach((link, index) => link.setAttribute("aria-current", index === at ? "page" : "false"));
    this.element.classList.toggle("current", at >= 0);
    this.#here.textContent = at < 0 ? "" : ` ${this.#members[at].title}`;
  }

  #leave() {
    this.setOpen(false);
    this.#button.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Escape") return this.#leave();
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    this.setOpen(true);
    const at = this.#links.findIndex((link) => link === event.target);
    this.#links.at((at < 0 ? Math.min(by, 0) : at + by) % this.#links.length)?.focus();
  }
}
