// Which entities a live world has, and under which handles. A handle is an id: they count from 0, and none is used twice.

import { State } from '../../../assembly/abi/entity.js';
import { type FieldPath, InputError } from '../../core/errors.js';
import { MAX_ENTITY_IDS, MAX_LIVE_ENTITIES } from '../../core/limits.js';
import { grouped, quoted } from '../../core/words.js';
import { STATE_NAMES, stateIndex } from '../entities/codes.js';
import { type ColliderCounts, colliderOf, combined, NO_COLLIDERS, passedLimitOf } from '../entities/collider-counts.js';
import { COLUMN_INDEX } from '../entities/columns.js';
import { collidersIn, type EntityTable, scatter, valueAt } from '../entities/entity-table.js';
import type { Simulation } from '../simulation/simulation.js';
import { checkList } from './lists.js';
import { NOT_IN_ROSTER, Roster } from './roster.js';

/** A list or a typed array of handles. */
export type Handles = ArrayLike<number>;

export function idsOf({ count, columns }: EntityTable): Int32Array {
  const ids = columns.id;
  return typeof ids === 'number' ? new Int32Array(count).fill(ids) : ids;
}

export function staleHandle(entity: unknown, field: FieldPath): InputError {
  const problem = `${quoted(entity)} is not in this world: it has ended, was removed, or never existed. Ask has() first.`;
  return new InputError(problem, { field });
}

export class Population {
  readonly roster = new Roster();
  nextId = 0;
  colliders = NO_COLLIDERS;
  /** Entities that have ended stay in the hash, as their last rows stay in a run's table. */
  endedHash = 0n;
  /** Those that were lost or removed in the last step, and are to go in the next. */
  endedIds: number[] = [];

  constructor(private readonly simulation: Simulation) {
    simulation.store.onLeave = (slot) => this.strike(slot);
  }

  slotOf(entity: number): number {
    const slot = this.roster.slotOf(entity);
    if (slot === NOT_IN_ROSTER) throw staleHandle(entity, ['entity']);
    return slot;
  }

  /** Of one that can still be changed. */
  livingSlotOf(entity: number): number {
    const slot = this.slotOf(entity);
    if (!this.isLiving(slot)) throw this.hasEnded(slot, ['entity']);
    return slot;
  }

  /** The same for each of a list, in its order. */
  livingSlotsOf(entities: Handles): Int32Array {
    const slots = this.listedSlotsOf(entities);
    for (let index = 0; index < slots.length; index++)
      if (!this.isLiving(slots[index])) throw this.hasEnded(slots[index], ['entities', index]);
    return slots;
  }

  isLiving(slot: number): boolean {
    return slot !== NOT_IN_ROSTER && this.simulation.store.columns.state[slot] < State.Lost;
  }

  /** Of each entity once, in rising order of handle. */
  slotsOf(entities: Handles): Int32Array {
    const slots = this.listedSlotsOf(entities);
    const ids = new Int32Array(entities).sort().filter((id, index, sorted) => id !== sorted[index - 1]);
    return slots.subarray(0, this.roster.findAll(ids, slots));
  }

  /** In rising order. */
  handlesOf(slots: Int32Array): number[] {
    const ids = this.simulation.store.columns.id;
    return Array.from(slots.map((slot) => ids[slot]).sort());
  }

  checkRoom(count: number, newIds: number): void {
    if (this.roster.size + count > MAX_LIVE_ENTITIES) {
      const problem = `a world holds at most ${grouped(MAX_LIVE_ENTITIES)} entities at once`;
      throw new InputError(`${problem}. Remove some, or run a scenario as a batch.`);
    }
    if (this.nextId + newIds > MAX_ENTITY_IDS) {
      const problem = `a world gives out at most ${grouped(MAX_ENTITY_IDS)} handles, and never uses one twice`;
      const remedy =
        'Create a new world, load its terrain, and spawn the living entities there from what fieldsOf() gives';
      throw new InputError(`${problem}. ${remedy}. A snapshot or an export would bring the old handles along.`);
    }
  }

  /** Refuses more than a world may have, so call it before the change that it counts. */
  setColliders(colliders: ColliderCounts): void {
    const limit = passedLimitOf(colliders);
    if (limit)
      throw new InputError(`at most ${limit} of a world collide with each other. Remove some.`, {
        field: ['collideEntities'],
      });
    this.colliders = colliders;
  }

  /** Brings new entities to life, with handles from the one that it returns on. */
  add(table: EntityTable): number {
    const { simulation, roster, nextId: firstId } = this;
    const { store } = simulation;
    this.checkRoom(table.count, table.count);
    this.setColliders(combined(this.colliders, collidersIn(table)));
    // The first entities find the terrain as it is, so no earlier edit is news to anyone.
    if (roster.size === 0) simulation.forgetEdits();
    store.reserve(roster.size + table.count + 1);
    const slots = new Int32Array(table.count).map(() => store.add());
    scatter(table, store.columns, slots);
    for (const slot of slots) this.enrol(slot);
    store.announce(slots);
    return firstId;
  }

  /** Brings one entity to life, from a value for each column but its id. Returns the handle. */
  addRow(row: Int32Array): number {
    const { simulation, nextId: id } = this;
    this.checkRoom(1, 1);
    this.setColliders(combined(this.colliders, colliderOf(row[COLUMN_INDEX.layers], row[COLUMN_INDEX.halfWidth])));
    const slot = simulation.store.add();
    row[COLUMN_INDEX.id] = id;
    simulation.admitRow(slot, row);
    this.roster.append(this.nextId++, slot);
    if (simulation.store.isQueried) simulation.store.announce([slot]);
    return id;
  }

  /** Notes which imported entities have already ended. */
  noteEnded(table: EntityTable): void {
    for (const [row, id] of idsOf(table).entries())
      if (valueAt(table.columns.state, row) >= State.Lost) this.endedIds.push(id);
  }

  dropEnded(): void {
    const { simulation } = this;
    const states = simulation.store.columns.state;
    const ended: number[] = [];
    // Neighbouring slots are hashed together, and are quicker to fill again.
    const slots = new Int32Array(this.endedIds.splice(0).map((id) => this.roster.slotOf(id))).sort();
    for (let index = 0, last = NOT_IN_ROSTER; index < slots.length; last = slots[index++]) {
      // An import may have listed one twice, or put a living entity in its place.
      if (slots[index] !== last && states[slots[index]] >= State.Lost) ended.push(slots[index]);
    }
    this.endedHash = BigInt.asUintN(64, this.endedHash + simulation.hashOf(ended));
    simulation.store.remove(ended);
  }

  private listedSlotsOf(entities: Handles): Int32Array {
    checkList(entities, 'entities', 'handles');
    const slots = new Int32Array(entities.length);
    const found = this.roster.findAll(entities, slots);
    if (found < entities.length) throw staleHandle(entities[found], ['entities', found]);
    return slots;
  }

  private hasEnded(slot: number, field: FieldPath): InputError {
    const { id, state } = this.simulation.store.columns;
    const problem = `${id[slot]} is ${STATE_NAMES[stateIndex(state[slot])]}, and can only be read. Spawn another.`;
    return new InputError(problem, { field });
  }

  private enrol(slot: number): void {
    this.simulation.store.columns.id[slot] = this.nextId;
    this.simulation.admit(slot, 1);
    this.roster.append(this.nextId++, slot);
  }

  private strike(slot: number): void {
    const { columns } = this.simulation.store;
    this.colliders = combined(this.colliders, colliderOf(columns.layers[slot], columns.halfWidth[slot]), -1);
    this.roster.delete(columns.id[slot]);
  }
}
