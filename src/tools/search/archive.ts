// Keeps the best launch of each niche, and breeds new launches from those, in the manner of MAP-Elites. One best launch
// alone would lead a search into the first dead end, such as the near side of a wall.

import type { Dice } from './dice.js';
import { type Point, type Space, withinCube } from './space.js';

export interface Trial {
  readonly point: Point;
  readonly row: Float64Array;
}

export interface Elite extends Trial {
  /** How many of its children have been no better than itself. */
  failures: number;
  /** The step from its parent, along which more may be gained. */
  readonly step: Point | undefined;
}

export interface Child {
  readonly point: Point;
  readonly parent?: Elite;
}

/** A new elite takes over this share of the failures of the one before it. */
const INHERITED_FAILURES = 0.8;
const MOST_REMEMBERED = 1 << 20;
/** Only the best so many elites are kept. */
const MOST_ELITES = 4096;
/** An elite with so many failures for each dimension has a quarter of its children. */
const PATIENCE = 4;
/** The best so many elites have about equal chances. */
const FRONT_RANKS = 2;
/** A step is from a half down to a 2 to this power part of each range. */
const STEP_HALVINGS = 11;
/** The shares of children that are drawn anywhere, that follow their parent's step, and that follow the line to another elite. */
const FRESH_SHARE = 0.1;
const ONWARD_SHARE = 0.4;
const LINE_SHARE = 0.2;

function distanceBetween(a: Point, b: Point): number {
  return Math.sqrt(a.reduce((sum, share, axis) => sum + (share - b[axis]) * (share - b[axis]), 0));
}

export class Archive {
  private readonly niches = new Map<string, Elite>();
  private readonly tried = new Set<string>();

  /** `compare` is negative if its first row is the better, and 0 for a tie. */
  constructor(
    private readonly space: Space,
    private readonly dice: Dice,
    private readonly compare: (a: Float64Array, b: Float64Array) => number,
    private readonly nicheOf: (trial: Trial) => string,
  ) {}

  /** The best first. Of equals, the earlier launch is first. */
  ranked(): Elite[] {
    const ranked = [...this.niches].sort(([, a], [, b]) => this.compare(a.row, b.row) || a.row[0] - b.row[0]);
    for (const [niche] of ranked.splice(MOST_ELITES)) this.niches.delete(niche);
    return ranked.map(([, elite]) => elite);
  }

  add({ point, parent }: Child, row: Float64Array): void {
    const improves = parent !== undefined && this.compare(row, parent.row) < 0;
    const niche = this.nicheOf({ point, row });
    const holder = this.niches.get(niche);
    const wins = !holder || this.compare(row, holder.row) < 0;
    if (parent) parent.failures++;
    if (!wins) return;
    const step = improves ? point.map((share, axis) => share - parent.point[axis]) : undefined;
    // A niche that has long been worked on stays tired, or ever smaller gains in a false hollow would take all the launches.
    this.niches.set(niche, { point, row, step, failures: (holder?.failures ?? 0) * INHERITED_FAILURES });
  }

  /** Up to `count` points that have not been tried. */
  breed(count: number): Child[] {
    const { dice, space } = this;
    const elites = this.ranked();
    const patience = PATIENCE * space.dimensions.length;
    let total = 0;
    const ends = elites.map(({ failures }, rank) => {
      const fatigue = 1 + failures / patience;
      total += 1 / ((rank + FRONT_RANKS) * fatigue * fatigue);
      return total;
    });
    const children: Child[] = [];
    for (let attempt = 0; children.length < count && attempt < 20 * count; attempt++) {
      const drawn = dice.share() * total;
      const parent = dice.share() < FRESH_SHARE ? undefined : elites[ends.findIndex((end) => end >= drawn)];
      const point = parent ? this.mutated(parent, elites) : space.dimensions.map(() => dice.share());
      if (this.isNew(point)) children.push({ point, parent });
    }
    return children;
  }

  /** It is true only once for each launch, as far as memory allows. */
  isNew(point: Point): boolean {
    const { tried } = this;
    if (tried.size === MOST_REMEMBERED) tried.clear();
    return tried.size < tried.add(this.space.nameOf(point)).size;
  }

  private mutated({ point, step }: Elite, elites: readonly Elite[]): Point {
    const { dice, space } = this;
    const choice = dice.share();
    let along = point.map(() => 0);
    let spread = dice.scale(STEP_HALVINGS) / 2;
    if (step && choice < ONWARD_SHARE) {
      const length = 3 * dice.scale(3);
      along = step.map((share) => share * length);
      spread =
        distanceBetween(
          along,
          point.map(() => 0),
        ) * dice.scale(3);
    } else if (choice > 1 - LINE_SHARE) {
      // Good launches lie along narrow valleys, and a near one shows which way the valley runs.
      const others = Array.from(
        { length: 8 },
        () => elites[Math.floor(elites.length * dice.share() * dice.share() * dice.share())].point,
      );
      const [other = point] = others
        .filter((each) => each !== point)
        .sort((a, b) => distanceBetween(a, point) - distanceBetween(b, point));
      const length = dice.normal();
      along = other.map((share, axis) => (share - point[axis]) * length);
      spread /= 8;
    }
    const jumping = dice.below(3 * point.length);
    return space.dimensions.map(({ count, isList }, axis) => {
      // A small step would never reach the next of a few values.
      if (axis === jumping && isList) return dice.share();
      const jump = axis === jumping ? (2 * dice.below(2) - 1) / count : 0;
      return isList ? point[axis] : withinCube(point[axis] + along[axis] + spread * dice.normal() + jump);
    });
  }
}
