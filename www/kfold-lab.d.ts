/** A measured quantity with its standard error. Where it has no value, `reason` says why. */
export interface Estimate {
  value: number | null;
  se: number | null;
  reason?: string;
}

/** One setting of a sweep. */
export interface Point {
  x: number;
  trials: number;
  estimates: Record<string, Estimate>;
}

export interface Result {
  format: 1;
  version: string;
  /** The scenario, with every key that affects the numbers spelt out. */
  scenario: string;
  trials: number;
  estimates: Record<string, Estimate>;
  points?: Point[];
}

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
