// Copying and saving, either of which a host page may forbid. The way out is always text to select.

import { button, h } from "./dom.js";

/** Long enough for any browser to have started the download. */
const RELEASE_MILLIS = 60_000;

/** A labelled box of text with a Copy button. @param {string} label */
export function copyBox(label) {
  const box = h("textarea", { readonly: true, rows: 2, spellcheck: "false", "aria-label": label });
  box.addEventListener("focus", () => box.select());
  const status = h("span", { role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(box.value);
      status.textContent = "Copied";
    } catch {
      box.focus();
      box.select();
      status.textContent = "This page is not allowed to copy. Copy the selected text yourself.";
    }
  };
  return {
    element: h(
      "div",
      { class: "copy" },
      h("div", {}, h("b", {}, label), status),
      box,
      button("Copy", copy, { "aria-label": `Copy: ${label}` }),
    ),
    /** @param {string} text */
    set(text) {
      if (box.value === text) return;
      box.value = text;
      status.textContent = "";
    },
  };
}

/** Saves files. A sandbox drops a download without a word, so each one is also offered on the page. */
export class Saver {
  element = h("div", { class: "saved", role: "status" });

  /** @param {string} name @param {string} type @param {string} text */
  text(name, type, text) {
    this.#save(name, new Blob([text], { type }), "Show the text", () => {
      const box = copyBox(name);
      box.set(text);
      return box.element;
    });
  }

  /** Without a byte-order mark, Excel reads UTF-8 in a legacy code page. @param {string} name @param {string} text */
  csv(name, text) {
    this.text(name, "text/csv", `\ufeff${text}`);
  }

  /** @param {string} name @param {HTMLCanvasElement} canvas */
  picture(name, canvas) {
    const show = () => h("img", { src: canvas.toDataURL(), alt: `${name}. Right-click or long-press it to copy or save it` });
    canvas.toBlob((blob) =>
      blob ? this.#save(name, blob, "Show the picture", show) : this.fail(`${name} is too large to make.`),
    );
  }

  /** @param {string} message */
  fail(message) {
    this.element.replaceChildren(h("p", { class: "caution" }, message));
  }

  /** @param {string} name @param {Blob} blob @param {string} offer @param {() => HTMLElement} content */
  #save(name, blob, offer, content) {
    const href = URL.createObjectURL(blob);
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), RELEASE_MILLIS);
    const show = () => {
      const shown = content();
      this.element.after(shown);
      this.#shown?.remove();
      this.#shown = shown;
      shown.querySelector("textarea")?.focus();
      shown.scrollIntoView({ block: "nearest" });
    };
    this.#shown?.remove();
    this.element.replaceChildren(h("p", {}, `Saving ${name}. If no file appears, use this button.`), button(offer, show));
    this.element.scrollIntoView({ block: "nearest" });
    const sandboxed = window.origin === "null" && parent !== window;
    if (sandboxed) show();
  }

  /** @type {HTMLElement | undefined} */
  #shown;
}
