// What src/web/claims.rs exports.

import type { JobSource } from "../engine/types.js";

export type Verdict = "holds" | "differs" | "undecided";

export interface Finding {
  id: string;
  verdict: Verdict;
  paper: string;
  authors: string;
  place: string;
  claim: string;
  printed: string;
  note: string;
  scenario: string;
  /** The first stands for the claim. */
  checks: { what: string; measured: string; rule: string; verdict: Verdict }[];
}

export interface Standing {
  findings: Finding[];
  /** How verdicts are made, in words. */
  method: string;
  /** From 0 to 1. */
  progress: number;
  done: boolean;
}

export interface Claims extends JobSource {
  standing(): Standing;
  free(): void;
}
