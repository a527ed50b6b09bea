// The host's changes to the motion of entities.

import type * as z from 'zod';
import { MAX_SPEED_UNITS, UNITS_PER_BLOCK, WHOLE } from '../../../assembly/abi/units.js';
import { InputError } from '../../core/errors.js';
import { anchorOf, withinFrame } from '../../core/frames.js';
import { MAX_BLAST_BLOCKS, MAX_MASS, MAX_SPEED_BLOCKS } from '../../core/limits.js';
import { quickCheckOf } from '../../core/quick-check.js';
import { checked, choice, mapping, numberIn, vectorOf } from '../../core/schema.js';
import { toBlocks, toFixedPoint, toUnits, vectorToUnits } from '../../core/units.js';
import { AXES, AXIS_NAMES, perAxis, type Vector } from '../../core/vector.js';
import { reachOfRule } from '../entities/codes.js';
import { VELOCITY } from '../entities/columns.js';
import { FIELDS } from '../entities/field-table.js';
import { positionSchema } from '../entities/fields.js';
import { boxAround, placeOf } from './queries.js';
import type { WorldState } from './state.js';

const MAX_IMPULSE = 2 * MAX_SPEED_BLOCKS * MAX_MASS;
const checkImpulse = quickCheckOf(
  vectorOf(numberIn(-MAX_IMPULSE, MAX_IMPULSE, 'mass times blocks per tick')),
  'impulse',
);
const checkVelocity = quickCheckOf(FIELDS.velocity.schema, 'velocity');

const blastSchema = mapping({
  position: positionSchema,
  radius: numberIn(toBlocks(1), MAX_BLAST_BLOCKS, 'blocks'),
  strength: numberIn(-MAX_BLAST_BLOCKS, MAX_BLAST_BLOCKS, 'mass times blocks per tick'),
  falloff: choice(['linear', 'none']).optional(),
});

/** `strength` is the impulse at the middle, and pulls if it is negative. By default it falls to 0 at `radius`. */
export type RadialImpulse = z.output<typeof blastSchema>;

export function setPosition(world: WorldState, entity: number, position: Vector): void {
  const { simulation } = world;
  const slot = world.population.livingSlotOf(entity);
  const place = placeOf(world, position, 'position', reachOfRule(simulation.store.columns.contact[slot]));
  const anchor = anchorOf(place[0], place[2]);
  simulation.syncTerrain().setPosition(slot, simulation.tick, anchor, ...withinFrame(place, anchor));
}

export function setVelocity({ simulation, population }: WorldState, entity: number, velocity: Vector): void {
  const slot = population.livingSlotOf(entity);
  simulation.syncTerrain().setVelocity(slot, simulation.tick, ...vectorToUnits(checkVelocity(velocity)));
}

/** In units times the units of mass. The lightest entity gains a unit of speed from a thousandth of a unit of impulse. */
function fineUnitsOf(impulse: number): bigint {
  return BigInt(toFixedPoint(impulse, WHOLE * UNITS_PER_BLOCK));
}

/** To the nearest unit, and ties away from zero. */
function speedFrom(impulse: number, massUnits: number): number {
  const size = (2n * fineUnitsOf(Math.abs(impulse)) + BigInt(massUnits)) / (2n * BigInt(massUnits));
  return Number(impulse < 0 ? -size : size);
}

export function applyImpulse({ simulation, population }: WorldState, entity: number, impulse: Vector): void {
  const slot = population.livingSlotOf(entity);
  const given = checkImpulse(impulse);
  const exports = simulation.syncTerrain();
  const change = perAxis((axis) => speedFrom(given[axis], exports.massOf(slot)));
  for (const axis of AXES) {
    const velocity = simulation.store.columns[VELOCITY[axis]][slot] + change[axis];
    if (Math.abs(velocity) <= MAX_SPEED_UNITS) continue;
    const problem = `would make ${toBlocks(velocity)} blocks per tick on ${AXIS_NAMES[axis]}`;
    throw new InputError(`${problem}. Keep the velocity within ${MAX_SPEED_BLOCKS}.`, { field: ['impulse'] });
  }
  exports.addVelocity(slot, simulation.tick, ...change);
}

export function applyRadialImpulse(world: WorldState, blast: RadialImpulse): number[] {
  const { simulation } = world;
  const { position, radius, strength, falloff } = checked(blastSchema, blast);
  const centre = placeOf(world, position, 'position');
  const force = [toUnits(radius), fineUnitsOf(strength), falloff !== 'none'] as const;
  const exports = simulation.syncTerrain();
  const near = simulation.findInBox(boxAround(centre, centre, force[0]));
  const push = (slot: number) =>
    exports.blast(slot, simulation.tick, ...withinFrame(centre, simulation.store.columns.anchor[slot]), ...force);
  return world.population.handlesOf(near.filter(push));
}
