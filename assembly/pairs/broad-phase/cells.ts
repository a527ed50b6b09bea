// Finds the grid cells that a proxy's swept AABB reaches into, and makes a node for each.

import { LANES_PER_VECTOR } from '../../abi/entity';
import { highOfMove, isInside, lowOfMove } from '../../math/aabb';
import {
  add,
  both,
  either,
  hasAxis,
  isWithin,
  largest,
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
} from '../../math/vector';
import { slotsFrom } from '../../store/columns';
import { kindOf, levelsOf, partnersOf, sharedLevel, shiftOfLevel } from './kinds';
import { AXES_SHIFT, makeRoom, NODE_BYTES, pool, Role, SLOT_SHIFT } from './nodes';
import { proxyOf, reachOf, startOf } from './proxies';

/** The AABB of a short path reaches into eight cells at most. */
const BOX_BYTES = 8 * NODE_BYTES;
const CELL_OFFSETS = memory.data(8 * BOX_BYTES, 64);

/** These are 2^32 over the first four powers of 1.1673, whose multiples spread evenly (Martin Roberts's R sequence). */
const STRIDE_X = i32(0xdb4f0b91);
const STRIDE_Y = i32(0xbbe05633);
const STRIDE_Z = i32(0xa0f2ec75);
const STRIDE_TABLE = i32(0x89e18285);

/** For each set of axes on which an AABB crosses a border, tabulates what its cells add to the first one's node. */
export function writeCellOffsets(): void {
  for (let crossed = 0; crossed < 8; crossed++) {
    let entry = CELL_OFFSETS + crossed * BOX_BYTES;
    for (let axes = 0; axes < 8; axes++) {
      if ((axes & ~crossed) !== 0) continue;
      store<i32>(
        entry,
        i32(hasAxis(axes, X)) * STRIDE_X + i32(hasAxis(axes, Y)) * STRIDE_Y + i32(hasAxis(axes, Z)) * STRIDE_Z,
      );
      store<i32>(entry, axes << AXES_SHIFT, 4);
      entry += NODE_BYTES;
    }
  }
}

/** Always writes eight nodes, to spare a branch, and returns the bytes of only as many as the AABB has cells. */
function writeNodes(address: usize, twoNodes: v128, crossed: i32): i32 {
  const offsets = CELL_OFFSETS + crossed * BOX_BYTES;
  v128.store(address, add(twoNodes, v128.load(offsets)));
  v128.store(address, add(twoNodes, v128.load(offsets, 16)), 16);
  v128.store(address, add(twoNodes, v128.load(offsets, 32)), 32);
  v128.store(address, add(twoNodes, v128.load(offsets, 48)), 48);
  return NODE_BYTES << popcnt(crossed);
}

function firstCells(from: v128, move: v128, reach: v128, shift: i32): v128 {
  return i32x4.shr_s(subtract(lowOfMove(from, move), reach), shift);
}

function lastCells(from: v128, move: v128, reach: v128, shift: i32): v128 {
  return i32x4.shr_s(add(highOfMove(from, move), reach), shift);
}

function twoNodesAt(cell: v128, table: i32, owner: i32): v128 {
  const hash = xOf(cell) * STRIDE_X + yOf(cell) * STRIDE_Y + zOf(cell) * STRIDE_Z + table * STRIDE_TABLE;
  return i64x2.splat((i64(owner) << 32) | i64(u32(hash)));
}

function addCells(first: v128, crossed: i32, table: i32, owner: i32): void {
  makeRoom(BOX_BYTES);
  pool.end = pool.end + writeNodes(pool.address + pool.end, twoNodesAt(first, table, owner), crossed);
}

/**
 * A long path is cut into pieces. Each gets nodes for the cells that the piece before it did not reach. They count from the
 * cell in which the path starts, as it may pass where coordinates wrap around.
 */
function addPieces(origin: v128, move: v128, reach: v128, shift: i32, table: i32, owner: i32): void {
  const start = both(origin, splat((1 << shift) - 1));
  const corner = subtract(origin, start);
  const pieces = (largest(move) >> shift) + 1;
  let from = start;
  let doneFirst = splat(1);
  let doneLast = splat(0);
  for (let piece = 1; piece <= pieces; piece++) {
    const to = add(start, partOf(move, piece, pieces));
    const first = firstCells(from, subtract(to, from), reach, shift);
    const last = lastCells(from, subtract(to, from), reach, shift);
    for (let y = yOf(first); y <= yOf(last); y++) {
      for (let z = zOf(first); z <= zOf(last); z++) {
        for (let x = xOf(first); x <= xOf(last); x++) {
          if (!isInside(vector(x, y, z), vector(x, y, z), doneFirst, doneLast))
            addCells(i32x4.shr_s(add(corner, i32x4.shl(vector(x, y, z), shift)), shift), 0, table, owner);
        }
      }
    }
    from = to;
    doneFirst = first;
    doneLast = last;
  }
}

/** Each kind has its own table of cells on each level. All tables share the grid's buckets. */
function tableOf(level: i32, kind: i32): i32 {
  return 32 * level + kind;
}

function addToTable(slot: i32, move: v128, level: i32, kind: i32, role: i32): void {
  const start = startOf(proxyOf(slot));
  const reach = splat(reachOf(proxyOf(slot)));
  const shift = shiftOfLevel(level);
  const owner = (slot << SLOT_SHIFT) | role;
  const first = firstCells(start, move, reach, shift);
  const span = subtract(lastCells(start, move, reach, shift), first);
  if (isWithin(span, 1)) addCells(first, nonZeroAxes(span), tableOf(level, kind), owner);
  else addPieces(start, move, reach, shift, tableOf(level, kind), owner);
}

/** Makes the nodes for a `move` from the start of a collider's proxy. */
export function addNodes(slot: i32, move: v128, role: i32): void {
  const kind = kindOf(slot);
  let partners = role & Role.Query ? partnersOf(kind) : 0;
  let levels = role & Role.Insert ? levelsOf(kind) : 0;
  while ((partners | levels) !== 0) {
    const other = partners !== 0 ? ctz(partners) : kind;
    const level = partners !== 0 ? sharedLevel(kind, other) : ctz(levels);
    // In the table of the collider's own kind, one node has both roles.
    const inserts = other === kind && ((levels >> level) & 1) !== 0;
    addToTable(slot, move, level, other, (partners !== 0 ? Role.Query : 0) | (inserts ? Role.Insert : 0));
    partners &= partners - 1;
    if (inserts) levels ^= 1 << level;
  }
}

/**
 * This is `addNodes` in both roles, for four slots of the only kind that there is. Each vector holds one component of
 * all four. It does nothing, and returns false, if any of them spans more than two cells on an axis.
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
  const shift = shiftOfLevel(sharedLevel(kind, kind));
  const firstX = firstCells(x, moveX, reach, shift);
  const firstY = firstCells(y, moveY, reach, shift);
  const firstZ = firstCells(z, moveZ, reach, shift);
  const spanX = subtract(lastCells(x, moveX, reach, shift), firstX);
  const spanY = subtract(lastCells(y, moveY, reach, shift), firstY);
  const spanZ = subtract(lastCells(z, moveZ, reach, shift), firstZ);
  if (v128.any_true(i32x4.shr_u(either(either(spanX, spanY), spanZ), 1))) return false;
  const crossed = either(either(spanX, i32x4.shl(spanY, Y)), i32x4.shl(spanZ, Z));
  const level = add(multiply(firstX, splat(STRIDE_X)), multiply(firstZ, splat(STRIDE_Z)));
  const hashes = add(
    add(level, multiply(firstY, splat(STRIDE_Y))),
    splat(tableOf(sharedLevel(kind, kind), kind) * STRIDE_TABLE),
  );
  const owners = either(i32x4.shl(slotsFrom(firstSlot), SLOT_SHIFT), splat(Role.Query | Role.Insert));
  const near = v128.shuffle<u32>(hashes, owners, 0, 4, 1, 5);
  const far = v128.shuffle<u32>(hashes, owners, 2, 6, 3, 7);
  makeRoom(LANES_PER_VECTOR * BOX_BYTES);
  let end = pool.address + pool.end;
  end += writeNodes(end, v128.shuffle<u64>(near, near, 0, 0), i32x4.extract_lane(crossed, 0));
  end += writeNodes(end, v128.shuffle<u64>(near, near, 1, 1), i32x4.extract_lane(crossed, 1));
  end += writeNodes(end, v128.shuffle<u64>(far, far, 0, 0), i32x4.extract_lane(crossed, 2));
  end += writeNodes(end, v128.shuffle<u64>(far, far, 1, 1), i32x4.extract_lane(crossed, 3));
  pool.end = i32(end - pool.address);
  return true;
}
