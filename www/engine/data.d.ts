import type { Estimate } from "../kfold-lab.js";

// Written from the Rust types by `tools/dev types`.

export interface Action {
  /**
   * The kind of trial to search for, or "next" for any.
   */
  name: string;
  label: string;
}

/**
 * An assumption that the reader made, or the reason why it could not go on.
 */
export interface Ambiguity {
  text: string;
  offers: Array<Offer>;
}

export interface Assessment {
  verdict: MarkVerdict;
  why: string;
  /**
   * The file's scenario, if this release can open it.
   */
  scenario: string | null;
  seed: string | null;
  /**
   * In a sweep, those of the run that has the fewest.
   */
  trials: number | null;
  /**
   * It would be checked if its table were loaded.
   */
  needsTable: boolean;
  /**
   * It would be checked if it were given more time.
   */
  needsTime: boolean;
}

export interface Check {
  what: string;
  measured: string;
  rule: string;
  verdict: ClaimVerdict;
  estimate: Estimate;
}

export interface Choice {
  value: string;
  label: string;
}

/**
 * A claim with its evidence: one row of `kfold-lab claims --json`.
 */
export interface ClaimResult {
  id: string;
  verdict: ClaimVerdict;
  paper: string;
  authors: string;
  background: string;
  place: string;
  claim: string;
  printed: string;
  note: string;
  /**
   * That of the first check.
   */
  scenario: string;
  /**
   * A check that decides the verdict comes first.
   */
  checks: Array<Check>;
}

export type ClaimVerdict = "holds" | "undecided" | "differs";

export interface ClassMarks {
  files: Array<MarkedFile>;
  summary: string;
  csv: string;
  /**
   * Why the assignment was not used.
   */
  mistake: string | null;
}

export interface ColumnUse {
  name: string;
  /**
   * "target", "feature", or why it is left out.
   */
  role: string;
  missing: number;
  opening: Array<string>;
  /**
   * The key and the value that would switch this feature off or on.
   */
  toggled: [string, string] | null;
}

export type Control = {
  key: string;
  label: string;
  help: string;
  term: string;
  /**
   * What follows from its value, to stand under it.
   */
  note: string;
  value: string;
  /**
   * Given if its value may be `auto`: the number that it has when that is turned off.
   */
  insteadOfAuto: number | null;
  group: Group;
} & (
  | { kind: "slider"; min: number; max: number; step: number }
  | { kind: "stops"; stops: Array<number> }
  | { kind: "choice"; choices: Array<Choice> }
  | { kind: "set"; choices: Array<Choice> }
  | { kind: "text"; choices: Array<Choice> }
);

export interface Description {
  summary: string;
  /**
   * The end of the caption, which depends on the results.
   */
  finding: string;
  /**
   * The summary and the finding with their terms marked.
   */
  marked: [string, string];
  table: Table;
}

/**
 * Where an estimate comes from.
 */
export interface EstimateSource {
  /**
   * An estimate of the Result, or a statistic of `src/study/statistics.rs`.
   */
  name: string;
  /**
   * The keys in which its run differs from the scenario.
   */
  with?: string;
  /**
   * In Tuning, the value of the candidate that it is about, or "largest" for the largest over all candidates.
   */
  candidate?: string;
}

export interface FigureInfo {
  /**
   * Links and snippets name it, so it is public for good.
   */
  name: string;
  title: string;
  /**
   * How to read the figure. It is written before any trial has run, so it states no result: that is the job of
   * the figure's `finding`.
   */
  caption: string;
  place: Place;
  /**
   * The length of its animation; 0 if it is still.
   */
  seconds: number;
  /**
   * A drag in its first panel moves an example of the scene.
   */
  draggable: boolean;
  actions: Array<Action>;
  shortcuts: Array<Shortcut>;
}

export interface Grip {
  x: number;
  y: number;
  /**
   * Below this there is only another panel.
   */
  floor: number;
}

/**
 * Where the page puts a key's control.
 */
export type Group = "main" | "more" | "figure" | "hidden";

export interface Headline {
  /**
   * Up to about 70 characters.
   */
  title: string;
  /**
   * Up to about 135.
   */
  detail: string;
  caution?: string;
}

/**
 * A colour by its role, so that a quantity looks the same in every figure and both themes.
 */
export type Ink = "paper" | "text" | "muted" | "rule" | "fold" | "holdout" | "ideal" | "bound" | "tight" | "alarm";

export interface Job {
  id: number;
  scenario: string;
  /**
   * Roughly how long it takes.
   */
  millis: number;
}

export interface Look {
  width: number;
  height: number;
  /**
   * Everything is drawn this much larger, for a projector.
   */
  textScale: number;
  phase: number;
}

export type MarkVerdict = "confirmed" | "contradicted" | "failed" | "not checked";

export interface MarkedFile {
  name: string;
  mark: Assessment;
}

/**
 * A wrong value, with a message that names its key and what is allowed.
 */
export interface Mistake {
  key: string;
  message: string;
}

export interface Numbers {
  table: Table;
  /**
   * Each begins with the mark that its estimates carry.
   */
  notes: Array<string>;
}

/**
 * A change to one scenario key.
 */
export interface Offer {
  label: string;
  key: string;
  value: string;
}

export type Place = "lead" | "side" | "below" | "wide" | "aside";

/**
 * A preset, with its scenario spelt out.
 */
export interface Preset {
  title: string;
  text: string;
  scenario: string;
  /**
   * The figure that makes its point, or "" for the lab's lead figure.
   */
  figure: string;
  /**
   * The keys of the controls that make its point.
   */
  controls: Array<string>;
}

export interface Preview {
  name: string;
  summary: string;
  /**
   * The target is taken as numbers, which could be codes.
   */
  may_be_classes: boolean;
  columns: Array<ColumnUse>;
  /**
   * Dropped rows, and what the reader skipped or assumed.
   */
  notes: Array<string>;
  warning: string | null;
  credit: string | null;
}

export interface Probe {
  x: number;
  y: number;
  text: string;
}

export interface Reading {
  text: string;
  /**
   * How many of the cuts it is above. None if it is too close to one of them, or its error is cautioned.
   */
  above: number | null;
  caution: string | null;
  /**
   * Its runs are complete.
   */
  settled: boolean;
}

export interface ReadingRequest {
  /**
   * Without a label it is only compared with its cuts, and never printed.
   */
  label?: string;
  of: EstimateSource;
  /**
   * Divides it.
   */
  over?: EstimateSource;
  percent?: boolean;
  ink?: Ink;
  /**
   * The values that separate the choices of a question.
   */
  cuts?: Array<number>;
}

export interface SavedTable {
  name: string;
  csv: string;
}

export interface Screen {
  /**
   * Device pixels for each CSS pixel.
   */
  ratio: number;
  dark: boolean;
  /**
   * The canvas still shows the last sheet, so only what differs need be painted.
   */
  patch: boolean;
}

export interface Script {
  code: string;
  /**
   * The file that the script reads, if the scenario is on a table.
   */
  table?: SavedTable;
}

/**
 * The menu that a lab is in.
 */
export type Section = "papers" | "practice" | "table";

export interface Setup {
  scenario: string;
  lab: string;
  /**
   * Changes with the lab, the table, the learner or an axis, but not with a slider.
   */
  subject: string;
  /**
   * False in the lab that scores a table itself, and so has no trials to count or to pace.
   */
  simulates: boolean;
  errors: Array<Mistake>;
  notices: Array<string>;
  view: Partial<Record<string, string>>;
  controls: Array<Control>;
  figures: Array<FigureInfo>;
  presets: Array<Preset>;
  about: Array<Titled>;
  table: Preview | null;
  hasPython: boolean;
  awaitedFile: string | null;
}

/**
 * A button on a figure that changes some settings.
 */
export interface Shortcut {
  label: string;
  /**
   * The keys that it sets, as in a link.
   */
  edit: string;
  /**
   * The scenario has those values already.
   */
  chosen: boolean;
}

export interface Sketch {
  points: Array<[number, number]>;
  /**
   * The points that can be dragged. `through` of their heights is this curve, or is close to it.
   */
  handles: Array<[number, number]>;
  /**
   * The heights that are in view, from the lowest to the highest.
   */
  range: [number, number];
}

export interface Standing {
  findings: Array<ClaimResult>;
  method: string;
  progress: number;
  done: boolean;
}

export interface Status {
  trials: number;
  budget: number;
  progress: number;
  sketched: boolean;
  resultReady: boolean;
  /**
   * Why a run has stopped before its end.
   */
  failure: string | null;
  done: boolean;
  idle: boolean;
  revision: number;
  trial: number;
}

export interface Tab {
  name: string;
  title: string;
  question: string;
  section: Section;
}

/**
 * A table as text.
 */
export interface Table {
  columns: Array<string>;
  rows: Array<Array<string>>;
}

export interface TableFile {
  name: string;
  text: string;
  /**
   * A scenario whose keys say how to read it.
   */
  reading: string;
}

export interface Titled {
  title: string;
  text: string;
}

// End of the written types.
