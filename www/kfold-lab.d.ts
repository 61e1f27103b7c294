// Written from the Rust types by `tools/dev types`.

/**
 * The top-ranked model, with its score after allowing for having picked it.
 */
export interface Best {
  name: string;
  value: number | null;
  se: number | null;
  /**
   * Why the value or its error is missing.
   */
  reason?: string;
  /**
   * Why the error, though given, should not be trusted.
   */
  caution?: string;
  /**
   * From low to high, where the interval is not simply the value give or take its errors.
   */
  interval?: [number, number];
}

export interface Estimate {
  value: number | null;
  se: number | null;
  /**
   * Why the value or its error is missing.
   */
  reason?: string;
  /**
   * Why the error, though given, should not be trusted.
   */
  caution?: string;
  /**
   * From low to high, where the interval is not simply the value give or take its errors.
   */
  interval?: [number, number];
}

/**
 * A study's estimates in the order in which people should read them. In JSON, an object.
 */
export type Estimates = Record<string, Estimate>;

/**
 * What a Result of `lab=evaluate` adds.
 */
export interface Evaluation {
  warnings: Array<Warning>;
  /**
   * Every fit is in.
   */
  complete: boolean;
  metric: string;
  /**
   * The best first. Those that are still being fitted are left out.
   */
  ranking: Array<Placing>;
  /**
   * Null until a model has a score.
   */
  best: Best | null;
  /**
   * The distance from the top score to `best`.
   */
  flattery: number;
}

export interface Placing {
  /**
   * A learner's name, or a column of predictions.
   */
  name: string;
  estimate: Estimate;
  /**
   * Of the corrected paired test against the best. Null for the best itself, and where the test says nothing.
   */
  p_value: number | null;
  /**
   * Unlike `p_value`, it allows for the number of models, and for having picked the best.
   */
  p_adjusted: number | null;
  /**
   * Worse than the best by the adjusted test or, where every fold differs alike, because their intervals do not meet.
   */
  beaten: boolean;
}

/**
 * One setting of a sweep.
 */
export interface Point {
  x: number;
  trials: number;
  estimates: Estimates;
}

export interface Result {
  format: 1;
  version: string;
  /**
   * The scenario, with every key that affects the numbers spelt out.
   */
  scenario: string;
  trials: number;
  estimates: Estimates;
  /**
   * Says so if the rows of a table were drawn with replacement.
   */
  warning?: string;
  points?: Array<Point>;
  /**
   * In the tuning lab, the values that were tried, the simplest first.
   */
  candidates?: Array<Point>;
  evaluation?: Evaluation;
}

export interface Warning {
  kind: string;
  text: string;
  /**
   * The scenario of the lab that shows why it matters.
   */
  see: string | null;
}

// End of the written types.

export interface RunOptions {
  /** The most workers to use at once. The digits are the same with any number. */
  workers?: number;
}

export interface KfoldLabEventMap extends Omit<HTMLElementEventMap, "progress"> {
  /** More trials have arrived. */
  progress: CustomEvent<Result>;
  /** The scenario's trials and those of its figures have all run. */
  done: CustomEvent<Result>;
}

/** `<kfold-lab scenario="…" figure="…" controls="…" theme="…">` */
export interface KfoldLabElement extends HTMLElement {
  /** The latest Result for the element's scenario, or null until the engine has loaded. */
  readonly result: Result | null;
  addEventListener<K extends keyof KfoldLabEventMap>(
    type: K,
    listener: (this: KfoldLabElement, event: KfoldLabEventMap[K]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(type: string, listener: EventListenerOrEventListenerObject, options?: boolean | AddEventListenerOptions): void;
}

declare global {
  var KfoldLab: {
    /** Runs a scenario with no page. Rejects a bad one with a message that names the key. */
    run(scenario: string, options?: RunOptions): Promise<Result>;
  };
  interface HTMLElementTagNameMap {
    "kfold-lab": KfoldLabElement;
  }
}
