// How much one dispatch may do. A desktop's watchdog resets a GPU that takes two seconds over one.

import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { MAX_SPEED_BLOCKS } from '../../core/limits.js';
import { AXES } from '../../core/vector.js';
import { RULE_CODES } from '../../engine/entities/codes.js';
import { ACCELERATION, type ColumnVector, VELOCITY } from '../../engine/entities/columns.js';
import { WORKGROUP_LANES } from './settings.js';
import type { Lanes } from './store.js';

/** In cells looked at, of which a small, slow entity's tick is one. A weak GPU does the first in a fifth of a second. */
const FIRST_BUDGET = { hardware: 1 << 23, software: 1 << 19 };
/** Open air costs less than its cells, so a quick dispatch says little about the next. */
const MOST_BUDGET_GROWTH = 8;
const WANTED_DISPATCH_MS = 100;
/** A few entities take as long as a GPU full of them. */
const LEAST_LANES = 8192;
const SENSORS_WORTH_A_CELL = 8;
/** The game's rule looks at a cell for each leg of a move, and again for fluids and for blocks that act. */
const GAME_LOOKS_PER_CELL = 8;

/** What a chunk's ticks cost at most, as far as that is known before them. */
export interface Load {
  readonly lanes: number;
  /** The cells of an entity's box. */
  readonly meanCells: number;
  readonly mostCells: number;
  /** The greatest on any axis, in blocks. */
  readonly speed: number;
  readonly acceleration: number;
  readonly sensors: number;
}

/** In blocks. */
export function largestOf(lanes: Lanes, vector: ColumnVector): number {
  let largest = 0;
  for (const values of AXES.map((axis) => lanes.column(vector[axis])))
    for (let lane = 0; lane < values.length; lane++) largest = Math.max(largest, Math.abs(values[lane]));
  return largest / UNITS_PER_BLOCK;
}

export function loadOf(lanes: Lanes, sensors: number): Load {
  const [halfWidths, heights, contacts] = [lanes.column('halfWidth'), lanes.column('height'), lanes.column('contact')];
  const perUnit = 1 / UNITS_PER_BLOCK;
  let [allCells, mostCells] = [0, 1];
  for (let lane = 0; lane < lanes.count; lane++) {
    const width = Math.ceil(2 * halfWidths[lane] * perUnit);
    const looks = contacts[lane] === RULE_CODES.game ? GAME_LOOKS_PER_CELL : 1;
    const cells = looks * Math.max(1, width * width * Math.ceil(heights[lane] * perUnit));
    allCells += cells;
    mostCells = Math.max(mostCells, cells);
  }
  const [speed, acceleration] = [largestOf(lanes, VELOCITY), largestOf(lanes, ACCELERATION)];
  return { lanes: lanes.count, meanCells: allCells / lanes.count, mostCells, speed, acceleration, sensors };
}

export class Pace {
  private budget: number;
  private readonly mostBudget: number;
  private known: { readonly tick: number; readonly speed: number };

  constructor(
    private readonly load: Load,
    isSoftware: boolean,
  ) {
    this.budget = FIRST_BUDGET[isSoftware ? 'software' : 'hardware'];
    this.mostBudget = MOST_BUDGET_GROWTH * this.budget;
    this.known = { tick: 0, speed: load.speed };
  }

  /** For the dispatches from `tick` on. Where even one tick is too much, it goes some lanes at a time. */
  sliceAt(tick: number): { ticks: number; lanes: number } {
    const { lanes, meanCells, mostCells } = this.load;
    const ticksWithin = (lastTick: number) =>
      this.budget / Math.max(lanes * this.costBy(lastTick, meanCells), LEAST_LANES * this.costBy(lastTick, mostCells));
    const ticks = Math.max(1, Math.floor(ticksWithin(tick + ticksWithin(tick))));
    const workgroups = Math.ceil(this.budget / this.costBy(tick + 1, meanCells) / WORKGROUP_LANES);
    return { ticks, lanes: ticks > 1 ? lanes : Math.min(lanes, workgroups * WORKGROUP_LANES) };
  }

  noteDispatch(tookMs: number): void {
    this.budget = Math.max(
      LEAST_LANES,
      Math.min(this.budget * Math.min(2, WANTED_DISPATCH_MS / tookMs), this.mostBudget),
    );
  }

  noteSpeed(tick: number, speed: number): void {
    this.known = { tick, speed };
  }

  /** Of one entity's tick, at the greatest speed that any can have by `tick`. */
  private costBy(tick: number, cells: number): number {
    const { known, load } = this;
    const speed = Math.min(known.speed + load.acceleration * (tick - known.tick), MAX_SPEED_BLOCKS);
    return Math.ceil(speed || 1) * cells + load.sensors / SENSORS_WORTH_A_CELL;
  }
}
