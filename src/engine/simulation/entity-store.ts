// bitecs decides which entities exist, and its entity id is the slot in the kernel's columns.

import { addComponents, addEntity, createWorld, type World as EcsWorld, observe, onRemove, removeEntity } from 'bitecs';
import { LANES_PER_VECTOR, LEAST_CAPACITY, State } from '../../../assembly/abi/entity.js';
import { WORD_BYTES } from '../../core/arrays.js';
import { COLUMN_NAMES, type Columns, perColumn } from '../entities/columns.js';
import type { Region } from '../kernel/heap.js';
import type { Kernel } from '../kernel/kernel.js';
import { bindComponents, type Components } from './components.js';

const SLOTS_PER_CACHE_LINE = 4 * LANES_PER_VECTOR;

/** This is more than an entity has components and queries whose observers can throw. */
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

/** A region of the kernel's memory that holds columns. The kernel keeps its body sets in one more column after them. */
export class ColumnBlock {
  readonly region: Region;

  constructor(
    private readonly kernel: Kernel,
    readonly capacity: number,
  ) {
    this.region = kernel.heap.allocate((COLUMN_NAMES.length + 1) * capacity * WORD_BYTES);
  }

  /** They are valid until the kernel's memory next grows. */
  views(): Columns {
    const words = this.kernel.wordsOf(this.region);
    return perColumn((_, index) => words.subarray(index * this.capacity, (index + 1) * this.capacity));
  }

  /** Has the kernel work on these columns. */
  attach(): void {
    this.kernel.exports.useStore(this.region.address, this.capacity);
  }

  free(): void {
    this.kernel.heap.free(this.region);
  }
}

/** A copy of a store's columns, one after another, each of `slotsEnd` values. */
export interface StoreCopy {
  readonly words: Int32Array;
  readonly slotsEnd: number;
}

export class EntityStore {
  /** No entity has ever had a slot from here on. */
  slotsEnd = 0;
  /** It is called with the slot of each entity that goes, also if the host removes it through bitecs. */
  onLeave: ((slot: number) => void) | undefined;
  /** They are valid until the kernel's memory next grows. */
  columns: Columns;
  readonly components: Components;
  private readonly world: EcsWorld = createWorld();
  /** Giving an entity its components takes longer than a hundred ticks of it, so that waits until someone asks. */
  isQueried = false;
  /** Until then, the bitecs entity of a vacant slot is kept for the next spawn, which is far cheaper than making it anew. */
  private readonly spareSlots: number[] = [];
  /** The slots that `remove` is at work on, which the host's observers can still read. */
  private readonly leaving = new Set<number>();
  private block: ColumnBlock;

  constructor(private kernel: Kernel) {
    this.block = new ColumnBlock(kernel, LEAST_CAPACITY + SLOTS_PER_CACHE_LINE);
    this.columns = this.block.views();
    this.components = bindComponents(this.columns);
    this.attach();
  }

  get ecs(): EcsWorld {
    if (this.isQueried) return this.world;
    this.isQueried = true;
    for (const slot of this.spareSlots.splice(0)) removeEntity(this.world, slot);
    this.announce(new Array(this.slotsEnd).keys());
    observe(this.world, onRemove(this.components.Status), (slot: number) => {
      if (!this.leaving.has(slot)) this.vacate(slot);
    });
    return this.world;
  }

  /** Makes room for the slots before `slotsEnd`, by doubling. */
  reserve(slotsEnd: number): void {
    const { capacity } = this.block;
    if (slotsEnd <= capacity) return;
    // An odd number of cache lines to a column keeps one entity's values from evicting each other.
    const lines = Math.ceil(Math.max(slotsEnd, 2 * capacity) / SLOTS_PER_CACHE_LINE) | 1;
    this.moveTo(this.kernel, lines * SLOTS_PER_CACHE_LINE);
  }

  /** Moves the columns to a new block, which may be in another kernel. */
  moveTo(kernel: Kernel, capacity = this.block.capacity): void {
    const block = new ColumnBlock(kernel, capacity);
    const views = block.views();
    for (const name of COLUMN_NAMES) views[name].set(this.columns[name].subarray(0, this.slotsEnd));
    this.block.free();
    this.block = block;
    this.kernel = kernel;
    this.attach();
    this.adopt();
  }

  /** Has the kernel work on this store. */
  attach(): void {
    const bind = () => {
      this.columns = this.block.views();
      bindComponents(this.columns, this.components);
    };
    // A view of a memory that has grown is empty.
    this.kernel.heap.onGrow = bind;
    this.block.attach();
    bind();
  }

  /** Call this after writing entities with their whole state. The kernel derives its sets and its grid from the columns anew. */
  adopt(): void {
    this.kernel.exports.adoptStore(this.slotsEnd);
  }

  /** It writes over `spare` if that is long enough. */
  copy(spare?: Int32Array): StoreCopy {
    const { slotsEnd } = this;
    const length = COLUMN_NAMES.length * slotsEnd;
    const words = spare && spare.length >= length ? spare : new Int32Array(spare ? length + (length >> 2) : length);
    for (const [index, name] of COLUMN_NAMES.entries())
      words.set(this.columns[name].subarray(0, slotsEnd), index * slotsEnd);
    return { words, slotsEnd };
  }

  /** Puts a copy back, and leaves the other slots vacant. `moves` are pairs of a slot in the copy and the one to use instead. */
  paste({ words, slotsEnd }: StoreCopy, moves: readonly (readonly [from: number, to: number])[] = []): void {
    const { columns } = this;
    for (const [index, name] of COLUMN_NAMES.entries())
      columns[name].set(words.subarray(index * slotsEnd, (index + 1) * slotsEnd));
    columns.state.fill(State.Vacant, slotsEnd, this.slotsEnd);
    for (const [from] of moves) columns.state[from] = State.Vacant;
    for (const [index, name] of COLUMN_NAMES.entries())
      for (const [from, to] of moves) columns[name][to] = words[index * slotsEnd + from];
  }

  /** The slot is vacant until the kernel admits it. */
  add(): number {
    const slot = this.spareSlots.pop() ?? addEntity(this.world);
    this.reserve(slot + 1);
    this.slotsEnd = Math.max(this.slotsEnd, slot + 1);
    return slot;
  }

  /** Gives new entities their components. The host may be watching, so this comes once they are whole. */
  announce(slots: Iterable<number>): void {
    if (!this.isQueried) return;
    const components = Object.values(this.components);
    despiteObservers(slots, (slot) => {
      if (this.columns.state[slot] !== State.Vacant) addComponents(this.world, slot, components);
    });
  }

  remove(slots: Iterable<number>): void {
    if (!this.isQueried) {
      for (const slot of slots) if (this.vacate(slot)) this.spareSlots.push(slot);
      return;
    }
    const ids = Array.from(slots, (slot) => [slot, this.columns.id[slot]]);
    despiteObservers(ids, ([slot, id]) => {
      // An observer or a relation may have removed it meanwhile, and another entity may have its slot.
      if (this.columns.state[slot] === State.Vacant || this.columns.id[slot] !== id || this.leaving.has(slot)) return;
      this.leaving.add(slot);
      try {
        removeEntity(this.world, slot);
      } finally {
        this.leaving.delete(slot);
      }
      this.vacate(slot);
    });
  }

  /** Returns false if it was vacant already. */
  private vacate(slot: number): boolean {
    if (this.columns.state[slot] === State.Vacant) return false;
    // As in `Simulation.admitRow`, plain calls would tie the optimised code to this one world.
    this.onLeave?.call(undefined, slot);
    this.kernel.exports.release.call(undefined, slot);
    return true;
  }
}
