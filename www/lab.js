// One element's state: its scenario, its run and what it shows. The views follow its events.

import { Address } from "./address.js";
import { HeadStart } from "./engine/head-start.js";
import { Client, wake } from "./engine/pool.js";
import { Player } from "./player.js";
import { hostIsDark, systemIsDark, watchSeen, watchTheme } from "./surroundings.js";
import { pages } from "./extensions.js";
import { Shell } from "./view/shell.js";
import { Turns } from "./view/turns.js";

/**
 * @typedef {import("./engine/types.js").ViewKeys} ViewKeys
 * @typedef {"setup" | "theme" | "seen" | "activity" | "notices"} LabEvent
 */

export class Lab {
  /** @type {import("./engine/types.js").Setup} */
  setup;
  dark = false;
  /** The figure that fills the screen. @type {string | undefined} */
  presenting;
  /** What the user should know about the last link or file. @type {{ text: string, error: boolean }[]} */
  notices = [];
  /** @type {ViewKeys} */
  #linkKeys = {};
  #events = new EventTarget();
  #closing = new AbortController();
  /** Aborts when the element is removed. */
  signal = this.#closing.signal;
  turns = new Turns(this.signal);
  #client;
  #address;

  /**
   * @param {HTMLElement} host @param {ShadowRoot} root @param {import("./engine/load.js").Loaded} loaded
   * @param {string} [scenario] in place of the host's attribute
   */
  constructor(host, root, loaded, scenario) {
    this.host = host;
    this.root = root;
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
      onReply: () => this.#emit("activity"),
      onFailure: (message) => this.notify(message),
    });
    const start = () => this.#address?.read() || (scenario ?? host.getAttribute("scenario") ?? "");
    const follow = () => {
      this.#open(start());
      this.#address?.replace(this.link);
    };
    if (this.site) this.#address = new Address(follow, this.signal);
    this.setup = this.session.load("");
    this.shell = new Shell(this);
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

  /** The page that is open in place of a lab. */
  get page() {
    return pages.find(({ name }) => name === this.#linkKeys.page);
  }

  /** The URL fragment that opens what is showing. */
  get link() {
    const keys = Object.entries(this.#linkKeys).filter(([, value]) => value !== undefined);
    const parts = keys.map(([key, value]) => `${key}=${encodeURIComponent(value).replaceAll("%2C", ",")}`);
    return (this.page ? parts : [this.setup.scenario, ...parts]).join("&");
  }

  /** @param {LabEvent} type @param {() => void} listener @param {AbortSignal} [signal] */
  on(type, listener, signal = this.signal) {
    this.#events.addEventListener(type, listener, { signal });
  }

  /** Opens a link's text, as a new history entry, in the theme that is showing. @param {string} text */
  load(text) {
    this.#open(text, { theme: this.#linkKeys.theme });
    this.#address?.record(this.link);
    this.endGesture();
  }

  /** Changes one key. Edits share a history entry until `endGesture`. @param {string} key @param {string} value */
  edit(key, value) {
    const before = this.setup.scenario;
    this.setup = this.session.edit(key, value);
    if (this.setup.scenario !== before) {
      this.#setNotices(this.setup.notices, []);
      this.player.scenarioChanged("edit");
      this.#address?.record(this.link);
    }
    this.refresh();
    return this.setup.errors;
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

  /** Whether workers may be given jobs. The head start runs first, if it is due. */
  #mayWork() {
    return this.seen && !this.page && !this.player.frozen && this.headStart.pass();
  }

  /** @param {string} text @param {ViewKeys} [kept] */
  #open(text, kept = {}) {
    this.setup = this.session.load(text);
    const { figure, controls, theme = kept.theme, page, step } = this.setup.view;
    this.#linkKeys = { page, step, figure, controls, theme };
    this.#setNotices(this.setup.notices, this.setup.errors);
    if (page && !this.page) {
      this.notify(`page must be one of ${pages.map(({ name }) => name).join(", ")}.`);
      this.#linkKeys.page = undefined;
    }
    this.player.scenarioChanged("link");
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
