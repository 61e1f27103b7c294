// The site's header and footer.

import { openShare } from "../share/share.js";
import { button, h } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { navigation } from "./navigation.js";
import { pages } from "./pages.js";

/** @param {import("../model/lab.js").Lab} lab @param {HTMLElement} present the button that starts presenting */
export function header(lab, present) {
  return h(
    "header",
    { class: "top" },
    h("a", { class: "brand", href: "#" }, h("span", { class: "logo" }), "kfold-lab"),
    navigation(lab),
    h(
      "div",
      { class: "actions" },
      iconButton("theme", "Switch between light and dark", () => lab.setTheme(lab.dark ? "light" : "dark")),
      button("Share", () => openShare(lab)),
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
