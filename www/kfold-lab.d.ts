// Written from the Rust types by `tools/dev types`.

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
  points?: Array<Point>;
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
