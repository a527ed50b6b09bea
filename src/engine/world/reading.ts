// Reading entities: one as an object, or many into the host's own arrays, which makes no garbage.

import { Attachment } from '../../../assembly/abi/entity.js';
import { Kind, Stance } from '../../../assembly/abi/game.js';
import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { InputError } from '../../core/errors.js';
import { middleOf } from '../../core/frames.js';
import { Prefix } from '../../core/prefix.js';
import { toBlocks } from '../../core/units.js';
import { AXES, perAxis, type Vector } from '../../core/vector.js';
import { grouped, quoted } from '../../core/words.js';
import { type EntityState, RULE_CODES, STATE_NAMES, stateIndex } from '../entities/codes.js';
import { type Columns, type ColumnVector, POSITION, VELOCITY } from '../entities/columns.js';
import { coordinateAt } from '../entities/places.js';
import type { KernelExports } from '../kernel/exports.js';
import type { Simulation } from '../simulation/simulation.js';
import { ageOf } from './clocks.js';
import { checkList } from './lists.js';
import { type Handles, staleHandle } from './population.js';
import type { WorldState } from './state.js';

/** In blocks and ticks. */
export interface EntityView {
  readonly position: Vector;
  readonly velocity: Vector;
  readonly state: EntityState;
  readonly bounces: number;
  readonly tag: number;
  /** Whether it stands, lies or slides on a block. */
  readonly onGround: boolean;
  /** Whether its box reaches below the surface of water or lava. */
  readonly inFluid: boolean;
  /** The ticks that it has run. It stands still while the entity waits. */
  readonly age: number;
}

export type FloatArray = Float64Array | Float32Array;

/** As much of an entity as its columns show alone. */
export function viewOf(
  columns: Columns,
  slot: number,
  origin: Vector,
): Omit<EntityView, 'onGround' | 'inFluid' | 'age'> {
  return {
    position: perAxis((axis) => toBlocks(coordinateAt(columns, slot, axis), origin[axis])),
    velocity: perAxis((axis) => toBlocks(columns[VELOCITY[axis]][slot])),
    state: STATE_NAMES[stateIndex(columns.state[slot])],
    bounces: columns.bounces[slot],
    tag: columns.tag[slot],
  };
}

function isOnGround(exports: KernelExports, columns: Columns, slot: number): boolean {
  const contact = columns.contact[slot];
  const isAttached = (columns.attached[slot] & Attachment.Sides) !== 0;
  // The game has a flag of its own, but not for the kinds that travel as a ray.
  const isStuckRay = contact === RULE_CODES.game && isAttached && columns.kind[slot] >= Kind.Thrown;
  if (contact === RULE_CODES.game && !isStuckRay) return (columns.stance[slot] & Stance.OnGround) !== 0;
  const hasLanded = contact === RULE_CODES.scoreboard && isAttached;
  if (columns.velocityY[slot] > 0 || (contact === RULE_CODES.scoreboard && !hasLanded)) return false;
  return exports.hasFloor(slot, isStuckRay || hasLanded) !== 0;
}

/** `columnsOf` gives those of the store that is attached. Looking at the terrain may grow the memory, and so replace them. */
export function wholeViewOf(simulation: Simulation, columnsOf: () => Columns, slot: number, tick: number): EntityView {
  const exports = simulation.syncTerrain();
  const onGround = isOnGround(exports, columnsOf(), slot);
  const inFluid = exports.touchesFluid(slot) !== 0;
  const columns = columnsOf();
  return Object.assign(viewOf(columns, slot, simulation.scene.origin), {
    onGround,
    inFluid,
    age: ageOf(columns, slot, tick),
  });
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

/** A long loop stands alone in its function, so that V8 optimises it early and keeps it so. */
function copyVectors(
  xs: Int32Array,
  ys: Int32Array,
  zs: Int32Array,
  anchors: Int32Array | undefined,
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
    const anchor = anchors === undefined ? 0 : anchors[slot];
    into[at] = (xs[slot] + (anchor === 0 ? offsetX : offsetX + middleOf(anchor, 0))) / unitsPerBlock;
    into[at + 1] = (ys[slot] + offsetY) / unitsPerBlock;
    into[at + 2] = (zs[slot] + (anchor === 0 ? offsetZ : offsetZ + middleOf(anchor, 2))) / unitsPerBlock;
  }
}

function copyStates(states: Int32Array, slots: Int32Array, count: number, into: Uint8Array): void {
  for (let index = 0; index < count; index++) into[index] = states[slots[index]];
}

export class BulkReader {
  private allHandles = new Int32Array(0);
  private changedHandles = new Int32Array(0);
  private readonly changedView = new Prefix();
  private readonly keptView = new Prefix();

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
    const { stepStart, rewoundTick, simulation, population } = this.world;
    const since = rewoundTick < stepStart ? stepStart : -1;
    const { slots } = population.roster;
    const { slotList, idList } = simulation;
    slotList.take(slots.length).set(slots);
    const ids = this.keptView.of(idList.take(slots.length), slots.length);
    const count = simulation.kernel.exports.keepChanged(slotList.address, slots.length, since, idList.address);
    if (ids.length > this.changedHandles.length) this.changedHandles = new Int32Array(ids.length + (ids.length >> 1));
    this.changedHandles.set(ids);
    return this.changedView.of(this.changedHandles, count);
  }

  vectors(entities: Handles, vector: ColumnVector, origin: Vector, into: FloatArray): void {
    const count = this.findSlots(entities);
    checkTarget(into, FLOAT_KINDS, AXES.length * count);
    const { store, slotList } = this.world.simulation;
    const { columns } = store;
    const anchors = vector === POSITION ? columns.anchor : undefined;
    copyVectors(
      columns[vector[0]],
      columns[vector[1]],
      columns[vector[2]],
      anchors,
      slotList.take(count),
      count,
      origin,
      into,
    );
  }

  states(entities: Handles, into: Uint8Array): void {
    const count = this.findSlots(entities);
    checkTarget(into, BYTE_KINDS, count);
    const { store, slotList } = this.world.simulation;
    copyStates(store.columns.state, slotList.take(count), count, into);
  }

  /** Puts their slots into the simulation's list, and returns how many they are. */
  private findSlots(given: Handles): number {
    checkList(given, 'entities', 'handles');
    const { simulation, population, isRewinding } = this.world;
    const { slotList, idList, kernel } = simulation;
    const { length } = given;
    // A view of a component would become empty if the lists made the kernel's memory grow.
    const entities =
      given instanceof Int32Array && !(slotList.holds(length) && idList.holds(length)) ? given.slice() : given;
    if (entities instanceof Int32Array && !isRewinding) {
      // A host mostly reads the entities that it has just listed or read. Checking their slots is far quicker than finding them.
      slotList.take(length);
      idList.take(length).set(entities);
      if (kernel.exports.holdIds(slotList.address, length, idList.address)) return length;
    }
    const found = population.roster.findAll(entities, slotList.take(length));
    if (found < length) throw staleHandle(entities[found], ['entities', found]);
    return length;
  }
}
