// A lab on the page: lays out its parts, and keeps them up with the run, once a frame.

import { wake } from "../engine/pool.js";
import { h, setChildren, setText, spoken } from "../ui/dom.js";
import { Controls } from "./controls.js";
import { Headline, introduction } from "./headline.js";
import { Painter, STREAM_MILLIS } from "./painter.js";
import { Presets } from "./presets.js";
import { handlePrinting } from "./print.js";
import { Reference } from "./reference.js";
import { Transport } from "./transport.js";

/** Time that passed while the page was not drawing is not played. */
const LONGEST_FRAME_SECONDS = 0.25;

export class LabView {
  #announcer = h("p", { class: "unseen", role: "status" });
  #stage = h("div", { class: "stage" });
  #gallery = h("div", { class: "gallery" });
  #reference;
  #below;
  #story = h("div", { class: "story" });
  #panel = h("div", { class: "panel" });
  #screen = h("div", { class: "screen" }, this.#panel, this.#story);
  #introduction = introduction();
  #firstLab;
  #headline;
  #lab;
  #app;
  #presenter;
  #controls;
  #transport;
  #presets;
  #painter;
  /** @type {number | undefined} */
  #request;
  /** When the last frame ran, if this one follows it. @type {number | undefined} */
  #lastFrame;
  #text = { revision: -1, at: -Infinity };
  /** The scenario that `done` has fired for. */
  #reported = "";
  #figureNotice = "";
  /** The last figure that was shown by itself. @type {import("../engine/types.js").FigureInfo | undefined} */
  #shared;
  /** An embed that nobody has touched keeps quiet for screen readers. */
  #touched;

  /** @param {import("../model/lab.js").Lab} lab @param {import("./present.js").Presenter} presenter */
  constructor(lab, presenter) {
    this.#lab = lab;
    this.#firstLab = lab.engine.labs()[0].name;
    this.#app = lab.app;
    this.#presenter = presenter;
    this.#controls = new Controls(lab);
    this.#transport = new Transport(lab);
    this.#presets = new Presets(lab);
    this.#painter = new Painter(lab, (figure) => presenter.start(figure));
    this.#touched = lab.site;
    this.#headline = new Headline(lab);
    this.#reference = new Reference(lab);
    // Hidden until the first frame is over, which would otherwise have to lay it out.
    this.#below = h("div", { class: "below", hidden: true }, this.#gallery, this.#reference.element);
    this.element = h("div", { class: "lab" }, this.#screen, this.#announcer);

    this.element.addEventListener("focusin", () => (this.#touched = true));
    lab.on("activity", () => this.#requestFrame());
    lab.signal.addEventListener("abort", () => cancelAnimationFrame(this.#request ?? 0));
    handlePrinting(lab, this.#painter, () => {
      const status = lab.session.status();
      this.#below.hidden = false;
      this.#showText(status, true);
      this.#reference.update(performance.now(), status.revision, true);
    });
  }

  /** Follows a change of scenario or of mode. */
  update() {
    const { setup, presenting } = this.#lab;
    const { mode } = this.#app.dataset;
    const full = mode === "full";
    this.#lab.withdraw(this.#figureNotice);
    const featured = (mode !== "single" && this.#lab.followedPreset?.figure) || "";
    this.#lab.session.feature(featured);
    const onStage = mode === "single" ? [this.#chosenFigure()] : firstScreen(setup.figures, featured);
    const rest = full ? setup.figures.filter((figure) => !onStage.includes(figure) && figure.place !== "aside") : [];
    this.#painter.setFigures(onStage, rest);
    const { cards } = this.#painter;
    const elements = cards.map((card) => card.element);
    setChildren(this.#stage, elements.slice(0, onStage.length));
    setChildren(this.#gallery, elements.slice(onStage.length));
    const lead = cards.find(({ info }) => info.place === "lead") ?? cards[0];
    setChildren(lead.options, [this.#controls.figureOptions]);
    this.#controls.update(mode === "single" ? onStage[0].name : undefined);
    this.#presets.update();
    this.#headline.scenarioChanged([setup.lab, mode, onStage[0].name, presenting, this.#lab.followedPreset?.title].join());

    // Nothing can run until the table is here.
    this.#transport.element.hidden = Boolean(setup.awaitedFile);
    setChildren(this.#panel, [this.#controls.element, this.#transport.element, ...(presenting ? [this.#presenter.bar] : [])]);
    const opening = full && setup.lab === this.#firstLab ? [this.#introduction] : [];
    setChildren(this.#story, [
      ...opening,
      this.#headline.element,
      this.#stage,
      ...(full ? [this.#presets.note, this.#presets.element] : []),
    ]);
    setChildren(this.element, [this.#screen, ...(full ? [this.#below] : []), this.#announcer]);
    if (full) this.#reference.scenarioChanged();
    this.#text = { revision: -1, at: -Infinity };
    if (setup.scenario !== this.#reported) this.#reported = "";
    this.#app.dataset.state = "running";
    this.#requestFrame();
  }

  #chosenFigure() {
    const lab = this.#lab;
    const { figures } = lab.setup;
    const figure = figures.find(({ name }) => name === (lab.presenting ?? lab.view.figure));
    if (!figure && !lab.presenting) {
      const lost = this.#shared?.name === lab.view.figure && this.#shared;
      this.#figureNotice = lost
        ? `“${lost.title}” does not apply to these settings, so another figure is shown.`
        : `figure must be one of ${figures.map(({ name }) => name).join(", ")}.`;
      lab.notify(this.#figureNotice, !lost);
    }
    if (!lab.presenting) this.#shared = figure ?? this.#shared;
    return figure ?? figures[0];
  }

  #requestFrame() {
    if (this.#lab.seen && !this.#lab.page) this.#request ??= requestAnimationFrame((now) => this.#frame(now));
  }

  /** @param {number} now */
  #frame(now) {
    const lab = this.#lab;
    this.#request = undefined;
    if (lab.page) return;
    const elapsed = Math.min((now - (this.#lastFrame ?? now)) / 1000, LONGEST_FRAME_SECONDS);
    const { seconds, waiting } = this.#painter.animation;
    const moving = lab.player.tick(elapsed, seconds, waiting);
    this.#lastFrame = moving ? now : undefined;

    this.#painter.planTheRest(now);
    const status = lab.session.status();
    const settled = status.done || lab.player.frozen || (status.idle && !lab.player.playing);
    const fresh = this.#text.revision !== status.revision && (settled || now - this.#text.at >= STREAM_MILLIS);
    if (fresh) this.#text = { revision: status.revision, at: now };
    // Words go first, so that the layout which the figures need is the frame's only one.
    if (fresh || !moving || settled) this.#showText(status, settled);
    this.#reference.update(now, status.revision, settled);
    const drawing = this.#painter.paint(now, status, settled);
    lab.headStart.drawn();
    lab.noteScreen();
    if (this.#below.hidden) setTimeout(() => (this.#below.hidden = false));
    // The trial that an animation waited for has just been drawn, so its clock can start.
    const arrived = waiting && !this.#painter.animation.waiting;
    if (moving || drawing || arrived || this.#text.revision !== status.revision) this.#requestFrame();

    // A figure may find, as it is drawn, that it needs another run.
    const reopened = status.idle && !lab.player.frozen && !lab.session.status().idle;
    if (reopened) wake();
    const finished = settled && !drawing && !reopened;
    const state = !finished ? "running" : status.done ? "done" : "paused";
    if (finished && this.#app.dataset.state !== state) this.#announce();
    this.#app.dataset.state = state;
    // Listeners may change or remove the element, so they are called last.
    const scenario = lab.setup.scenario;
    if (fresh && status.trials > 0) this.#fire("progress");
    if (state === "done" && !lab.setup.awaitedFile && scenario === lab.setup.scenario && this.#reported !== scenario) {
      this.#reported = scenario;
      this.#fire("done");
    }
  }

  /** @param {import("../engine/types.js").Status} status @param {boolean} settled */
  #showText(status, settled) {
    this.#transport.update(
      status,
      this.#painter.cards.some((card) => card.info.seconds > 0),
    );
    this.#headline.update(status.trials, settled);
  }

  #announce() {
    if (!this.#touched) return;
    const { title, detail, caution = "" } = this.#lab.session.headline();
    // Scrolling to a figure sets it running, and that is no reason to say the same again.
    setText(this.#announcer, spoken(`${title} ${detail} ${caution}`));
  }

  /** @param {"progress" | "done"} type */
  #fire(type) {
    const { host, session, signal } = this.#lab;
    if (!signal.aborted) host.dispatchEvent(new CustomEvent(type, { detail: session.result(), bubbles: true }));
  }
}

/**
 * The lead figure and up to two beside it.
 * @param {import("../engine/types.js").FigureInfo[]} figures @param {string} [wanted] leads in place of the lab's own
 */
function firstScreen(figures, wanted) {
  const lead = figures.find(({ name }) => name === wanted) ?? figures.find(({ place }) => place === "lead") ?? figures[0];
  // A side figure that leads swaps places with the lead figure.
  const isBeside = (/** @type {string} */ place) => place === "side" || (place === "lead" && lead.place === "side");
  return [lead, ...figures.filter((figure) => figure !== lead && isBeside(figure.place)).slice(0, 2)];
}
