// Play, pause, step and pace: how far the run may go, and where the animated trial has got to.

import { reducedMotion } from "./surroundings.js";

/** `rate` is in trials a second; at 0, each trial is animated and then counted. */
export const PACES = [
  { rate: 0, label: "One at a time" },
  { rate: 3, label: "3 a second" },
  { rate: 30, label: "30 a second" },
  { rate: 300, label: "300 a second" },
  { rate: 10_000, label: "10,000 a second" },
  { rate: Infinity, label: "Full speed" },
];

/** A finished trial stays this long before the next. */
const REST_SECONDS = 0.7;
/** After an edit the figure shows the whole trial, so that it follows a moving slider. */
const SETTLE_SECONDS = 0.8;

export class Player {
  pace = PACES.length - 1;
  playing = true;
  /** False where there are no trials to watch. */
  paced = true;
  /** Set by Pause, which stops the figures' own runs and the animation too. */
  frozen = false;
  #limit = Infinity;
  /** Seconds into the animation: negative before it, Infinity after it. */
  #clock = 0;
  /** The user chose this trial, so the next does not replace it. */
  #held = false;
  #session;
  #onChange;

  /** @param {import("../engine/types.js").Session} session @param {() => void} onChange */
  constructor(session, onChange) {
    this.#session = session;
    this.#onChange = onChange;
  }

  get #rate() {
    return this.paced ? PACES[this.pace].rate : Infinity;
  }

  /** Whether trials are being added, or soon will be. */
  get running() {
    return this.playing && !this.#session.status().done;
  }

  /** @param {number} seconds the length of a figure's animation */
  phase(seconds) {
    return reducedMotion.matches || this.#clock < 0 || seconds === 0 ? 1 : Math.min(this.#clock / seconds, 1);
  }

  /**
   * A link starts to play; an edit keeps a paused run paused.
   * @param {"link" | "edit"} cause @param {boolean} held the link names the trial to show
   */
  scenarioChanged(cause, held = false) {
    this.playing ||= cause === "link";
    this.frozen = false;
    this.#held = held;
    this.#clock = cause === "edit" ? -SETTLE_SECONDS : 0;
    if (this.playing) this.#resume();
    else this.#setLimit(Math.max(this.#limit, 1));
  }

  toggle() {
    if (this.running) this.#pause();
    else this.play();
  }

  play() {
    if (this.#session.status().done) this.#restart();
    this.playing = true;
    this.frozen = this.#held = false;
    this.#resume();
  }

  step() {
    const { trials, budget } = this.#session.status();
    if (trials >= budget) {
      // There is no trial left to add, so it steps through those that have run.
      this.#session.act("next");
      return this.hold({ animate: true });
    }
    // Quick clicks each count, even before the last one's trial is back.
    const next = Math.min(this.playing ? trials : Math.max(trials, this.#limit), budget - 1);
    this.playing = this.frozen = false;
    this.#show(next);
    this.#setLimit(next + 1);
  }

  /** @param {number} pace an index into PACES */
  setPace(pace) {
    this.pace = pace;
    if (this.#session.status().done) this.#onChange();
    else this.play();
  }

  resetPace() {
    this.pace = PACES.length - 1;
  }

  /** The user chose what the animated figure shows. @param {{ animate: boolean }} options */
  hold({ animate }) {
    const { trials, budget } = this.#session.status();
    if (this.#rate === 0 && trials < budget) this.#pause();
    this.#held = true;
    this.frozen = false;
    this.#clock = animate ? 0 : Infinity;
    this.#onChange();
  }

  /**
   * Moves time on, and says whether it will need to again.
   * @param {number} elapsed seconds since the last call
   * @param {number} seconds the length of the animation in view, or 0
   * @param {boolean} waiting the animated trial has not arrived yet
   */
  tick(elapsed, seconds, waiting) {
    if (this.frozen) return false;
    const status = this.#session.status();
    const counting = this.playing && status.trials < status.budget;
    if (!waiting) this.#clock += elapsed;
    const over = this.#clock >= seconds + REST_SECONDS;
    if (!counting) {
      if (this.playing && this.#limit < Infinity) this.#setLimit(Infinity);
    } else if (this.#rate === 0) {
      if (over && status.trials >= this.#limit && status.trial < status.trials) this.#show(status.trials);
      else if (this.#clock >= seconds && this.#limit <= status.trial) this.#setLimit(status.trial + 1);
    } else {
      if (this.#rate < Infinity) this.#setLimit(this.#limit + this.#rate * elapsed);
      if (over && seconds > 0 && !this.#held && !reducedMotion.matches) this.#show((status.trial + 1) % status.budget);
    }
    const animating = seconds > 0 && !waiting && !reducedMotion.matches && this.#clock < seconds + REST_SECONDS;
    return animating || (counting && this.#rate < Infinity);
  }

  #pause() {
    this.playing = false;
    this.frozen = true;
    this.#setLimit(this.#session.status().trials);
  }

  #resume() {
    const { trials, budget, trial } = this.#session.status();
    if (this.#rate === 0 && trials < budget && trial !== trials && !this.#held) this.#show(trials);
    this.#setLimit(this.#rate === Infinity ? Infinity : trials + Math.min(this.#rate, 1));
  }

  #restart() {
    this.#session.restart();
    this.#show(0);
  }

  /** @param {number} trial */
  #show(trial) {
    this.#session.showTrial(trial);
    this.#clock = 0;
    this.#onChange();
  }

  /** @param {number} limit */
  #setLimit(limit) {
    this.#limit = this.playing ? limit : Math.floor(limit);
    this.#session.setLimit(Math.floor(limit));
    this.#onChange();
  }
}
