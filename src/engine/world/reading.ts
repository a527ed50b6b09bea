// Reading entities: one as an object, or many into the host's own arrays, which makes no garbage.

import { State } from '../../../assembly/abi/entity.js';
import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { InputError } from '../../core/errors.js';
import { Prefix } from '../../core/prefix.js';
import { toBlocks } from '../../core/units.js';
import { AXES, perAxis, type Vector } from '../../core/vector.js';
import { grouped, quoted } from '../../core/words.js';
import { type EntityState, STATE_NAMES, stateIndex } from '../entities/codes.js';
import { type Columns, type ColumnVector, POSITION, VELOCITY } from '../entities/columns.js';
import { checkList, type Handles, staleHandle } from './population.js';
import type { WorldState } from './state.js';

/** In blocks and ticks. */
export interface EntityView {
  readonly position: Vector;
  readonly velocity: Vector;
  readonly state: EntityState;
  readonly bounces: number;
  readonly tag: number;
}

export type FloatArray = Float64Array | Float32Array;

export function viewOf(columns: Columns, slot: number, origin: Vector): EntityView {
  return {
    position: perAxis((axis) => toBlocks(columns[POSITION[axis]][slot], origin[axis])),
    velocity: perAxis((axis) => toBlocks(columns[VELOCITY[axis]][slot])),
    state: STATE_NAMES[stateIndex(columns.state[slot])],
    bounces: columns.bounces[slot],
    tag: columns.tag[slot],
  };
}

type ArrayKind = new () => ArrayLike<number>;

const FLOAT_KINDS: readonly ArrayKind[] = [Float64Array, Float32Array];
const BYTE_KINDS: readonly ArrayKind[] = [Uint8Array];

function checkTarget(into: unknown, kinds: readonly ArrayKind[], length: number): void {
  for (let index = 0; index < kinds.length; index++) {
    if (!(into instanceof kinds[index])) continue;
    const room = (into as ArrayLike<number>).length;
    if (room >= length) return;
    throw new InputError(`holds ${grouped(room)} numbers. Use one that holds ${grouped(length)}.`, {
      field: ['into'],
    });
  }
  const names = kinds.map(({ name }) => name).join(' or a ');
  throw new InputError(`cannot be ${quoted(into)}. Use a ${names}.`, { field: ['into'] });
}

function copyVectors(
  xs: Int32Array,
  ys: Int32Array,
  zs: Int32Array,
  slots: Int32Array,
  count: number,
  origin: Vector,
  into: FloatArray,
): void {
  // An imported constant would be looked up anew for each entity.
  const unitsPerBlock = UNITS_PER_BLOCK;
  const offsetX = origin[0] * unitsPerBlock;
  const offsetY = origin[1] * unitsPerBlock;
  const offsetZ = origin[2] * unitsPerBlock;
  for (let index = 0, at = 0; index < count; index++, at += 3) {
    const slot = slots[index];
    into[at] = (xs[slot] + offsetX) / unitsPerBlock;
    into[at + 1] = (ys[slot] + offsetY) / unitsPerBlock;
    into[at + 2] = (zs[slot] + offsetZ) / unitsPerBlock;
  }
}

/** A long loop stands alone in its function, so that the engine optimises it early and keeps it so. */
function listChanged(
  ids: Int32Array,
  slots: Int32Array,
  columns: Columns,
  stepStart: number,
  into: Int32Array,
): number {
  const { state: states, changedTick: changedTicks } = columns;
  const { Moving, Lost } = State;
  let count = 0;
  for (let place = 0; place < ids.length; place++) {
    const state = states[slots[place]];
    if (state === Moving || state >= Lost || changedTicks[slots[place]] > stepStart) into[count++] = ids[place];
  }
  return count;
}

/** A list that is written anew, in the same memory, each time that it is asked for. */
class ReusedList {
  private values = new Int32Array(0);

  withRoomFor(count: number): Int32Array {
    if (count > this.values.length) this.values = new Int32Array(count + (count >> 1));
    return this.values;
  }
}

export class BulkReader {
  private allHandles = new Int32Array(0);
  private readonly changedList = new ReusedList();
  private readonly changedView = new Prefix();
  private readonly slotList = new ReusedList();

  constructor(private readonly world: WorldState) {}

  /** The same array for as long as it is right, so that there is no garbage and no list changes under its reader. */
  all(): Int32Array {
    const { ids } = this.world.population.roster;
    const last = this.allHandles;
    let same = 0;
    while (same < ids.length && ids[same] === last[same]) same++;
    if (same < Math.max(ids.length, last.length)) this.allHandles = ids.slice();
    return this.allHandles;
  }

  changed(): Int32Array {
    const { stepStart, simulation, population } = this.world;
    const { ids, slots } = population.roster;
    const handles = this.changedList.withRoomFor(ids.length);
    return this.changedView.of(handles, listChanged(ids, slots, simulation.store.columns, stepStart, handles));
  }

  vectors(entities: Handles, vector: ColumnVector, origin: Vector, into: FloatArray): void {
    const slots = this.slotsOf(entities);
    const { length } = entities;
    checkTarget(into, FLOAT_KINDS, AXES.length * length);
    const { columns } = this.world.simulation.store;
    copyVectors(columns[vector[0]], columns[vector[1]], columns[vector[2]], slots, length, origin, into);
  }

  states(entities: Handles, into: Uint8Array): void {
    const slots = this.slotsOf(entities);
    checkTarget(into, BYTE_KINDS, entities.length);
    const states = this.world.simulation.store.columns.state;
    for (let index = 0; index < entities.length; index++) into[index] = states[slots[index]];
  }

  private slotsOf(entities: Handles): Int32Array {
    checkList(entities, 'entities', 'handles');
    const { roster } = this.world.population;
    const slots = this.slotList.withRoomFor(entities.length);
    const found = roster.findAll(entities, slots);
    if (found < entities.length) throw staleHandle(entities[found], ['entities', found]);
    return slots;
  }
}
