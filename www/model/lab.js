// One element's state: its scenario, its run and what it shows. The views follow its events.

import { HeadStart } from "../engine/head-start.js";
import { Client, wake } from "../engine/pool.js";
import { workersForTable } from "../engine/tables.js";
import { Address } from "./address.js";
import { Player } from "./player.js";
import { SliderThrottle } from "./slider-throttle.js";
import { hostIsDark, systemIsDark, watchSeen, watchTheme } from "./surroundings.js";

/**
 * @typedef {import("../engine/types.js").ViewKeys} ViewKeys
 * @typedef {{ element: HTMLElement, update?(): void, present?(): void, close?(): void }} OpenPage a page other than a lab,
 *   whose `update` is called when a link changes only its other keys, such as `step`
 * @typedef {"setup" | "theme" | "seen" | "activity" | "notices" | "link"} LabEvent
 */

/** @type {WeakMap<Element, Lab>} */
const labs = new WeakMap();

export class Lab {
  /** The lab inside an element, once the engine has loaded. @param {Element} host */
  static of(host) {
    return labs.get(host);
  }

  /** @type {import("../engine/types.js").Setup} */
  setup;
  dark = false;
  /** The figure that fills the screen. @type {string | undefined} */
  presenting;
  /** What the user should know about the last link or file. @type {{ text: string, error: boolean }[]} */
  notices = [];
  /** The scenario of the preset that the user started from. @type {string | undefined} */
  preset;
  /** @type {ViewKeys} */
  #linkKeys = {};
  /** The pin and the chosen trial, as the link last had them. */
  #screenKeys = "";
  #events = new EventTarget();
  #closing = new AbortController();
  /** Aborts when the element is removed. */
  signal = this.#closing.signal;
  throttle = new SliderThrottle(this.signal);
  #client;
  /** @type {Address | undefined} */
  #address;
  #pages;

  /**
   * @param {HTMLElement} host @param {ShadowRoot} root @param {import("../engine/load.js").Loaded} loaded
   * @param {string[]} pages the values that `page` may have
   */
  constructor(host, root, loaded, pages) {
    labs.set(host, this);
    this.host = host;
    this.root = root;
    /** Holds everything that the views show. */
    this.app = document.createElement("div");
    this.#pages = pages;
    this.loaded = loaded;
    this.engine = loaded.engine;
    /** The site's own page, which alone may touch the URL. */
    this.site = host.hasAttribute("site");
    /** Whether any of the element is on screen, in a tab that is showing. Only a whole page knows that at once. */
    this.seen = this.site && parent === window && !document.hidden;
    this.session = new loaded.engine.Session();
    this.player = new Player(this.session, () => this.wake());
    this.headStart = new HeadStart(
      this.session,
      { ran: () => this.#emit("activity"), over: () => this.#client.resume() },
      this.signal,
    );
    this.#client = new Client(loaded, this.session, {
      active: () => this.#mayWork(),
      mostWorkers: () => workersForTable(this.setup?.scenario ?? ""),
      onReply: () => this.#emit("activity"),
      onFailure: (message) => this.notify(message),
    });
    this.setup = this.session.load("");
  }

  /** Opens the first scenario. Call it once the views are listening. @param {string} [scenario] in place of the host's attribute */
  start(scenario) {
    const { host } = this;
    const saved = () => scenario ?? host.getAttribute("scenario") ?? "";
    const follow = () => this.#followAddress(saved());
    if (this.site) this.#address = new Address(follow, () => this.preset, this.signal);
    follow();
    watchTheme(() => this.#applyTheme(), this.signal);
    watchSeen(host, (seen) => this.#setSeen(seen), this.signal);
  }

  /** The link's page-only keys, under those of the element's attributes. @returns {ViewKeys} */
  get view() {
    const view = { ...this.#linkKeys };
    for (const key of /** @type {const} */ (["figure", "controls", "theme"])) {
      view[key] = this.host.getAttribute(key)?.trim().toLowerCase() ?? view[key];
    }
    return view;
  }

  /** The name of the page that is open in place of a lab. */
  get page() {
    return this.#linkKeys.page;
  }

  /** The preset that the user started from, until they choose a learner or data that its note does not mention. */
  get followedPreset() {
    const preset = this.setup.presets.find(({ scenario }) => scenario === this.preset);
    if (!preset) return undefined;
    const [then, words] = [new URLSearchParams(preset.scenario), preset.text.toLowerCase()];
    const strays = this.setup.controls.some((control) => {
      const { key, value } = control;
      if (control.kind !== "choice" || control.group === "figure" || preset.controls.includes(key)) return false;
      const names = [value, control.choices.find((choice) => choice.value === value)?.label ?? value];
      return (then.get(key) ?? value) !== value && !names.some((name) => words.includes(name.toLowerCase()));
    });
    return strays ? undefined : preset;
  }

  /** The scenario, with the pin and the chosen trial. */
  get shown() {
    return [this.setup.scenario, ...pairs(this.session.screenKeys())].join("&");
  }

  /** The URL fragment that opens what is showing. */
  get link() {
    const { page, step, seed, ...rest } = this.#linkKeys;
    return [...(this.page ? pairs({ page, step, seed }) : [this.shown]), ...pairs(rest)].join("&");
  }

  /** @param {LabEvent} type @param {() => void} listener @param {AbortSignal} [signal] */
  on(type, listener, signal = this.signal) {
    this.#events.addEventListener(type, listener, { signal });
  }

  /** Follows a link. @param {string} text */
  load(text) {
    this.#arrive(this.session.follow(text));
  }

  /** Shows just what a new element would: no earlier pin or pace stays. @param {string} text */
  reset(text) {
    this.player.resetPace();
    this.#arrive(this.session.load(text));
  }

  /** Moves to a table that has been read, or else says why not. @param {string} key @param {boolean} rank @param {string} [target] */
  openTable(key, rank, target) {
    const opened = this.session.openTable(key, rank, target);
    if ("Err" in opened) return opened.Err;
    // An entry that only waited for its file gives way, or Back would land on it and be sent on again.
    this.#arrive(opened.Ok, Boolean(this.setup.awaitedFile));
    return undefined;
  }

  /** Call after a table has been restored or forgotten. */
  tablesChanged() {
    this.#arrive(this.session.reread(), true);
  }

  /**
   * Changes one key. Edits share a history entry until `endGesture`.
   * @param {string} key @param {string} value
   * @param {{ quietly?: boolean }} options the caller shows `setup.notices` itself
   */
  edit(key, value, { quietly = false } = {}) {
    const before = this.setup.scenario;
    this.setup = this.session.edit(key, value);
    if (this.setup.scenario !== before) {
      this.#notePreset(this.preset);
      this.#setNotices(quietly ? [] : this.setup.notices, []);
      this.player.paced = this.setup.simulates;
      this.player.scenarioChanged("edit");
      this.#record();
    }
    this.refresh();
    return this.setup.errors;
  }

  /** Changes one key, as a whole gesture. @param {string} key @param {string} value */
  set(key, value) {
    const errors = this.edit(key, value);
    this.endGesture();
    return errors;
  }

  get pinned() {
    return "pin" in this.session.screenKeys();
  }

  togglePin() {
    if (this.pinned) this.session.unpin();
    else this.session.pin();
    this.#record();
    this.endGesture();
    this.refresh();
  }

  /** Call in each frame: a trial that the user has chosen goes into the link once it has been found. */
  noteScreen() {
    const keys = JSON.stringify(this.session.screenKeys());
    if (keys === this.#screenKeys) return;
    this.#screenKeys = keys;
    this.#address?.amend(this.link);
    this.#emit("link");
  }

  endGesture() {
    this.#address?.endGesture();
  }

  /** @param {"light" | "dark"} theme */
  setTheme(theme) {
    this.#linkKeys.theme = theme;
    this.#address?.replace(this.link);
    this.#applyTheme();
  }

  /** Puts the step that a lesson is opening into its link. @param {string} step */
  nameStep(step) {
    this.#linkKeys.step = step;
  }

  /** Shows a message until the scenario changes. @param {string} text */
  notify(text, error = true) {
    if (this.notices.some((notice) => notice.text === text)) return;
    this.notices.push({ text, error });
    this.#emit("notices");
  }

  /** Takes a message down. @param {string} text */
  withdraw(text) {
    if (!this.notices.some((notice) => notice.text === text)) return;
    this.notices = this.notices.filter((notice) => notice.text !== text);
    this.#emit("notices");
  }

  /** Call after changing what is shown. */
  refresh() {
    this.#applyTheme();
    this.headStart.changed();
    this.#emit("setup");
    // The head start need not wait for a worker to be free.
    this.#mayWork();
    this.#client.changed();
  }

  /** Call after asking anything new of the session. */
  wake() {
    queueMicrotask(wake);
    this.#emit("activity");
  }

  close() {
    this.#closing.abort();
    this.#client.stop();
    this.session.free();
  }

  /** Shows a setup in the present theme, as a new history entry. @param {import("../engine/types.js").Setup} setup */
  #arrive(setup, replacing = false) {
    this.#address?.leave();
    const [lab, page] = [this.setup.lab, this.page];
    this.#show(setup);
    if (this.site && (lab !== this.setup.lab || page !== this.page)) scrollTo(0, 0);
    if (replacing) this.#address?.replace(this.link);
    this.#record();
    this.endGesture();
  }

  /** Whether workers may be given jobs. The head start runs first, if it is due. */
  #mayWork() {
    return this.seen && !this.page && !this.player.frozen && this.headStart.pass();
  }

  #record() {
    this.#address?.record(this.link);
    this.#emit("link");
  }

  /** @param {string} saved the scenario that the element itself names */
  #followAddress(saved) {
    const address = this.#address;
    const setup = this.session.load(address ? address.fragment || this.engine.opening(saved, location.search.slice(1)) : saved);
    const { theme } = this.#linkKeys;
    const place = address?.place;
    // The theme is the user's choice, so Back does not change it.
    if (place && theme) setup.view.theme = theme;
    this.#show(setup, place?.preset);
    address?.replace(this.link, place?.scroll);
    address?.scrollBack(place?.scroll ?? 0);
  }

  /** @param {string} [earlier] stands unless the scenario is itself a preset */
  #notePreset(earlier) {
    const { presets, scenario } = this.setup;
    this.preset = presets.some((preset) => preset.scenario === scenario) ? scenario : earlier;
  }

  /** @param {import("../engine/types.js").Setup} setup @param {string} [preset] */
  #show(setup, preset) {
    this.setup = setup;
    const { page, step, figure, controls, theme = this.#linkKeys.theme, ...rest } = setup.view;
    this.#linkKeys = { page, step, figure, controls, theme, ...rest };
    this.#notePreset(preset);
    this.#setNotices(this.setup.notices, this.setup.errors);
    if (page !== undefined && !this.#pages.includes(page)) {
      if (page) this.notify(`page must be one of ${this.#pages.join(", ")}.`);
      this.#linkKeys.page = undefined;
    }
    this.player.paced = this.setup.simulates;
    this.player.scenarioChanged("link", "replay" in this.session.screenKeys());
    this.refresh();
  }

  /** @param {string[]} notices @param {{ message: string }[]} errors */
  #setNotices(notices, errors) {
    this.notices = [
      ...errors.map(({ message }) => ({ text: message, error: true })),
      ...notices.map((text) => ({ text, error: false })),
    ];
    this.#emit("notices");
  }

  #applyTheme() {
    const { theme } = this.view;
    const chosen = theme === "dark" || theme === "light";
    const dark = chosen ? theme === "dark" : this.site ? systemIsDark() : hostIsDark(this.host);
    if (dark === this.dark) return;
    this.dark = dark;
    this.#emit("theme");
  }

  /** @param {boolean} seen */
  #setSeen(seen) {
    this.seen = seen;
    if (seen) this.#applyTheme();
    this.#emit("seen");
    this.wake();
  }

  /** @param {LabEvent} type */
  #emit(type) {
    this.#events.dispatchEvent(new Event(type));
  }
}

/** Keys and values as a link writes them. @param {Record<string, string | undefined>} keys */
const pairs = (keys) =>
  Object.entries(keys).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${encodeURIComponent(value).replaceAll("%2C", ",")}`,
  );
