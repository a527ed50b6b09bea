// The host's changes to the motion of entities. The calls for many check all that they are given before they change any.

import { MAX_SPEED_UNITS, UNITS_PER_BLOCK, WHOLE } from '../../../assembly/abi/units.js';
import { type FieldPath, InputError } from '../../core/errors.js';
import { anchorOf, withinFrame } from '../../core/frames.js';
import { MAX_MASS, MAX_SPEED_BLOCKS } from '../../core/limits.js';
import { numberIn, vectorOf } from '../../core/schema.js';
import { toBlocks, toFixedPoint, toUnits, vectorToUnits } from '../../core/units.js';
import { AXES, AXIS_NAMES, perAxis } from '../../core/vector.js';
import { type VectorLike, vectorCheckOf } from '../../core/vector-like.js';
import { reachOfRule } from '../entities/codes.js';
import { VELOCITY } from '../entities/columns.js';
import { FIELDS, VECTOR_COMPONENTS } from '../entities/field-table.js';
import { checkNumbers } from './lists.js';
import type { Handles } from './population.js';
import { placeOf } from './queries.js';
import type { WorldState } from './state.js';

const MAX_IMPULSE = 2 * MAX_SPEED_BLOCKS * MAX_MASS;
const impulseSchema = numberIn(-MAX_IMPULSE, MAX_IMPULSE, 'mass times blocks per tick');
const checkImpulse = vectorCheckOf(vectorOf(impulseSchema), 'impulse');
const checkVelocity = vectorCheckOf(FIELDS.velocity.schema, 'velocity');

const VALUES_REMEDY = 'Give x, y and z for each entity in turn.';

export function setPosition(world: WorldState, entity: number, position: VectorLike): void {
  const { simulation } = world;
  const slot = world.population.livingSlotOf(entity);
  const place = placeOf(world, position, 'position', reachOfRule(simulation.store.columns.contact[slot]));
  const anchor = anchorOf(place[0], place[2]);
  simulation.syncTerrain().setPosition(slot, simulation.tick, anchor, ...withinFrame(place, anchor));
}

export function setVelocity({ simulation, population }: WorldState, entity: number, velocity: VectorLike): void {
  const slot = population.livingSlotOf(entity);
  const units = vectorToUnits(checkVelocity(velocity));
  simulation.syncTerrain().setVelocity(slot, simulation.tick, ...units);
}

export function setVelocities(world: WorldState, entities: Handles, values: ArrayLike<number>): void {
  const { simulation } = world;
  const slots = world.population.livingSlotsOf(entities);
  checkNumbers(values, 'values', AXES.length * slots.length, VECTOR_COMPONENTS.velocity, VALUES_REMEDY);
  const exports = simulation.syncTerrain();
  for (let index = 0, at = 0; index < slots.length; index++, at += 3) {
    const x = toUnits(values[at]);
    exports.setVelocity(slots[index], simulation.tick, x, toUnits(values[at + 1]), toUnits(values[at + 2]));
  }
}

/**
 * In units, to the nearest, and ties away from zero. Every number here is whole and below 2^53, and so is exact. An
 * entity whose rule gives it no mass counts as 1.
 */
function speedFrom(impulse: number, storedMass: number): number {
  const mass = storedMass || WHOLE;
  const doubled = 2 * toFixedPoint(Math.abs(impulse), WHOLE * UNITS_PER_BLOCK) + mass;
  const size = (doubled - (doubled % (2 * mass))) / (2 * mass);
  return impulse < 0 ? 0 - size : size;
}

function tooFast(velocityUnits: number, axis: number, field: FieldPath): InputError {
  const problem = `would make ${toBlocks(velocityUnits)} blocks per tick on ${AXIS_NAMES[axis]}`;
  return new InputError(`${problem}. Keep the velocity within ${MAX_SPEED_BLOCKS}.`, { field });
}

export function applyImpulse({ simulation, population }: WorldState, entity: number, impulse: VectorLike): void {
  const slot = population.livingSlotOf(entity);
  const given = checkImpulse(impulse);
  const { columns } = simulation.store;
  const change = perAxis((axis) => speedFrom(given[axis], columns.mass[slot]));
  for (const axis of AXES) {
    const velocity = columns[VELOCITY[axis]][slot] + change[axis];
    if (Math.abs(velocity) > MAX_SPEED_UNITS) throw tooFast(velocity, axis, ['impulse']);
  }
  simulation.syncTerrain().addVelocity(slot, simulation.tick, ...change);
}

/** The changes of velocity. An entity may be listed twice, so they are added up in the store, and then taken out again. */
function changesFrom({ simulation }: WorldState, slots: Int32Array, impulses: ArrayLike<number>): Int32Array {
  const { columns } = simulation.store;
  const velocities = VELOCITY.map((name) => columns[name]);
  const changes = new Int32Array(impulses.length);
  let at = 0;
  try {
    for (; at < changes.length; at++) {
      const slot = slots[Math.floor(at / 3)];
      const change = speedFrom(impulses[at], columns.mass[slot]);
      const velocity = velocities[at % 3][slot] + change;
      if (Math.abs(velocity) > MAX_SPEED_UNITS) throw tooFast(velocity, at % 3, ['values', at]);
      velocities[at % 3][slot] = velocity;
      changes[at] = change;
    }
  } finally {
    while (at-- > 0) velocities[at % 3][slots[Math.floor(at / 3)]] -= changes[at];
  }
  return changes;
}

export function applyImpulses(world: WorldState, entities: Handles, values: ArrayLike<number>): void {
  const { simulation } = world;
  const slots = world.population.livingSlotsOf(entities);
  checkNumbers(values, 'values', AXES.length * slots.length, impulseSchema, VALUES_REMEDY);
  const changes = changesFrom(world, slots, values);
  const exports = simulation.syncTerrain();
  for (let index = 0, at = 0; index < slots.length; index++, at += 3)
    exports.addVelocity(slots[index], simulation.tick, changes[at], changes[at + 1], changes[at + 2]);
}
