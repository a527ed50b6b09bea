// The first thing on a line. This reads the world and changes none of it. Its doubles meet only the four operations
// and the square root, so every engine gives the same answer.

import * as z from 'zod';
import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { MAX_ENTITY_IDS } from '../../core/limits.js';
import { checked, flagSchema, integerIn, listOf, mapping } from '../../core/schema.js';
import { toBlocks, vectorToBlocks } from '../../core/units.js';
import { AXES, type Axis, difference, lengthOf, perAxis, type UnitBox, type Vector } from '../../core/vector.js';
import type { VectorLike } from '../../core/vector-like.js';
import { FACE_NAMES, type Face } from '../entities/codes.js';
import { bodyAt } from '../entities/places.js';
import { sensorNameSchema } from '../entities/sensor-names.js';
import type { Checkpoint, Checkpoints } from './checkpoint.js';
import { type Moment, presentMoment } from './moments.js';
import { boxAround, placeOf } from './queries.js';
import type { WorldState } from './state.js';

const optionsSchema = mapping({
  blocks: flagSchema,
  sensors: flagSchema,
  entities: flagSchema,
  ignore: listOf(sensorNameSchema.or(integerIn(0, MAX_ENTITY_IDS))),
  at: z.custom<Checkpoint>(),
}).partial();

/**
 * Each of the three kinds counts unless it is false. `ignore` lists sensors' names and entities' handles. With `at`, the
 * ray meets the world as that checkpoint has it.
 */
export type RaycastOptions = z.output<typeof optionsSchema>;

type Target =
  | { readonly type: 'block'; readonly block: string; readonly blockPosition: Vector }
  | { readonly type: 'sensor'; readonly sensor: string }
  | { readonly type: 'entity'; readonly entity: number };

export type RaycastHit = Target & {
  readonly point: Vector;
  readonly distance: number;
  /** The side of its box that the ray came through, or null if the ray starts inside. */
  readonly face: Face | null;
};

/** Where a ray comes into a box. */
interface Entry {
  /** Of the way from its start to its end. */
  readonly share: number;
  /** One for a face, more for an edge or a corner, and none from inside. */
  readonly axes: readonly Axis[];
}

class Ray {
  readonly move: Vector;
  first: (Entry & { readonly target: Target }) | undefined;

  constructor(
    readonly start: Vector,
    end: Vector,
  ) {
    this.move = difference(end, start);
  }

  at(share: number): Vector {
    return perAxis((axis) => this.start[axis] + Math.round(share * this.move[axis]));
  }

  /** At one place a face comes before an edge, which hides the seams of a wall. Otherwise the first offer stands. */
  offer(box: UnitBox, targetOf: () => Target, ownsHighFaces = true): void {
    const entry = this.entryInto(box, ownsHighFaces);
    if (!entry) return;
    const lead = this.first ? entry.share - this.first.share || entry.axes.length - this.first.axes.length : -1;
    if (lead < 0) this.first = { ...entry, target: targetOf() };
  }

  private entryInto({ low, high }: UnitBox, ownsHighFaces: boolean): Entry | undefined {
    let [share, exit, axes] = [0, Infinity, [] as Axis[]];
    for (const axis of AXES) {
      const [below, above, move] = [low[axis] - this.start[axis], high[axis] - this.start[axis], this.move[axis]];
      if (move === 0) {
        if (below > 0 || above < (ownsHighFaces ? 0 : 1)) return undefined;
        continue;
      }
      const entry = (move > 0 ? below : above) / move;
      exit = Math.min(exit, (move > 0 ? above : below) / move);
      if (entry >= share) axes = entry > share ? [axis] : [...axes, axis];
      share = Math.max(share, entry);
    }
    // One that starts on a face and leads away has hit nothing.
    return share <= Math.min(exit, 1) && exit > 0 ? { share, axes } : undefined;
  }
}

function offerCell({ terrain: { palette, origin }, blockAt }: Moment, ray: Ray, cell: Vector): void {
  const { boxes, name } = palette.materials[blockAt(cell)];
  for (const box of boxes) {
    const corner = (offset: number) => perAxis((axis) => cell[axis] * UNITS_PER_BLOCK + box[offset + axis]);
    const targetOf = (): Target => ({
      type: 'block',
      block: name,
      blockPosition: perAxis((axis) => cell[axis] + origin[axis]),
    });
    // A point on the seam between two blocks is in the higher, so a ray can skim a floor and cannot slip through a wall.
    ray.offer({ low: corner(0), high: corner(3) }, targetOf, false);
  }
}

/** A block's length at a time, with all the cells whose shapes could reach that piece of the ray. */
function offerBlocks(moment: Moment, ray: Ray): void {
  const { overhang } = moment.terrain.palette;
  const pieces = Math.floor(Math.max(...ray.move.map(Math.abs)) / UNITS_PER_BLOCK) + 1;
  for (let piece = 0; piece < pieces && (ray.first?.share ?? 1) >= piece / pieces; piece++) {
    const { low, high } = boxAround(ray.at(piece / pieces), ray.at((piece + 1) / pieces), 2);
    const [x0, y0, z0] = perAxis((axis) => Math.floor((low[axis] - overhang.high[axis]) / UNITS_PER_BLOCK));
    const [x1, y1, z1] = perAxis((axis) => Math.floor((high[axis] + overhang.low[axis]) / UNITS_PER_BLOCK));
    for (let y = y0; y <= y1; y++) {
      for (let z = z0; z <= z1; z++) for (let x = x0; x <= x1; x++) offerCell(moment, ray, [x, y, z]);
    }
  }
}

function offerEntities(moment: Moment, ray: Ray, ignored: ReadonlySet<unknown>): void {
  const { columns, slots } = moment.entitiesIn(boxAround(ray.start, ray.at(ray.first?.share ?? 1), 1));
  for (const slot of slots.sort((a, b) => columns.id[a] - columns.id[b])) {
    const entity = columns.id[slot];
    if (!ignored.has(entity)) ray.offer(bodyAt(columns, slot), () => ({ type: 'entity', entity }));
  }
}

export function raycast(
  world: WorldState,
  checkpoints: Checkpoints,
  from: VectorLike,
  to: VectorLike,
  options: RaycastOptions,
): RaycastHit | undefined {
  const { blocks = true, sensors = true, entities = true, ignore, at } = checked(optionsSchema, options, 'options');
  const moment = at === undefined ? presentMoment(world) : checkpoints.momentOf(at, 'options', 'at');
  const ray = new Ray(placeOf(moment, from, 'from'), placeOf(moment, to, 'to'));
  const ignored = new Set(ignore);
  if (blocks) offerBlocks(moment, ray);
  for (const { name, box } of sensors ? moment.sensors : [])
    if (box && !ignored.has(name)) ray.offer(box, () => ({ type: 'sensor', sensor: name }));
  if (entities) offerEntities(moment, ray, ignored);
  if (!ray.first) return undefined;
  const { share, axes, target } = ray.first;
  const axis = axes.includes(1) ? 1 : axes[0];
  return {
    ...target,
    point: vectorToBlocks(ray.at(share), moment.terrain.origin),
    distance: toBlocks(Math.round(share * lengthOf(ray.move))),
    face: axis === undefined ? null : FACE_NAMES[2 * axis + Number(ray.move[axis] < 0)],
  };
}
