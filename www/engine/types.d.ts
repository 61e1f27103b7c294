// What the wasm module exports (src/web). Every value is plain data.

import type { Estimate, Result } from "../kfold-lab.js";

export type { Result };

export interface Control {
  key: string;
  label: string;
  help: string;
  note: string;
  value: string;
  /** "figure" controls sit on the lead figure. */
  group: "main" | "more" | "figure";
  kind: "slider" | "stops" | "choice" | "set" | "text";
  min?: number;
  max?: number;
  step?: number;
  stops?: number[];
  /** For a text control these are suggestions. */
  choices?: { value: string; label: string }[];
}

export interface FigureInfo {
  name: string;
  title: string;
  caption: string;
  place: "lead" | "side" | "below" | "wide" | "aside";
  /** The length of its animation; 0 if it is still. */
  seconds: number;
  draggable: boolean;
  actions: { name: string; label: string }[];
}

/** The keys of a link that change what is shown and never the numbers. */
export interface ViewKeys {
  figure?: string;
  controls?: string;
  theme?: string;
  page?: string;
  step?: string;
  seed?: string;
}

/** What the experiment makes of its table. */
export interface Preview {
  name: string;
  summary: string;
  columns: {
    name: string;
    /** "target", "feature", or why it is left out. */
    role: string;
    missing: number;
    opening: string[];
    /** The value of `omit` that would switch this feature off or on. */
    toggled: string | null;
  }[];
  notes: string[];
  warning: string | null;
  credit: string | null;
}

export interface Setup {
  /** The canonical query string. */
  scenario: string;
  lab: string;
  subject: string;
  errors: { key: string; message: string }[];
  notices: string[];
  view: ViewKeys;
  controls: Control[];
  figures: FigureInfo[];
  presets: { title: string; text: string; scenario: string }[];
  about: { title: string; text: string }[];
  table: Preview | null;
  /** The name of someone's own file that the scenario needs, until it is opened. */
  awaitedFile: string | null;
}

export interface Status {
  trials: number;
  budget: number;
  /** From 0 to 1, over every wanted run. */
  progress: number;
  /** Every run of the first figure has a trial. */
  sketched: boolean;
  resultReady: boolean;
  done: boolean;
  /** Nothing is left under the limit. */
  idle: boolean;
  /** Changes when anything drawable does. */
  revision: number;
  /** The animated trial, counted from 0. */
  trial: number;
}

export interface Table {
  columns: string[];
  rows: string[][];
}

export interface Job {
  id: number;
  /** How long it should take on a nominal machine. */
  millis: number;
  scenario: string;
}

export interface DrawOptions {
  width: number;
  height: number;
  ratio: number;
  dark: boolean;
  textScale: number;
  /** From 0 to 1 through the animation; 1 is at rest. */
  phase: number;
  /** The canvas still shows the last picture, so only what differs need be painted. */
  patch: boolean;
}

/** The part of a session that the pool needs. */
export interface JobSource {
  nextJob(millis: number): Job | undefined;
  accept(reply: unknown): void;
  retry(id: number): void;
  wants(id: number): boolean;
}

export interface Session extends JobSource {
  load(text: string): Setup;
  /** As `load`, for a link that was clicked here: a pin stays, and a bare lab is as it was left. */
  follow(text: string): Setup;
  screenKeys(): { pin?: string; replay?: string };
  edit(key: string, value: string): Setup;
  /** The scenario to show once this table has been stored. */
  withTable(key: string): { scenario: string; notice: string | null };
  /** The first `inSight` get all their trials, and the rest enough for a rough picture. */
  show(figures: string[], inSight: number): void;
  /** Runs the first picture's first trials here and now. False if it has them, or they would take too long. */
  headStart(): boolean;
  setLimit(trials: number): void;
  restart(): void;
  status(): Status;
  result(): Result;
  headline(): { title: string; detail: string; caution?: string };
  numbers(): { table: Table; notes: string[] };
  /** False, with the canvas untouched, until there is something to draw. */
  draw(figure: string, canvas: HTMLCanvasElement, options: DrawOptions): boolean;
  probe(figure: string, x: number, y: number): { x: number; y: number; text: string } | undefined;
  wordsAt(figure: string, x: number, y: number): string | undefined;
  grip(figure: string): { x: number; y: number; floor: number } | undefined;
  drag(figure: string, x: number, y: number): void;
  act(action: string): void;
  showTrial(trial: number): void;
  pin(): void;
  unpin(): void;
  pinSentence(): string | undefined;
  describe(figure: string): { summary: string; table: Table };
  csv(figure: string): string;
  svg(figure: string, dark: boolean): string;
  free(): void;
}

export interface Mark {
  verdict: "confirmed" | "contradicted" | "not checked";
  why: string;
  scenario: string | null;
  needsTable: boolean;
  needsTime: boolean;
}

export interface Marking extends JobSource {
  /** From 0 to 1. */
  progress(): number;
  /** Nothing until its runs are complete. */
  mark(): Mark | undefined;
  free(): void;
}

export interface Engine {
  Marking: new (text: string, inFull: boolean) => Marking;
  /** Throws the message for a file that is too large. */
  checkResultSize(bytes: number): void;
  Session: new () => Session;
  Claims: new (seed: number) => import("../claims/types.js").Claims;
  work(job: Job): unknown;
  opening(saved: string, search: string): string;
  freshSeed(): number;
  /** A whole number with commas between its thousands. */
  grouped(count: number): string;
  /** Each estimate as text, and the caution that must stand with them. The unit "%" takes a share. */
  say(estimates: Estimate[], units: string[]): { texts: string[]; caution: string | null };
  compare(estimate: Estimate, other: Estimate): "above" | "below" | "unclear";
  combine(a: Estimate, operator: string, b: Estimate): Estimate;
  /** Throws the message for a bad scenario. */
  check(text: string): void;
  /** Throws the message for a file that is too large. */
  checkTableSize(bytes: number): void;
  /** Takes what `readTable` gave on another thread, and gives the table's value of `data`. */
  storeTable(outline: unknown): string;
  labs(): { name: string; title: string; question: string; section: string }[];
}

export type Glue = Engine & ((options: { module_or_path: WebAssembly.Module }) => Promise<unknown>);
