// Tests the answer of a search under errors that had no part in choosing it. Of many launches under the same few errors,
// the winner is one that those errors happen to suit, so its own hitRate is too high.

import { WHOLE } from '../../../assembly/abi/units.js';
import { planSweep } from '../../batch/sweep/plan.js';
import { MAX_REPEATS } from '../../core/limits.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import { sweepOf } from '../../formats/scenario/sweep/row.js';
import { Variation } from '../../formats/scenario/sweep/variation.js';
import type { Point, Space } from './space.js';
import { Trials } from './trials.js';

/** So many new repeats tell a rate to within about 0.03, and fewer than the second number tell too little. */
const WANTED_REPEATS = 1000;
const LEAST_REPEATS = 20;
const MOST_BUDGET_SHARE = 0.1;

export interface Retest {
  /** How many new errors the answer was launched with. */
  readonly repeats: number;
  /** The share of those launches that hit. */
  readonly hitRate: number;
}

/** The launches that a retest takes of the budget, or 0 for none. They include those of the answer's row. */
export function retestLaunchesOf(repeats: number, budget: number): number {
  const affordable = Math.floor(budget * MOST_BUDGET_SHARE) - 1 - repeats;
  const newRepeats = Math.min(Math.max(WANTED_REPEATS, repeats), affordable, MAX_REPEATS - repeats);
  return repeats === 0 || newRepeats < LEAST_REPEATS ? 0 : 1 + repeats + newRepeats;
}

/** A repeat's errors follow from its number. So this launches the row with more repeats, and takes away the known hits. */
export async function retest(
  scenario: Scenario,
  space: Space,
  answer: { readonly point: Point; readonly hitRate: number },
  { launches, ticks, signal }: { launches: number; ticks?: number; signal?: AbortSignal },
): Promise<Retest> {
  const { data, repeats: knownRepeats } = sweepOf(scenario).variation;
  const allRepeats = launches - 1;
  const variation = new Variation({ ...data, sweep: { ...data.sweep, repeats: allRepeats } });
  const sweep = planSweep({ ...scenario, sweep: { ...sweepOf(scenario), variation } }, ticks, {});
  // One row is one thread's work.
  const trials = await Trials.start(sweep, space, { budget: launches, threads: 1, signal });
  const [row] = await trials.rowsAt([answer.point], true).finally(() => trials.stop());
  const allHits = Math.round((row[sweep.selection.columns.indexOf('hitRate')] * allRepeats) / WHOLE);
  const [hits, repeats] = [allHits - Math.round(answer.hitRate * knownRepeats), allRepeats - knownRepeats];
  return { repeats, hitRate: Math.round((hits * WHOLE) / repeats) / WHOLE };
}
