// One control: a label, native inputs named by the scenario key, and a place for its error.

import { h, setAttribute, setText, showFill, spoken } from "../ui/dom.js";

/** @typedef {import("../engine/types.js").Control} Control */

/** Typing "1" on the way to "10" should not be judged. */
const TYPING_MILLIS = 500;

const AUTO = "auto";

let count = 0;

export class Field {
  #lab;
  #control;
  #id = `field-${++count}`;
  #label = h("label", { for: this.#id });
  #help = h("span", { id: `${this.#id}-help`, hidden: true });
  #error = h("p", { class: "field-error", id: `${this.#id}-error`, role: "alert" });
  #note = h("p", { class: "field-note" });
  #news = h("p", { class: "field-news", role: "status" });
  /** What the last edit here had to say. It stands for as long as the scenario does. */
  #feedback = { scenario: "", news: "", refusal: "" };
  /** The menu or text box. @type {HTMLSelectElement | HTMLInputElement} */
  #box;
  /** @type {HTMLInputElement | undefined} */
  #range;
  /** @type {HTMLSelectElement | HTMLDataListElement | undefined} */
  #list;
  #auto = h("input", { type: "checkbox", onchange: () => this.#toggleAuto() });
  #autoLabel = h("label", { class: "field-auto" }, this.#auto, "Choose by cross-validation");
  #listed = "";
  /** @type {number | undefined} */
  #typing;
  /** What is in the box is the user's, and is not to be tidied yet. */
  #editing = false;
  #keyHeld = false;

  /** @param {import("../model/lab.js").Lab} lab @param {Control} control */
  constructor(lab, control) {
    this.#lab = lab;
    this.#control = control;
    const { key, kind } = control;
    const described = { "aria-describedby": `${this.#help.id} ${this.#error.id}` };
    const named = { ...described, id: this.#id, name: key };
    if (kind === "choice") {
      this.#box = this.#list = h("select", named);
    } else {
      const text = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
      if (kind === "text") this.#list = h("datalist", { id: `${this.#id}-list` });
      else this.#range = h("input", { type: "range", ...(kind === "slider" ? named : described) });
      const mode = { inputmode: this.#range && "decimal", list: this.#list?.id };
      this.#box = h("input", { ...text, ...mode, ...(kind === "slider" ? described : named) });
    }
    const suggestions = kind === "text" && this.#list;
    this.element = h(
      "div",
      { class: `field ${kind}` },
      this.#label,
      this.#box,
      this.#range,
      suggestions,
      this.#help,
      this.#note,
      this.#news,
      this.#error,
    );
    this.#listenToBox();
    if (this.#range) this.#listenToRange(this.#range);
    lab.signal.addEventListener("abort", () => clearTimeout(this.#typing));
  }

  /** @param {Control} control */
  update(control) {
    this.#control = control;
    const { label, help, value } = control;
    const choices = "choices" in control ? control.choices : [];
    setText(this.#label, label);
    for (const input of [this.#box, this.#range]) if (input && !input.id) input.setAttribute("aria-label", spoken(label));
    if (this.#label.dataset.help !== help) {
      this.#label.dataset.help = help;
      this.#help.textContent = spoken(help);
      setAttribute(this.#label, "data-term", control.term);
    }
    if (this.#list && this.#listed !== JSON.stringify(choices)) {
      this.#listed = JSON.stringify(choices);
      this.#list.replaceChildren(...choices.map((choice) => new Option(spoken(choice.label), choice.value)));
    }
    if (!this.#editing && this.#box.value !== value) this.#box.value = value;
    if (this.#range) this.#placeThumb(this.#range);
    if (control.insteadOfAuto === null) this.#autoLabel.remove();
    else if (!this.#autoLabel.parentNode) this.#help.before(this.#autoLabel);
    this.#auto.checked = value === AUTO;
    setAttribute(this.#auto, "aria-label", `Choose by cross-validation: ${spoken(label)}`);
    if (this.#feedback.scenario !== this.#lab.setup.scenario) this.#feedback = { scenario: "", news: "", refusal: "" };
    setText(this.#note, control.note);
    setText(this.#news, this.#feedback.news);
    this.#showError(this.#feedback.refusal);
  }

  get #stops() {
    return this.#control.kind === "stops" ? this.#control.stops : undefined;
  }

  /** @param {HTMLInputElement} range */
  #placeThumb(range) {
    const [control, stops] = [this.#control, this.#stops];
    const { value } = control;
    const { min, max, step } = control.kind === "slider" ? control : { min: 0, max: (stops?.length ?? 2) - 1, step: 1 };
    const number = Number(value === AUTO ? control.insteadOfAuto : value);
    const position = stops ? nearest(stops, number) : number;
    // Setting any of these makes the browser lay the slider out again, even to the value that it has.
    for (const [name, bound] of Object.entries({ min, max, step })) setAttribute(range, name, String(bound));
    if (range.valueAsNumber !== position) range.valueAsNumber = position;
    range.setAttribute("aria-valuetext", value);
    showFill(range);
  }

  #toggleAuto() {
    this.#apply(this.#auto.checked ? AUTO : String(this.#control.insteadOfAuto));
    this.#lab.endGesture();
  }

  #listenToBox() {
    const box = this.#box;
    const commit = () => {
      this.#editing = false;
      this.#apply(box.value);
      this.#lab.endGesture();
    };
    box.addEventListener("input", (event) => {
      if (!event.isTrusted || box instanceof HTMLSelectElement) return this.#apply(box.value);
      this.#editing = true;
      clearTimeout(this.#typing);
      this.#typing = window.setTimeout(() => box.value.trim() && this.#apply(box.value), TYPING_MILLIS);
    });
    box.addEventListener("change", commit);
    box.addEventListener("blur", () => this.#editing && commit());
  }

  /** @param {HTMLInputElement} range */
  #listenToRange(range) {
    const read = () => String(this.#stops?.[range.valueAsNumber] ?? range.value);
    const slide = () => {
      this.#editing = false;
      this.#apply(read());
    };
    const release = () => {
      this.#keyHeld = false;
      this.#lab.endGesture();
    };
    range.addEventListener("input", (event) => {
      if (!event.isTrusted) return slide();
      const value = (this.#box.value = read());
      showFill(range);
      // By then, a link may have put the thumb somewhere else.
      this.#lab.throttle.request(() => value === read() && slide());
    });
    range.addEventListener("change", () => {
      slide();
      if (!this.#keyHeld) release();
    });
    // A held arrow key fires `change` over and over, and is still one gesture.
    range.addEventListener("keydown", (event) => (this.#keyHeld = event.key.startsWith("Arrow")));
    range.addEventListener("keyup", release);
    range.addEventListener("blur", release);
  }

  /** @param {string} value */
  #apply(value) {
    clearTimeout(this.#typing);
    if (value === this.#control.value) return this.update(this.#control);
    const lab = this.#lab;
    // Words under a figure's own options would push the figure about.
    const quietly = !this.element.closest(".figure-options");
    const refusal = lab
      .edit(this.#control.key, value, { quietly })
      .map(({ message }) => message)
      .join(" ");
    const news = quietly && !refusal ? lab.setup.notices.join(" ") : "";
    // A menu goes back to its value, so its message must outlast that. A box keeps what was typed.
    const isMenu = this.#box instanceof HTMLSelectElement;
    this.#feedback = { scenario: lab.setup.scenario, news, refusal: isMenu ? refusal : "" };
    setText(this.#news, news);
    this.#showError(refusal);
    if (refusal && !isMenu) this.#box.value = value;
  }

  /** @param {string} message */
  #showError(message) {
    setText(this.#error, message);
    setAttribute(this.#box, "aria-invalid", String(message !== ""));
  }
}

/** @param {number[]} stops @param {number} value */
function nearest(stops, value) {
  const distances = stops.map((stop) => Math.abs(stop - value));
  return Math.max(distances.indexOf(Math.min(...distances)), 0);
}
