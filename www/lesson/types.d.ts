// What a lesson is made of. Its HTML is our own, and never holds a user's text.

import type { Result } from "../kfold-lab.js";
import type { Words } from "./measured.js";

/** One figure of a lab. */
export interface Scene {
  scenario: string;
  figure: string;
  /** The keys of its sliders, with commas. */
  controls: string;
  /** The lab's headline shows once the answer does, unless it would give a later step away. */
  headline?: false;
}

export interface Step {
  /** Its link, so it never changes. */
  id: string;
  title: string;
  minutes: number;
  /** HTML. */
  prose: string;
  /** MathML. */
  formula?: string;
  /** HTML that stands over the stage. */
  diagram?: string;
  /** Must not give the answer away. */
  before: Scene;
  question: string;
  choices: string[];
  after: Scene;
  /** The scenarios that settle the question. */
  runs: string[];
  /** `right` is the choice that the runs land in, if they are clear of its edges. */
  answer(...results: Result[]): { right: number | undefined; text: Words };
  /** HTML: what to try on the stage afterwards. */
  explore: string;
}

export interface Exercise {
  title: string;
  /** HTML. */
  task: string;
  /** The scenario that a student opens. */
  start: string;
  runs: string[];
  answer(...results: Result[]): Words;
}

export interface Lesson {
  /** The value of `page` that opens it, so it never changes. */
  name: string;
  title: string;
  blurb: string;
  /** HTML for teachers. */
  notes: string;
  steps: Step[];
  exercises: Exercise[];
  /** For newcomers: the stage keeps its figure and sliders, and little else. */
  plain?: true;
}
