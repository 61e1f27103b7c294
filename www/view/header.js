// The site's header and footer.

import { h } from "../dom.js";
import { headerActions, pages } from "../extensions.js";
import { iconButton } from "./icons.js";

/** @param {import("../lab.js").Lab} lab */
export function header(lab) {
  const destinations = [
    ...lab.engine.labs().map(({ name, title }) => ({ name, title, href: `#lab=${name}` })),
    ...pages.filter(({ inNav }) => inNav).map(({ name, title }) => ({ name, title, href: `#page=${name}` })),
  ].map(({ name, title, href }) => ({ name, title, link: h("a", { href }, title) }));
  const present = h("button", { type: "button", onclick: () => lab.shell.presenter.start() }, "Present");

  lab.on("setup", () => {
    const current = lab.page?.name ?? lab.setup.lab;
    for (const { name, title, link } of destinations) {
      link.setAttribute("aria-current", name === current ? "page" : "false");
      if (name !== current) continue;
      document.title = `${title} · kfold-lab`;
      // Coming back to a lab finds it as it was left.
      if (!lab.page) link.href = `#${lab.setup.scenario}`;
    }
    if (lab.page) document.title = `${lab.page.title} · kfold-lab`;
    present.hidden = Boolean(lab.page);
  });

  return h(
    "header",
    { class: "top" },
    h("a", { class: "brand", href: "#lab=variance" }, h("span", { class: "logo" }), "kfold-lab"),
    h("nav", { "aria-label": "Labs and pages" }, ...destinations.map(({ link }) => link)),
    h(
      "div",
      { class: "actions" },
      iconButton("theme", "Switch between light and dark", () => lab.setTheme(lab.dark ? "light" : "dark")),
      ...headerActions.map(({ label, run }) => h("button", { type: "button", onclick: () => run(lab) }, label)),
      present,
    ),
  );
}

export function footer() {
  return h(
    "footer",
    {},
    h(
      "p",
      {},
      "Every number here is simulated in your browser, and nothing leaves it. The experiments follow ",
      h("cite", {}, "Cross-Validation and Mean-Square Stability"),
      " by Kale, Kumar and Vassilvitskii, and ",
      h("cite", {}, "No Free Lunch for Cross Validation"),
      " by Zhu and Rohwer.",
    ),
    h("p", {}, ...pages.filter(({ inNav }) => !inNav).map(({ name, title }) => h("a", { href: `#page=${name}` }, title))),
  );
}
