// The host's two ways to push entities away from a point.

import type * as z from 'zod';
import { UNITS_PER_BLOCK, WHOLE } from '../../../assembly/abi/units.js';
import { withinFrame } from '../../core/frames.js';
import { MAX_BLAST_BLOCKS } from '../../core/limits.js';
import { checked, choice, mapping, numberIn } from '../../core/schema.js';
import { toBlocks, toFixedPoint, toUnits } from '../../core/units.js';
import { difference, lengthOf } from '../../core/vector.js';
import { type WithVectorsLike, withLists } from '../../core/vector-like.js';
import { FIELDS } from '../entities/field-table.js';
import { positionSchema } from '../entities/fields.js';
import { placeAt } from '../entities/places.js';
import { boxAround, placeOf } from './queries.js';
import type { WorldState } from './state.js';

const blastSchema = mapping({
  position: positionSchema,
  radius: numberIn(toBlocks(1), MAX_BLAST_BLOCKS, 'blocks'),
  strength: numberIn(-MAX_BLAST_BLOCKS, MAX_BLAST_BLOCKS, 'mass times blocks per tick'),
  falloff: choice(['linear', 'none']).optional(),
});

/** `strength` is the impulse at the middle, and pulls if it is negative. By default it falls to 0 at `radius`. */
export type RadialImpulse = WithVectorsLike<z.output<typeof blastSchema>, 'position'>;

const explosionSchema = mapping({ position: positionSchema, power: FIELDS.power.schema });

/** It reaches twice as many blocks as its power. That of TNT is 4. */
export type Explosion = WithVectorsLike<z.output<typeof explosionSchema>, 'position'>;

/** What the game works out an entity's damage from. */
export interface ExplosionHit {
  readonly entity: number;
  /** The share of the entity that no block hides from the centre, up to 1. */
  readonly exposure: number;
  /** From the centre to its position, in blocks. */
  readonly distance: number;
}

export function applyRadialImpulse(world: WorldState, blast: RadialImpulse): number[] {
  const { simulation } = world;
  const { position, radius, strength, falloff } = checked(blastSchema, withLists(blast, ['position']));
  const centre = placeOf(world, position, 'position');
  const force = [toUnits(radius), BigInt(toFixedPoint(strength, WHOLE * UNITS_PER_BLOCK)), falloff !== 'none'] as const;
  const exports = simulation.syncTerrain();
  const near = simulation.findInBox(boxAround(centre, centre, force[0]));
  const push = (slot: number) =>
    exports.blast(slot, simulation.tick, ...withinFrame(centre, simulation.store.columns.anchor[slot]), ...force);
  return world.population.handlesOf(near.filter(push));
}

export function explode(world: WorldState, explosion: Explosion): ExplosionHit[] {
  const { simulation } = world;
  const { store, tick } = simulation;
  const { position, power } = checked(explosionSchema, withLists(explosion, ['position']));
  const centre = placeOf(world, position, 'position');
  const exports = simulation.syncTerrain();
  const hits: ExplosionHit[] = [];
  for (const slot of simulation.findInBox(boxAround(centre, centre, 2 * toUnits(power)))) {
    const exposure = exports.explodeOn(slot, tick, ...withinFrame(centre, store.columns.anchor[slot]), toUnits(power));
    if (exposure === 0) continue;
    const distance = toBlocks(Math.round(lengthOf(difference(placeAt(store.columns, slot), centre))));
    hits.push({ entity: store.columns.id[slot], exposure: exposure / WHOLE, distance });
  }
  return hits.sort((a, b) => a.entity - b.entity);
}
