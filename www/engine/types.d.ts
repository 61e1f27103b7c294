// What the wasm module exports (src/web). The data that they take and give is in data.d.ts.

import type { Result } from "../kfold-lab.js";
import type * as data from "./data.js";

export type * from "./data.js";
export type { Result };

/** The keys of a link that change what is shown and never the numbers. */
export interface ViewKeys {
  figure?: string;
  controls?: string;
  theme?: string;
  page?: string;
  step?: string;
  seed?: string;
}

/** The part of a session that the pool needs. */
export interface JobSource {
  nextJob(millis: number): data.Job | undefined;
  accept(reply: unknown): void;
  retry(id: number): void;
  wants(id: number): boolean;
  free(): void;
}

export interface Session extends JobSource {
  load(text: string): data.Setup;
  /** As `load`, for a link that was clicked here: a pin stays, and a bare lab is as it was left. */
  follow(text: string): data.Setup;
  screenKeys(): { pin?: string; replay?: string };
  edit(key: string, value: string): data.Setup;
  /** Runs the same link afresh, after a table has been stored or forgotten. */
  reread(): data.Setup;
  /** Whether the figure would still exist after this edit. */
  keepsFigure(figure: string, key: string, value: string): boolean;
  /** Moves to a table that has been stored. With `rank`, it opens in Your table. */
  openTable(key: string, rank: boolean, target?: string): { Ok: data.Setup } | { Err: data.Ambiguity };
  /** The mistakes that the table invites, with their links. */
  warnings(): string[];
  /** Undefined until every fit is in. */
  heldOutCsv(): string | undefined;
  /** The first `inSight` get all their trials, and the rest enough for a rough picture. */
  show(figures: string[], inSight: number): void;
  /** Makes every figure print these numbers, and schedules the runs that they need. */
  quote(readings: data.ReadingRequest[]): void;
  /** The numbers that `quote` asked for, as they stand. */
  readings(): data.Reading[];
  /** The keys of the controls that go with this figure by itself. For "", the main ones. */
  controlsFor(figure: string): string[];
  /** Names the figure that a preset has put first, for the headline to describe. "" is none. */
  feature(figure: string): void;
  /** Runs the first picture's first trials here and now. False if it has them, or they would take too long. */
  headStart(): boolean;
  setLimit(trials: number): void;
  restart(): void;
  status(): data.Status;
  result(): Result;
  headline(): data.Headline;
  numbers(): data.Numbers;
  /** False, with the canvas untouched, until there is something to draw. */
  draw(figure: string, canvas: HTMLCanvasElement, options: data.Look & data.Screen): boolean;
  probe(figure: string, x: number, y: number): data.Probe | undefined;
  /** The name of the glossary's term in the label that is drawn here. */
  termAt(figure: string, x: number, y: number): string | undefined;
  grip(figure: string): data.Grip | undefined;
  drag(figure: string, x: number, y: number): void;
  act(action: string): void;
  showTrial(trial: number): void;
  pin(): void;
  unpin(): void;
  pinSentence(): string | undefined;
  describe(figure: string): data.Description;
  /** The address that the links in exported figures start with. */
  setPage(address: string): void;
  /** Of any run that the figure reads. Undefined if it reads no simulation. */
  fewestTrials(figure: string): number | undefined;
  csv(figure: string): string;
  svg(figure: string, dark: boolean): string;
}

export interface Marking extends JobSource {
  /** From 0 to 1. */
  progress(): number;
  /** Nothing until its runs are complete. */
  mark(): data.Assessment | undefined;
}

export interface Claims extends JobSource {
  standing(): data.Standing;
}

export interface Engine {
  Marking: new (text: string, inFull: boolean) => Marking;
  /** Compares finished files with the assignment, unless that is "". */
  markClass(files: data.MarkedFile[], assignment: string): data.ClassMarks;
  /** Throws the message for a file that is too large. */
  checkResultSize(bytes: number): void;
  Session: new () => Session;
  Claims: new (seed: number) => Claims;
  work(job: data.Job): unknown;
  opening(saved: string, search: string): string;
  freshSeed(): number;
  /** Throws the complaint about a bad formula. */
  sketch(formula: string): data.Sketch;
  /** A whole number with commas between its thousands. */
  grouped(count: number): string;
  /** Throws the message for a bad scenario. */
  check(text: string): void;
  /** Throws the message for a file that is too large. */
  checkTableSize(bytes: number): void;
  /** Takes what `readTable` gave on another thread, and gives the table's value of `data`. */
  storeTable(outline: unknown): string;
  forgetTables(): void;
  labs(): data.Tab[];
}

export type Glue = Engine & ((options: { module_or_path: WebAssembly.Module }) => Promise<unknown>);
