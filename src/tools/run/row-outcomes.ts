import type { SweepRow } from '../../batch/sweep/columns.js';
import { sweepJob } from '../../batch/sweep/job.js';
import { planSweep } from '../../batch/sweep/plan.js';
import { rowsOfShard } from '../../batch/sweep/shard.js';
import { pauseFor } from '../../batch/threads/pause.js';
import { checked, integerIn } from '../../core/schema.js';
import { locatedIfOwn } from '../../formats/scenario/locate.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import { sweepOf } from '../../formats/scenario/sweep/row.js';

/** One row of a scenario's sweep, as its table has it. `ticks` takes the place of the scenario's. */
export async function rowOutcomes(
  scenario: Scenario,
  row: number,
  ticks?: number,
  signal?: AbortSignal,
): Promise<SweepRow> {
  try {
    const { variation } = sweepOf(scenario);
    variation.checkRows();
    const firstId = checked(integerIn(0, variation.rowCount - 1), row, 'row');
    const {
      plan,
      selection: { columns },
    } = planSweep(scenario, ticks, {});
    const runShard = await sweepJob.open(plan);
    const shard = await runShard({ firstId, count: 1 }, () => pauseFor(signal));
    const [outcomes] = columns.objectsOf(rowsOfShard(shard, columns.width).kept);
    return outcomes;
  } catch (error) {
    throw locatedIfOwn(error, scenario);
  }
}
