// Fits all samples, and then fits again without those that seem mistyped.

import { vectorToBlocks } from '../../core/units.js';
import { perAxis, type Vector } from '../../core/vector.js';
import type { Observation } from '../../formats/scenario/observed.js';
import type { Dice } from '../search/dice.js';
import type { Point, Space } from '../search/space.js';
import type { Trials } from '../search/trials.js';
import { Estimator } from './estimator.js';
import { outliersIn } from './outliers.js';
import { samplesOf } from './samples.js';
import { judge, type Verdict } from './verdict.js';

const MOST_REFITS = 4;
/** Another fit begins only while this share of the budget is left. */
const REFIT_BUDGET_SHARE = 0.25;

export interface Findings {
  readonly verdict: Verdict;
  readonly point: Point;
  /** The position in blocks at every tick, from 0 to that of the last row. */
  readonly path: readonly Vector[];
  /** Whether any step was left out for want of launches. */
  readonly isCutShort: boolean;
}

export class RobustFit {
  /** The rows must be in order of time. */
  constructor(
    private readonly space: Space,
    private readonly trials: Trials,
    private readonly dice: Dice,
    private readonly rows: readonly Observation[],
    private readonly origin: Vector,
  ) {}

  async run(): Promise<Findings> {
    const { space, trials } = this;
    const whole = await this.fitWithout([], []);
    let latest = whole;
    let chosen = whole;
    for (let refits = 0; refits < MOST_REFITS && !latest.isSettled; refits++) {
      if (trials.launchesLeft < REFIT_BUDGET_SHARE * trials.budget) break;
      latest = await this.fitWithout(latest.suspects, [latest.estimator.best.point]);
      // Samples are left out only if that makes the others fit, and they still look mistyped beside that fit.
      if (latest.fits && latest.isSettled) chosen = latest;
    }
    const { estimator, leftOut } = chosen;
    const doubts = await estimator.doubts();
    const { point } = estimator.best;
    const { path, samples, outliers } = await this.compare(point, leftOut);
    const values = space.valuesAt(point);
    const best = Object.fromEntries(space.dimensions.map(({ name }, axis) => [name, values[axis]]));
    const isCutShort =
      estimator.isCutShort || (!latest.isSettled && trials.launchesLeft < REFIT_BUDGET_SHARE * trials.budget);
    return { verdict: { best, ...judge(samples), ...doubts, samples, outliers }, point, path, isCutShort };
  }

  /** `leftOut` holds indices of rows. */
  private async fitWithout(leftOut: readonly number[], hints: readonly Point[]) {
    const kept = this.rows.filter((_, index) => !leftOut.includes(index));
    const estimator = new Estimator(this.space, this.trials, this.dice, kept, this.origin);
    let [fits, suspects] = [false, leftOut];
    await estimator.estimate(hints, async (point) => {
      const { path, samples } = await this.compare(point, leftOut);
      fits = judge(samples).fits;
      suspects = outliersIn(samplesOf(this.rows, path), fits);
      return fits;
    });
    return { estimator, leftOut, fits, suspects, isSettled: suspects.join() === leftOut.join() };
  }

  private async compare(point: Point, leftOut: readonly number[]) {
    const { rows, origin } = this;
    const ticks = Array.from({ length: rows[rows.length - 1].tick + 1 }, (_, tick) => tick);
    const [units] = await this.trials.pathsAt([point], ticks);
    const placeAt = (tick: number) => perAxis((axis) => units[3 * tick + axis]);
    const path = ticks.map((tick) => vectorToBlocks(placeAt(tick), origin));
    const all = samplesOf(rows, path);
    return {
      path,
      samples: all.filter((_, index) => !leftOut.includes(index)),
      outliers: leftOut.map((index) => all[index]),
    };
  }
}
