// The broad phase: a hash grid of the boxes around colliders' paths. A box is listed in each cell that it
// reaches into, and a long path as a row of boxes. Buckets have no keys: a search tests the boxes themselves.
//
// Sleepers' nodes come first in the pool and stay from tick to tick. The rest last one tick, and their heads
// count from an epoch, so that raising it empties them all. A chain runs from the awake on to the sleepers.
// Nodes outlive what they stand for, so what a search finds is only a candidate, and it may find one several times.
import { reallocate } from '../base/host';
import { stored } from '../base/store';
import { add, greatest, largest, least, overlaps, partOf, splat, subtract, xOf, yOf, zOf } from '../base/vector';
import { Column } from '../contract/entity';
import { skinOf } from './colliders';
import { kindOf, levelsOf, meetingLevel, partnersOf, shiftOfLevel } from './kinds';

export enum Walk {
  Search = 1,
  List = 2,
  /** With List, before any awake collider of the tick. */
  ForGood = 4,
}

/** A visitor's answer about a node. */
export enum Verdict {
  GoOn,
  Stop,
  /** It is of an earlier leg. Left in, such nodes would make a pile's chains many times as long. */
  Outdated,
}

/** A node is a box's two corners. The spare word of the low one is the slot, and of the high one the next node. */
const NODE_BYTES = 32;
const FIRST_NODE = 1;
const LEAST_NODES = 256;
const LAST_EPOCH = 1 << 30;

/** 2^32 over the first four powers of 1.1673, whose multiples spread evenly (Martin Roberts's R sequence). */
const STRIDE_X = i32(0xdb4f0b91);
const STRIDE_Y = i32(0xbbe05633);
const STRIDE_Z = i32(0xa0f2ec75);
const STRIDE_SHELF = i32(0x89e18285);

let nodes: usize = 0;
let nodeCapacity = 0;
export let nodeCount = 0;
let sleepersEnd = 0;
/** A head for each bucket, and then as many for the sleepers. */
let heads: usize = 0;
export let bucketBits = 0;
let epoch = 0;
let isSearching = false;

/** The work done since these were last reset: walks, the cells that they entered, and the nodes that they read. */
export let walkCount: i64 = 0;
export let cellCount: i64 = 0;
export let readCount: i64 = 0;

export function resetWork(): void {
  walkCount = 0;
  cellCount = 0;
  readCount = 0;
}

export function emptyGrid(bits: i32): void {
  heads = reallocate(heads, 8 << bits, 0);
  bucketBits = bits;
  sleepersEnd = FIRST_NODE;
  nodeCount = FIRST_NODE;
  epoch = 0;
}

export function forgetAwake(): void {
  epoch += nodeCount;
  nodeCount = sleepersEnd;
  if (epoch < LAST_EPOCH) return;
  memory.fill(heads, 0, 4 << bucketBits);
  epoch = 0;
}

function growNodes(): void {
  const keptBytes = nodeCapacity * NODE_BYTES;
  nodeCapacity = max(LEAST_NODES, 2 * nodeCapacity);
  nodes = reallocate(nodes, nodeCapacity * NODE_BYTES, keptBytes);
}

function searchChain<Visitor>(first: i32, slot: i32, low: v128, high: v128): void {
  let reads = 0;
  let previous: usize = 0;
  for (let next = first; next !== 0; reads++) {
    const number = next;
    const node = nodes + number * NODE_BYTES;
    next = load<i32>(node, 28);
    if (overlaps(low, high, v128.load(node), v128.load(node, 16))) {
      const verdict = changetype<Visitor>(0).visit(slot, load<i32>(node, 12), number);
      if (verdict === Verdict.Stop) {
        isSearching = false;
        break;
      }
      if (verdict === Verdict.Outdated && previous !== 0 && number >= sleepersEnd) {
        store<i32>(previous, next, 28);
        continue;
      }
    }
    previous = node;
  }
  readCount += reads;
}

function enterCell<Visitor>(hash: i32, slot: i32, low: v128, high: v128, walk: i32): void {
  const head = heads + (hash >>> (32 - bucketBits)) * 4;
  const sleeperHead = head + (4 << bucketBits);
  const awake = load<i32>(head) - epoch;
  const first = select<i32>(awake, sleepersEnd === FIRST_NODE ? 0 : load<i32>(sleeperHead), awake > 0);
  cellCount++;
  if (walk & Walk.List) {
    if (nodeCount >= nodeCapacity) growNodes();
    const node = nodes + nodeCount * NODE_BYTES;
    v128.store(node, i32x4.replace_lane(low, 3, slot));
    v128.store(node, i32x4.replace_lane(high, 3, first), 16);
    if (walk & Walk.ForGood) store<i32>(sleeperHead, nodeCount);
    else store<i32>(head, nodeCount + epoch);
    nodeCount++;
    if (walk & Walk.ForGood) sleepersEnd = nodeCount;
  }
  if (walk & Walk.Search && first !== 0 && isSearching) searchChain<Visitor>(first, slot, low, high);
}

function walkBox<Visitor>(slot: i32, low: v128, high: v128, shift: i32, shelf: i32, walk: i32): void {
  const first = i32x4.shr_s(low, shift);
  const last = i32x4.shr_s(high, shift);
  for (let y = yOf(first); y <= yOf(last); y++) {
    for (let z = zOf(first); z <= zOf(last); z++) {
      const row = shelf * STRIDE_SHELF + y * STRIDE_Y + z * STRIDE_Z;
      for (let x = xOf(first); x <= xOf(last); x++) enterCell<Visitor>(row + x * STRIDE_X, slot, low, high, walk);
    }
  }
}

/** A shelf is the cells of one level, for one kind. */
function walkShelf<Visitor>(slot: i32, centre: v128, move: v128, level: i32, kind: i32, walk: i32): void {
  const shift = shiftOfLevel(level);
  const radius = stored(slot, Column.HalfWidth);
  const reach = splat(radius + skinOf(radius));
  const pieces = (largest(move) >> shift) + 1;
  let from = centre;
  for (let piece = 1; piece <= pieces; piece++) {
    const to = add(centre, piece === pieces ? move : partOf(move, piece, pieces));
    walkBox<Visitor>(
      slot,
      subtract(least(from, to), reach),
      add(greatest(from, to), reach),
      shift,
      32 * level + kind,
      walk,
    );
    from = to;
  }
}

/**
 * Lists the path of a collider's centre, or searches along it, or both. A search calls `Visitor`'s `visit`
 * with this slot, each candidate's, which may be the same, and its node. Returns false if it was stopped.
 */
export function walkPath<Visitor>(slot: i32, centre: v128, move: v128, walk: i32): bool {
  const kind = kindOf(slot);
  let partners = walk & Walk.Search ? partnersOf(kind) : 0;
  let levels = walk & Walk.List ? levelsOf(kind) : 0;
  isSearching = true;
  walkCount++;
  while ((partners | levels) !== 0) {
    const other = partners !== 0 ? ctz(partners) : kind;
    const level = partners !== 0 ? meetingLevel(kind, other) : ctz(levels);
    // Among its own kind, one walk does both.
    const lists = other === kind && ((levels >> level) & 1) !== 0;
    walkShelf<Visitor>(
      slot,
      centre,
      move,
      level,
      other,
      (partners !== 0 ? Walk.Search : 0) | (lists ? walk & ~Walk.Search : 0),
    );
    partners &= partners - 1;
    if (lists) levels ^= 1 << level;
  }
  return isSearching;
}
