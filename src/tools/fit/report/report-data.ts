import type { Vector } from '../../../core/vector.js';
import type { Verdict } from '../verdict.js';

/** What `fit` gives its page. */
export interface FitReportData extends Verdict {
  readonly name: string;
  /** The fitted position at every tick, from 0 to that of the last sample. */
  readonly path: readonly Vector[];
  /** The answer, to be pasted into the scenario. */
  readonly yaml: string;
  readonly warnings: readonly string[];
}
