// What src/web/claims.rs exports.

import type { JobSource, Standing } from "../engine/types.js";

export type { Finding, Standing, Verdict } from "../engine/types.js";

export interface Claims extends JobSource {
  standing(): Standing;
  free(): void;
}
