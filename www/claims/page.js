// The claims page: runs every claim's experiments, and shows the verdicts as they are reached.

import { Client } from "../engine/pool.js";
import { explained } from "../glossary/explain.js";
import { addStyles, button, h, setText } from "../ui/dom.js";
import style from "./claims.css";
import { ClaimRow } from "./row.js";

/** @typedef {import("../engine/types.js").ClaimResult} ClaimResult */

const UPDATE_MILLIS = 150;

/** @type {WeakMap<import("../model/lab.js").Lab, ClaimsPage>} */
const opened = new WeakMap();

/** The page keeps its run while the user looks at an experiment. @param {import("../model/lab.js").Lab} lab */
export function openClaims(lab) {
  const page = opened.get(lab) ?? new ClaimsPage(lab);
  opened.set(lab, page);
  page.update();
  return page;
}

class ClaimsPage {
  #title = h("h1");
  #status = h("p", { class: "count" });
  #announcer = h("p", { class: "unseen", role: "status" });
  #bar = h("div");
  /** @type {number | undefined} */
  #timer;
  #seed;
  #lab;
  #run;
  #rows;
  #pips;

  /** @param {import("../model/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    addStyles(lab.root, style);
    this.#seed = this.#seedInLink;
    this.#run = this.#start();
    lab.signal.addEventListener("abort", () => this.#stop());
    const { findings, method } = this.#run.claims.standing();
    this.#rows = findings.map((finding) => new ClaimRow(finding));
    this.#pips = findings.map(({ place, claim }, index) =>
      h("span", { title: `${place}: ${claim}`, onclick: () => this.#rows[index].element.scrollIntoView({ block: "center" }) }),
    );
    const section = (/** @type {ClaimResult} */ { paper, authors, background }) => {
      const rows = this.#rows.filter((_, index) => findings[index].paper === paper);
      return h(
        "section",
        {},
        h("h2", {}, paper, h("small", {}, authors)),
        h("p", { class: "background" }, explained(background)),
        h("ul", {}, ...rows.map((row) => row.element)),
      );
    };
    const reseed = () => lab.load(`page=claims&seed=${lab.engine.freshSeed()}`);
    const again = button("Check again with a new seed", reseed);
    this.element = h(
      "div",
      { class: "page claims" },
      this.#title,
      h("div", { class: "pips", "aria-hidden": "true" }, ...this.#pips),
      h("div", { class: "run" }, h("div", {}, this.#status, h("div", { class: "progress" }, this.#bar)), again),
      h("p", { class: "method" }, explained(`The simulations behind these verdicts run in your browser. ${method}`)),
      ...findings.filter(({ paper }, index) => paper !== findings[index - 1]?.paper).map(section),
      this.#announcer,
    );
    this.#show();
  }

  get #seedInLink() {
    return Number(this.#lab.view.seed ?? 1);
  }

  update() {
    if (this.#seed === this.#seedInLink) return;
    this.#stop();
    this.#seed = this.#seedInLink;
    this.#run = this.#start();
    this.#show();
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#run.client.stop();
    this.#run.claims.free();
  }

  #start() {
    const lab = this.#lab;
    const claims = new lab.engine.Claims(this.#seed);
    const client = new Client(lab.loaded, claims, {
      jobMillis: 40,
      active: () => lab.seen && lab.page === "claims",
      onReply: () => (this.#timer ??= window.setTimeout(() => this.#show(), UPDATE_MILLIS)),
      onFailure: (message) => lab.notify(message),
    });
    return { claims, client };
  }

  #show() {
    this.#timer = undefined;
    const { findings, progress, done } = this.#run.claims.standing();
    findings.forEach((finding, index) => {
      this.#rows[index].update(finding);
      this.#pips[index].dataset.verdict = finding.verdict;
    });
    const title = tally(findings);
    setText(this.#title, title);
    setText(this.#announcer, done ? title : "");
    setText(this.#status, `Seed ${this.#seed}: ${done ? "all" : `${Math.floor(100 * progress)}% of`} the trials have run`);
    this.#bar.style.setProperty("--fill", String(progress));
    this.element.dataset.state = done ? "done" : "running";
  }
}

/** @param {ClaimResult[]} findings */
function tally(findings) {
  const [holding, differing, open] = ["holds", "differs", "undecided"].map(
    (verdict) => findings.filter((finding) => finding.verdict === verdict).length,
  );
  const decided = [`${holding} ${holding === 1 ? "holds" : "hold"}`, `${differing} ${differing === 1 ? "differs" : "differ"}`];
  const counts = open > 0 ? `${decided.join(", ")} and ${open} ${open === 1 ? "is" : "are"} undecided` : decided.join(" and ");
  return `We test ${findings.length} claims of two papers by simulation: ${counts}.`;
}
