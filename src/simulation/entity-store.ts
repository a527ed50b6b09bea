// bitecs decides which entities exist, and its entity id is the slot in the kernel's columns.

import { addComponents, addEntity, createWorld, type World as EcsWorld, observe, onRemove, removeEntity } from 'bitecs';
import { Column, LANES_PER_VECTOR, State } from '../../assembly/contract/entity.js';
import { WORD_BYTES } from '../core/arrays.js';
import type { Region } from '../kernel/heap.js';
import type { Kernel } from '../kernel/kernel.js';
import { bindComponents, type Components } from './components.js';

const SLOTS_PER_CACHE_LINE = 4 * LANES_PER_VECTOR;

/** More than an entity has components and queries with observers that throw. */
const MAX_ATTEMPTS = 64;

/**
 * Does all the work even if the host's observers throw, and then throws the first of their errors. bitecs notes a
 * change before it tells of it, so each attempt goes on from where the last was cut off.
 */
function despiteObservers<Item>(items: Iterable<Item>, work: (item: Item) => void): void {
  const errors: unknown[] = [];
  for (const item of items) {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      try {
        work(item);
        break;
      } catch (error) {
        errors.push(error);
      }
    }
  }
  if (errors.length > 0) throw errors[0];
}

/** bitecs counts its entities from 1. */
export const FIRST_SLOT = 1;

export class EntityStore {
  /** No entity has ever had a slot from here on. */
  slotsEnd = 0;
  /** Called with the slot of each entity that goes, also if the host removes it through bitecs, as a relation may. */
  onLeave: ((slot: number) => void) | undefined;
  private readonly world: EcsWorld = createWorld();
  /** Giving an entity its components takes longer than a hundred ticks of it, so that waits until someone asks. */
  private isQueried = false;
  /** Those that `remove` is at work on, which the host's observers can still read. */
  private readonly leaving = new Set<number>();
  private capacity = 0;
  private region: Region | undefined;
  private views: Int32Array[] = [];
  private readonly bound: Components = bindComponents([]);
  private readonly componentList = Object.values(this.bound);

  constructor(private kernel: Kernel) {
    this.reserve(1);
    // A view of a memory that has grown is empty.
    kernel.heap.onGrow = () => this.bind();
  }

  get ecs(): EcsWorld {
    if (this.isQueried) return this.world;
    this.isQueried = true;
    this.announce(new Array(this.slotsEnd).keys());
    observe(this.world, onRemove(this.bound.Status), (slot: number) => {
      if (!this.leaving.has(slot)) this.vacate(slot);
    });
    return this.world;
  }

  /** By `Column`, then by slot. Valid until the kernel's memory next grows. */
  get columns(): readonly Int32Array[] {
    return this.views;
  }

  get components(): Components {
    return this.bound;
  }

  /** Makes room for slots up to `slotsEnd`, by doubling. */
  reserve(slotsEnd: number): void {
    if (slotsEnd <= this.capacity) return;
    // An odd number of cache lines a column keeps one entity's values from fighting for the same set.
    const capacity =
      (Math.ceil(Math.max(slotsEnd, 2 * this.capacity) / SLOTS_PER_CACHE_LINE) | 1) * SLOTS_PER_CACHE_LINE;
    const region = this.kernel.heap.allocate(Column.Count * capacity * WORD_BYTES);
    const words = this.kernel.wordsOf(region);
    if (this.region) for (const [column, values] of this.columns.entries()) words.set(values, column * capacity);
    this.kernel.heap.free(this.region);
    this.region = region;
    this.capacity = capacity;
    this.attach();
    this.bind();
  }

  /** Copies the columns to a kernel that has none yet. */
  moveTo(kernel: Kernel): void {
    const words = this.kernel.wordsOf(this.region as Region);
    this.kernel = kernel;
    this.region = kernel.heap.allocate(words.byteLength);
    kernel.wordsOf(this.region).set(words);
    kernel.heap.onGrow = () => this.bind();
    this.attach();
    this.bind();
    this.columns[Column.PairMarks].fill(0);
  }

  /** Has the kernel work on these columns. */
  attach(): void {
    this.kernel.exports.useStore((this.region as Region).address, this.capacity * WORD_BYTES);
  }

  /** The slot is vacant until the kernel admits it. */
  add(): number {
    const slot = addEntity(this.world);
    this.reserve(slot + 1);
    this.slotsEnd = Math.max(this.slotsEnd, slot + 1);
    return slot;
  }

  /** Gives new entities their components. The host may be watching, so this comes once they are whole. */
  announce(slots: Iterable<number>): void {
    if (!this.isQueried) return;
    despiteObservers(slots, (slot) => {
      if (this.columns[Column.State][slot] !== State.Vacant) addComponents(this.world, slot, this.componentList);
    });
  }

  remove(slots: Iterable<number>): void {
    const ids = Array.from(slots, (slot) => [slot, this.columns[Column.Id][slot]]);
    despiteObservers(ids, ([slot, id]) => {
      // An observer or a relation may have removed it meanwhile, and another may have its slot.
      if (
        this.columns[Column.State][slot] === State.Vacant ||
        this.columns[Column.Id][slot] !== id ||
        this.leaving.has(slot)
      )
        return;
      this.leaving.add(slot);
      try {
        removeEntity(this.world, slot);
      } finally {
        this.leaving.delete(slot);
      }
      this.vacate(slot);
    });
  }

  private vacate(slot: number): void {
    if (this.columns[Column.State][slot] === State.Vacant) return;
    this.onLeave?.(slot);
    this.kernel.exports.withdraw(slot);
    this.columns[Column.State][slot] = State.Vacant;
  }

  private bind(): void {
    const words = this.kernel.wordsOf(this.region as Region);
    const { capacity } = this;
    this.views = Array.from({ length: Column.Count }, (_, column) =>
      words.subarray(column * capacity, (column + 1) * capacity),
    );
    bindComponents(this.views, this.bound);
  }
}
