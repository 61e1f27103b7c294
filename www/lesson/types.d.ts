// What a lesson is made of. Its HTML is our own, and never holds a user's text.

import type { ReadingRequest } from "../engine/types.js";

/** One figure of a lab. */
export interface Scene {
  scenario: string;
  figure: string;
  /** The keys of its sliders, with commas. */
  controls: string;
}

/** An answer whose numbers the engine measures. */
export interface Answer {
  readings: Record<string, ReadingRequest>;
  /** HTML, from the text of each reading. */
  answer(texts: Record<string, string>): string;
}

/**
 * Its readings are of the `after` scene, whose figure prints those that have a label. The answer quotes no other number.
 * The right choice is counted from 0: it is the number of cuts that the readings are above.
 */
export interface Step extends Answer {
  /** Links name a step by this or by its number, so neither ever changes. */
  id: string;
  title: string;
  minutes: number;
  /** HTML. */
  prose: string;
  /** MathML. */
  formula?: string;
  /** HTML that stands over the figure. */
  diagram?: string;
  /** Must not give the answer away. */
  before: Scene;
  question: string;
  choices: string[];
  after: Scene;
  /** HTML: what to try with the sliders afterwards. */
  explore: string;
}

export interface Exercise extends Answer {
  title: string;
  /** HTML. */
  task: string;
  /** The scenario that a student opens, and that the readings are of. */
  start: string;
}

export interface Lesson {
  /** The value of `page` that opens it, so it never changes. */
  name: string;
  title: string;
  blurb: string;
  /** HTML for teachers. */
  notes: string;
  steps: Step[];
  /** HTML: what to remember, one point each. */
  summary: string[];
  exercises: Exercise[];
}
