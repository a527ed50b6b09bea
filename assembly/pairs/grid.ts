// The broad phase: a hash grid of colliders' paths. A path has a node in each cell that it reaches into, and a
// cell's nodes make a chain. Buckets have no keys, and nodes outlive the paths that they were made for, so
// a chain holds only candidates, and may hold one several times.
//
// Making nodes and linking them are separate loops with hardly a branch, so that their waits for memory
// overlap. Once linked, a node leads to all that was in its cell before it, and a search starts there.
//
// Sleepers' nodes come first and stay from tick to tick. The rest last one tick, and their heads count from
// an epoch, so that raising it empties them all. A chain runs from the awake on to the sleepers.

import { reallocate } from '../base/host';
import { CELL_OFFSETS } from '../base/memory';
import { slotsFrom } from '../base/store';
import {
  add,
  either,
  greatest,
  hasAxis,
  isInside,
  isWithin,
  largest,
  least,
  multiply,
  nonZeroAxes,
  partOf,
  splat,
  subtract,
  vector,
  X,
  xOf,
  Y,
  yOf,
  Z,
  zOf,
} from '../base/vector';
import { LANES_PER_VECTOR } from '../contract/entity';
import { kindOf, levelsOf, meetingLevel, partnersOf, shiftOfLevel } from './kinds';
import { moveOf, pathOf, reachOf, startOf } from './paths';

/** What a node is for: others find it, or it finds others, or both. */
export enum Use {
  Search = 1,
  List = 2,
}

/** A node is the address of the next, or its cell's hash until it is linked; and then its slot and its `Use`. */
export const NODE_BYTES = 8;
const USE_BITS = 2;
/** Addresses of nodes count from the start of their pool, and 0 is none. */
const FIRST_NODE = NODE_BYTES;
/** The box around a short path reaches into eight cells at most. */
const BOX_BYTES = 8 * NODE_BYTES;
const LEAST_POOL_BYTES = 4096;
const LAST_EPOCH = 1 << 30;

/** 2^32 over the first four powers of 1.1673, whose multiples spread evenly (Martin Roberts's R sequence). */
const STRIDE_X = i32(0xdb4f0b91);
const STRIDE_Y = i32(0xbbe05633);
const STRIDE_Z = i32(0xa0f2ec75);
const STRIDE_SHELF = i32(0x89e18285);

let pool: usize = 0;
let poolBytes = 0;
export let nodesEnd = 0;
let sleepersEnd = 0;
/** A head for each bucket, and then as many for the sleepers. */
let heads: usize = 0;
export let bucketBits = 0;
let epoch = 0;

export function nextOf(node: i32): i32 {
  return load<i32>(pool + node);
}

export function setNext(node: i32, next: i32): void {
  store<i32>(pool + node, next);
}

export function slotOf(node: i32): i32 {
  return load<i32>(pool + node, 4) >> USE_BITS;
}

export function isFor(node: i32, use: Use): bool {
  return (load<i32>(pool + node, 4) & use) !== 0;
}

/** For each set of axes on which a box crosses a border: what the hashes of its cells add to that of the first. */
function writeCellOffsets(): void {
  for (let crossed = 0; crossed < 8; crossed++) {
    let entry = CELL_OFFSETS + crossed * BOX_BYTES;
    for (let axes = 0; axes < 8; axes++) {
      if ((axes & ~crossed) !== 0) continue;
      store<i32>(
        entry,
        i32(hasAxis(axes, X)) * STRIDE_X + i32(hasAxis(axes, Y)) * STRIDE_Y + i32(hasAxis(axes, Z)) * STRIDE_Z,
      );
      entry += NODE_BYTES;
    }
  }
}

export function emptyGrid(bits: i32): void {
  writeCellOffsets();
  heads = reallocate(heads, 8 << bits, 0);
  bucketBits = bits;
  sleepersEnd = FIRST_NODE;
  nodesEnd = FIRST_NODE;
  epoch = 0;
}

export function forgetAwake(): void {
  epoch += nodesEnd;
  nodesEnd = sleepersEnd;
  if (epoch < LAST_EPOCH) return;
  memory.fill(heads, 0, 4 << bucketBits);
  epoch = 0;
}

/** For nodes that only searched. */
export function dropNodes(first: i32): void {
  nodesEnd = first;
}

function growPool(): void {
  const keptBytes = poolBytes;
  poolBytes = max(LEAST_POOL_BYTES, 2 * poolBytes);
  pool = reallocate(pool, poolBytes, keptBytes);
}

function makeRoom(boxes: i32): void {
  if (nodesEnd + boxes * BOX_BYTES > poolBytes) growPool();
}

/** Writes eight nodes at `address`, and returns the bytes of as many as the box has cells. */
function writeNodes(address: usize, twoNodes: v128, crossed: i32): i32 {
  const offsets = CELL_OFFSETS + crossed * BOX_BYTES;
  v128.store(address, add(twoNodes, v128.load(offsets)));
  v128.store(address, add(twoNodes, v128.load(offsets, 16)), 16);
  v128.store(address, add(twoNodes, v128.load(offsets, 32)), 32);
  v128.store(address, add(twoNodes, v128.load(offsets, 48)), 48);
  return NODE_BYTES << popcnt(crossed);
}

function firstCells(from: v128, to: v128, reach: v128, shift: i32): v128 {
  return i32x4.shr_s(subtract(least(from, to), reach), shift);
}

function lastCells(from: v128, to: v128, reach: v128, shift: i32): v128 {
  return i32x4.shr_s(add(greatest(from, to), reach), shift);
}

function twoNodesAt(cell: v128, shelf: i32, owner: i32): v128 {
  const hash = xOf(cell) * STRIDE_X + yOf(cell) * STRIDE_Y + zOf(cell) * STRIDE_Z + shelf * STRIDE_SHELF;
  return i64x2.splat((i64(owner) << 32) | i64(u32(hash)));
}

function addCells(first: v128, crossed: i32, shelf: i32, owner: i32): void {
  makeRoom(1);
  nodesEnd += writeNodes(pool + nodesEnd, twoNodesAt(first, shelf, owner), crossed);
}

/** A long path goes in pieces, each with nodes for the cells that the piece before did not reach. */
function addPieces(start: v128, move: v128, reach: v128, shift: i32, shelf: i32, owner: i32): void {
  const pieces = (largest(move) >> shift) + 1;
  let from = start;
  let doneFirst = splat(1);
  let doneLast = splat(0);
  for (let piece = 1; piece <= pieces; piece++) {
    const to = add(start, partOf(move, piece, pieces));
    const first = firstCells(from, to, reach, shift);
    const last = lastCells(from, to, reach, shift);
    for (let y = yOf(first); y <= yOf(last); y++) {
      for (let z = zOf(first); z <= zOf(last); z++) {
        for (let x = xOf(first); x <= xOf(last); x++) {
          if (!isInside(vector(x, y, z), vector(x, y, z), doneFirst, doneLast))
            addCells(vector(x, y, z), 0, shelf, owner);
        }
      }
    }
    from = to;
    doneFirst = first;
    doneLast = last;
  }
}

/** A shelf is the cells of one level, for one kind. */
function shelfOf(level: i32, kind: i32): i32 {
  return 32 * level + kind;
}

function addToShelf(slot: i32, move: v128, level: i32, kind: i32, use: i32): void {
  const start = startOf(pathOf(slot));
  const reach = splat(reachOf(pathOf(slot)));
  const shift = shiftOfLevel(level);
  const owner = (slot << USE_BITS) | use;
  const first = firstCells(start, add(start, move), reach, shift);
  const span = subtract(lastCells(start, add(start, move), reach, shift), first);
  if (isWithin(span, 1)) addCells(first, nonZeroAxes(span), shelfOf(level, kind), owner);
  else addPieces(start, move, reach, shift, shelfOf(level, kind), owner);
}

/** Makes the nodes for a `move` from the start of a collider's path. */
export function addNodes(slot: i32, move: v128, use: i32): void {
  const kind = kindOf(slot);
  let partners = use & Use.Search ? partnersOf(kind) : 0;
  let levels = use & Use.List ? levelsOf(kind) : 0;
  while ((partners | levels) !== 0) {
    const other = partners !== 0 ? ctz(partners) : kind;
    const level = partners !== 0 ? meetingLevel(kind, other) : ctz(levels);
    // Among its own kind, one node does both.
    const lists = other === kind && ((levels >> level) & 1) !== 0;
    addToShelf(slot, move, level, other, (partners !== 0 ? Use.Search : 0) | (lists ? Use.List : 0));
    partners &= partners - 1;
    if (lists) levels ^= 1 << level;
  }
}

/**
 * `addNodes`, to search and to list, for four slots of the only kind that there is. The vectors hold one
 * component of all four. Does nothing, and returns false, if any of them needs more than one box.
 */
export function addFourNodes(
  firstSlot: i32,
  kind: i32,
  x: v128,
  y: v128,
  z: v128,
  moveX: v128,
  moveY: v128,
  moveZ: v128,
  reach: v128,
): bool {
  const shift = shiftOfLevel(meetingLevel(kind, kind));
  const firstX = firstCells(x, add(x, moveX), reach, shift);
  const firstY = firstCells(y, add(y, moveY), reach, shift);
  const firstZ = firstCells(z, add(z, moveZ), reach, shift);
  const spanX = subtract(lastCells(x, add(x, moveX), reach, shift), firstX);
  const spanY = subtract(lastCells(y, add(y, moveY), reach, shift), firstY);
  const spanZ = subtract(lastCells(z, add(z, moveZ), reach, shift), firstZ);
  if (v128.any_true(i32x4.shr_u(either(either(spanX, spanY), spanZ), 1))) return false;
  const crossed = either(either(spanX, i32x4.shl(spanY, Y)), i32x4.shl(spanZ, Z));
  const level = add(multiply(firstX, splat(STRIDE_X)), multiply(firstZ, splat(STRIDE_Z)));
  const hashes = add(
    add(level, multiply(firstY, splat(STRIDE_Y))),
    splat(shelfOf(meetingLevel(kind, kind), kind) * STRIDE_SHELF),
  );
  const owners = either(i32x4.shl(slotsFrom(firstSlot), USE_BITS), splat(Use.Search | Use.List));
  const near = v128.shuffle<u32>(hashes, owners, 0, 4, 1, 5);
  const far = v128.shuffle<u32>(hashes, owners, 2, 6, 3, 7);
  makeRoom(LANES_PER_VECTOR);
  let end = pool + nodesEnd;
  end += writeNodes(end, v128.shuffle<u64>(near, near, 0, 0), i32x4.extract_lane(crossed, 0));
  end += writeNodes(end, v128.shuffle<u64>(near, near, 1, 1), i32x4.extract_lane(crossed, 1));
  end += writeNodes(end, v128.shuffle<u64>(far, far, 0, 0), i32x4.extract_lane(crossed, 2));
  end += writeNodes(end, v128.shuffle<u64>(far, far, 1, 1), i32x4.extract_lane(crossed, 3));
  nodesEnd = i32(end - pool);
  return true;
}

/** Links the nodes from `first` on, for this tick. */
export function linkNodes(first: i32): void {
  // The compiler would read each of these anew after every store.
  const base = pool;
  const table = heads;
  const since = epoch;
  const hashShift = 32 - bucketBits;
  const toSleepers = sleepersEnd > FIRST_NODE ? 4 << bucketBits : 0;
  for (let node = first, end = nodesEnd; node < end; node += NODE_BYTES) {
    const head = table + (load<i32>(base + node) >>> hashShift) * 4;
    const before = load<i32>(head);
    store<i32>(
      base + node,
      select<i32>(before - since, toSleepers === 0 ? 0 : load<i32>(head + toSleepers), before > since),
    );
    store<i32>(head, select<i32>(node + since, before, load<i32>(base + node, 4) & Use.List));
  }
}

/** Lists a sleeper's path until the grid is emptied. It must come before the tick's other nodes. */
export function listForGood(slot: i32): void {
  addNodes(slot, moveOf(pathOf(slot)), Use.List);
  for (; sleepersEnd < nodesEnd; sleepersEnd += NODE_BYTES) {
    const head = heads + (4 << bucketBits) + (nextOf(sleepersEnd) >>> (32 - bucketBits)) * 4;
    setNext(sleepersEnd, load<i32>(head));
    store<i32>(head, sleepersEnd);
  }
}
