// Levenberg-Marquardt descents, of which many advance together so that their launches make one batch.

import { indexAt, type Point, type Space, withinCube } from '../search/space.js';

export interface Estimate {
  readonly point: Point;
  /** The sum of the squares of its residuals. */
  readonly cost: number;
  /** A dimension along which it must not move. */
  readonly pinned?: number;
}

/** Gives the differences between the simulated coordinates and the observed ones, for each point. */
export type Residuals = (points: readonly Point[]) => Promise<Float64Array[]>;

interface Descent extends Estimate {
  readonly residuals: Float64Array;
}

/** Slopes are measured over this share of a range. Much less, and the rounding of the simulation would swamp them. */
const SLOPE_SHARE = 1e-3;
/** Each round tries a step with each of these dampings, which count in the greatest curvature. */
const DAMPINGS = [1e-9, 1e-7, 1e-5, 1e-3, 1e-2, 1e-1, 1];
/** A descent ends with a round that gains less than this share of its cost. */
const LEAST_GAIN = 1e-3;

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}

/** Gaussian elimination, which needs no pivots for a positive definite matrix. Each row ends with its right-hand side. */
function solved(rows: number[][]): number[] {
  for (const [index, pivot] of rows.entries()) {
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[index] / pivot[index];
      for (let column = index; column < row.length; column++) row[column] -= factor * pivot[column];
    }
  }
  return rows.map((row, index) => row[rows.length] / row[index]);
}

export class LeastSquares {
  /** The dimensions that are numbers. */
  private readonly axes: readonly number[];

  constructor(
    private readonly space: Space,
    /** How many of `count` descents the budget has room for. */
    private readonly affordable: (count: number, launchesEach: number) => number,
  ) {
    this.axes = space.dimensions.flatMap(({ isList, count }, axis) => (isList || count === 1 ? [] : axis));
  }

  /** Returns where each start has got to. If the launches run short, only the best go on. */
  async descend(
    starts: readonly Omit<Estimate, 'cost'>[],
    residualsAt: Residuals,
    mostRounds: number,
  ): Promise<Estimate[]> {
    const evaluated = async (estimates: readonly Omit<Estimate, 'cost'>[]): Promise<Descent[]> => {
      const points = estimates.map(({ point }) => this.snapped(point));
      const all = await residualsAt(points);
      return all.map((residuals, index) => ({
        ...estimates[index],
        point: points[index],
        residuals,
        cost: dot(residuals, residuals),
      }));
    };
    const descents = await evaluated(starts);
    const probeCount = 2 * this.axes.length;
    let active = probeCount === 0 ? [] : [...descents.keys()];
    for (let round = 0; round < mostRounds && active.length > 0; round++) {
      active.sort((a, b) => descents[a].cost - descents[b].cost);
      active.length = this.affordable(active.length, probeCount + DAMPINGS.length);
      const probes = await evaluated(active.flatMap((index) => this.probesOf(descents[index])));
      const probesAt = (turn: number) => probes.slice(turn * probeCount, (turn + 1) * probeCount);
      const steps = await evaluated(active.flatMap((index, turn) => this.stepsOf(descents[index], probesAt(turn))));
      active = active.filter((index, turn) => {
        const { cost } = descents[index];
        for (const tried of [...probesAt(turn), ...steps.slice(turn * DAMPINGS.length, (turn + 1) * DAMPINGS.length)])
          if (tried.cost < descents[index].cost) descents[index] = tried;
        return descents[index].cost < cost * (1 - LEAST_GAIN);
      });
    }
    return descents.map(({ point, cost, pinned }) => ({ point, cost, pinned }));
  }

  /** Values are rounded, so a slope must go by the point that was really launched. */
  private snapped(point: Point): Point {
    return this.space.dimensions.map(
      (dimension, axis) => (indexAt(dimension, withinCube(point[axis])) + 0.5) / dimension.count,
    );
  }

  /** A point on either side along each axis. */
  private probesOf({ point, pinned }: Estimate): Omit<Estimate, 'cost'>[] {
    return this.axes.flatMap((axis) => {
      const reach = axis === pinned ? 0 : Math.max(SLOPE_SHARE, 1 / this.space.dimensions[axis].count);
      return [-reach, reach].map((step) => ({ point: point.with(axis, point[axis] + step), pinned }));
    });
  }

  /** A bounce that moves to another tick makes a path jump. So of the slopes on the two sides, one that is far steeper is left out. */
  private slopeOf({ point, residuals }: Descent, axis: number, sides: readonly Descent[]): Float64Array {
    const slopes = sides
      .filter((side) => side.point[axis] !== point[axis])
      .map((side) =>
        side.residuals.map((value, index) => (value - residuals[index]) / (side.point[axis] - point[axis])),
      )
      .sort((a, b) => dot(a, a) - dot(b, b));
    const [gentle = new Float64Array(residuals.length), steep] = slopes;
    return steep && dot(steep, steep) < 2 * dot(gentle, gentle)
      ? gentle.map((value, index) => (value + steep[index]) / 2)
      : gentle;
  }

  private stepsOf(descent: Descent, probes: readonly Descent[]): Omit<Estimate, 'cost'>[] {
    const { point, residuals, pinned } = descent;
    const slopes = this.axes.map((axis, index) => {
      const slope = this.slopeOf(descent, axis, probes.slice(2 * index, 2 * index + 2));
      // At the end of its range, it stays there while the way down leads out.
      const downhill = probes[2 * index + Number(dot(slope, residuals) < 0)];
      return downhill.point[axis] === point[axis] ? slope.fill(0) : slope;
    });
    const normal = slopes.map((slope) => [...slopes.map((other) => dot(slope, other)), -dot(slope, residuals)]);
    const curvature = Math.max(Number.MIN_VALUE / DAMPINGS[0], ...normal.map((row, index) => row[index]));
    return DAMPINGS.map((damping) => {
      const step = solved(normal.map((row, index) => row.with(index, row[index] + damping * curvature)));
      const moved = [...point];
      for (const [index, axis] of this.axes.entries()) moved[axis] += step[index];
      return { point: moved, pinned };
    });
  }
}
