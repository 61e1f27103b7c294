// The site's header and footer.

import { h } from "../dom.js";
import { headerActions, pages } from "../extensions.js";
import { iconButton } from "./icons.js";
import { navigation } from "./navigation.js";

/** @param {import("../lab.js").Lab} lab */
export function header(lab) {
  const onclick = () => (lab.page ? lab.shell.page?.present?.() : lab.shell.presenter.start());
  const present = h("button", { type: "button", onclick }, "Present");

  // The page has opened by the time that every listener has run.
  lab.on("setup", () => queueMicrotask(() => (present.hidden = Boolean(lab.page) && !lab.shell.page?.present)));

  return h(
    "header",
    { class: "top" },
    h("a", { class: "brand", href: "#" }, h("span", { class: "logo" }), "kfold-lab"),
    navigation(lab),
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
      "Every number here is worked out in your browser, and nothing leaves it. The experiments follow ",
      h("cite", {}, "Cross-Validation and Mean-Square Stability"),
      " by Kale, Kumar and Vassilvitskii, and ",
      h("cite", {}, "No Free Lunch for Cross Validation"),
      " by Zhu and Rohwer.",
    ),
    h("p", {}, ...pages.filter(({ inFooter }) => inFooter).map(({ name, title }) => h("a", { href: `#page=${name}` }, title))),
  );
}
