// Finds the point whose path comes nearest to observed positions, and what else would do as well.
//
// A path with bounces has many false fits, as a wrong bounce may fall near a right one. So a fit first goes by the first few
// samples, which are mostly free flight, and then by ever more.

import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { AXES, AXIS_NAMES, type Vector } from '../../core/vector.js';
import type { Observation } from '../../formats/scenario/observed.js';
import type { Dice } from '../search/dice.js';
import { type Dimension, indexAt, type Point, type Space, withinCube } from '../search/space.js';
import type { Trials } from '../search/trials.js';
import { type Estimate, LeastSquares, type Residuals } from './least-squares.js';
import type { Verdict } from './verdict.js';

/** So many starts are shared among the combinations of the lists, but each gets at least the second number. */
const STARTS = 32;
const LEAST_STARTS = 2;
const FIRST_SAMPLES = 5;
const SAMPLES_GROWTH = 1.35;
/** The rounds of a descent on a part of the samples, and on all. */
const PART_ROUNDS = 6;
const WHOLE_ROUNDS = 30;
/** On the way, a start is given up if its cost is this many times that of the best with the same choices from the lists. */
const HOPELESS_RATIO = 10;
const HOPS = 16;
/** While nothing fits, it begins anew so many times. */
const MOST_ATTEMPTS = 4;
/** A start needs about so many launches to arrive. */
const START_LAUNCHES = 1000;
/** This share of the budget is kept for finding what is undetermined. */
const DOUBTS_SHARE = 0.2;

/** A number is undetermined if it can be moved by half its value and fit as well, but by no less or more of its range than these. */
const LEAST_DOUBT_SHARE = 0.01;
const MOST_DOUBT_SHARE = 0.1;
/** A cost is as good as the best if it is greater by at most so many variances, which is the 95% level of chi-squared. */
const EQUAL_VARIANCES = 3.84;
/** The rounding of the coefficients to five decimals alone may move a path by about this many blocks. */
const ROUNDING_BLOCKS = 0.001;

const byCost = (a: Estimate, b: Estimate) => a.cost - b.cost;

/** The share of its range by which a value must be able to move, to count as undetermined. */
function doubtShareOf(dimension: Dimension, share: number): number {
  const { isList, count, valueAt } = dimension;
  if (isList || count === 1) return Number.MIN_VALUE;
  const [least, value, greatest] = [0, indexAt(dimension, share), count - 1].map(valueAt) as number[];
  return Math.max(LEAST_DOUBT_SHARE, Math.min(Math.abs(value) / 2 / (greatest - least), MOST_DOUBT_SHARE));
}

/** The way from one share to another, which for an angle is the shorter way around. */
function offsetBetween({ turnShare }: Dimension, from: number, to: number): number {
  return turnShare ? to - from - turnShare * Math.round((to - from) / turnShare) : to - from;
}

export class Estimator {
  private readonly solver: LeastSquares;
  private readonly ticks: readonly number[];
  /** Each observed coordinate, in units from the origin, with its index in a path. */
  private readonly targets: readonly { readonly at: number; readonly units: number }[];
  /** Where the descents on all samples have ended. */
  private readonly found: Estimate[] = [];
  /** The launches that later steps need, and that the present one must leave. */
  private reserve = 0;
  /** Whether any step was left out for want of launches. */
  isCutShort = false;

  constructor(
    private readonly space: Space,
    private readonly trials: Trials,
    private readonly dice: Dice,
    rows: readonly Observation[],
    origin: Vector,
  ) {
    this.ticks = [...new Set(rows.map(({ tick }) => tick))];
    const samples = new Map(this.ticks.map((tick, sample) => [tick, sample]));
    this.targets = rows.flatMap((row) =>
      AXES.flatMap((axis) => {
        const blocks = row[AXIS_NAMES[axis]];
        const at = 3 * (samples.get(row.tick) as number) + axis;
        return blocks === null ? [] : { at, units: (blocks - origin[axis]) * UNITS_PER_BLOCK };
      }),
    );
    this.solver = new LeastSquares(space, (count, launchesEach) => this.affordable(count, launchesEach));
  }

  get best(): Estimate {
    return this.found.reduce((best, each) => (each.cost < best.cost ? each : best));
  }

  /** `hints` are points that may be near the answer. `isGood` may make one launch. */
  async estimate(hints: readonly Point[], isGood: (point: Point) => Promise<boolean>): Promise<void> {
    this.reserve = Math.ceil(this.trials.budget * DOUBTS_SHARE);
    await this.finish(hints.map((point) => ({ point })));
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      await this.descendFromAnywhere();
      await this.hop();
      if ((await isGood(this.best.point)) || this.isCutShort) return;
    }
  }

  /** Finds the dimensions in which fits that are as good as the best differ from it. */
  async doubts(): Promise<Pick<Verdict, 'undetermined' | 'alternatives'>> {
    // The caller launches the answer once more.
    this.reserve = 1;
    const { dimensions } = this.space;
    const { point } = this.best;
    const others = dimensions.flatMap((dimension, pinned) => {
      if (dimension.isList)
        return this.space.combinations(point, (each) => each === dimension).map((each) => ({ point: each }));
      const reach = doubtShareOf(dimension, point[pinned]) + 1 / dimension.count;
      const shares = [point[pinned] - reach, point[pinned] + reach].filter((share) => share === withinCube(share));
      return shares.map((share) => ({ point: point.with(pinned, share), pinned }));
    });
    await this.finish(others);
    const { best } = this;
    const freedom = Math.max(1, this.targets.length - dimensions.filter(({ isList }) => !isList).length);
    const mostCost =
      best.cost * (1 + EQUAL_VARIANCES / freedom) + this.ticks.length * ROUNDING_BLOCKS * ROUNDING_BLOCKS;
    const equals = this.found.filter(({ cost }) => cost <= mostCost);
    const undetermined: string[] = [];
    const alternatives: Record<string, unknown[]> = {};
    for (const [axis, dimension] of dimensions.entries()) {
      const shares = equals.map((each) => each.point[axis]).filter((share) => share !== best.point[axis]);
      const offsets = shares.map((share) => offsetBetween(dimension, best.point[axis], share));
      if (Math.max(0, ...offsets) - Math.min(0, ...offsets) < doubtShareOf(dimension, point[axis])) continue;
      undetermined.push(dimension.name);
      if (dimension.isList)
        alternatives[dimension.name] = [...new Set(shares)]
          .sort((a, b) => a - b)
          .map((share) => dimension.valueAt(indexAt(dimension, share)));
    }
    return { undetermined, alternatives };
  }

  /** How many of `count` tasks the budget has room for. */
  private affordable(count: number, launchesEach: number): number {
    const most = Math.max(0, Math.floor((this.trials.launchesLeft - this.reserve) / launchesEach));
    this.isCutShort ||= most < count;
    return Math.min(most, count);
  }

  /** In blocks, by the first so many ticks. */
  private residualsBy(sampleCount: number): Residuals {
    const ticks = this.ticks.slice(0, sampleCount);
    const targets = this.targets.filter(({ at }) => at < 3 * sampleCount);
    return async (points) =>
      (await this.trials.pathsAt(points, ticks)).map((path) => {
        const residuals = new Float64Array(targets.length);
        for (let index = 0; index < targets.length; index++)
          residuals[index] = (path[targets[index].at] - targets[index].units) / UNITS_PER_BLOCK;
        return residuals;
      });
  }

  private async descendFromAnywhere(): Promise<void> {
    const { space, dice, trials } = this;
    const { dimensions } = space;
    const { choiceCount } = space;
    const hasNumbers = dimensions.some(({ isList }) => !isList);
    // A small budget goes further with few starts that arrive than with many that do not.
    const affordable = Math.ceil((trials.launchesLeft - this.reserve) / (choiceCount * START_LAUNCHES));
    const startCount = hasNumbers ? Math.min(Math.max(LEAST_STARTS, Math.ceil(STARTS / choiceCount)), affordable) : 1;
    let starts: readonly Omit<Estimate, 'cost'>[] = dice
      .points(startCount, dimensions.length)
      .flatMap((point) => space.combinations(point, ({ isList }) => isList).map((each) => ({ point: each })));
    const { reserve } = this;
    // The starts must in the end be judged on all the samples.
    this.reserve += starts.length;
    for (
      let count = FIRST_SAMPLES;
      hasNumbers && count < this.ticks.length;
      count = Math.ceil(count * SAMPLES_GROWTH)
    ) {
      if (this.affordable(starts.length, 1) < starts.length) break;
      starts = this.hopeful(await this.solver.descend(starts, this.residualsBy(count), PART_ROUNDS), count);
    }
    this.reserve = reserve;
    await this.finish(starts);
  }

  private hopeful(estimates: Estimate[], sampleCount: number): Estimate[] {
    const leastCosts = new Map<string, number>();
    const choicesOf = ({ point }: Estimate) => point.filter((_, axis) => this.space.dimensions[axis].isList).join();
    return estimates.sort(byCost).filter((estimate) => {
      const least = leastCosts.get(choicesOf(estimate)) ?? estimate.cost;
      leastCosts.set(choicesOf(estimate), least);
      return estimate.cost <= HOPELESS_RATIO * (least + sampleCount * ROUNDING_BLOCKS * ROUNDING_BLOCKS);
    });
  }

  /** Where paths jump, a descent may stop at a step. So it starts again from points around the best, while that helps. */
  private async hop(): Promise<void> {
    const { dice, space } = this;
    for (let cost = Infinity; this.best.cost < cost / 1.05; ) {
      const { point } = this.best;
      cost = this.best.cost;
      const starts = Array.from({ length: HOPS }, () => {
        const spread = dice.scale(9) / 4;
        return {
          point: point.map((share, axis) => (space.dimensions[axis].isList ? share : share + spread * dice.normal())),
        };
      });
      await this.finish(starts);
    }
  }

  private async finish(starts: readonly Omit<Estimate, 'cost'>[]): Promise<void> {
    const affordable = starts.slice(0, this.affordable(starts.length, 1));
    this.found.push(...(await this.solver.descend(affordable, this.residualsBy(this.ticks.length), WHOLE_ROUNDS)));
  }
}
