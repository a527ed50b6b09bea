// Many colliders that are spawned on one spot would have contacts in proportion to the square of their number. So those
// that are not yet known to be spaced are counted, in cells about as wide as they are. Where a cell holds more than could
// ever fit, they are a crowd: they collide with nothing, and drift apart until there is about room for them.

import { Column } from '../../abi/columns.generated';
import { Note, Pile, State } from '../../abi/entity';
import { FRAME_BLOCKS } from '../../abi/frame';
import { MAX_CROWD, UNITS_PER_BLOCK } from '../../abi/units';
import { add, equal, multiply, splat, subtract, unless, xOf, yOf, zOf } from '../../math/vector';
import { NO_GROUP } from '../../store/body-sets';
import { Buffer } from '../../store/buffer';
import { stored, storedVector } from '../../store/columns';
import { framesOf } from '../../store/frame';
import { mixed } from '../../store/hash';
import { addNotes } from '../../store/lane';
import { cellsOf, cornerOf } from '../../terrain/cells';
import { arePiled, centreOf, collidersIn, firstColliders, isPiled, nextColliders, scatter } from '../colliders';
import { Candidate, candidateOf, Flag } from './candidate';

/** A drifting body keeps its direction for 16 ticks, so that it can get out but does not stay stuck on a wall. */
const DRIFT_SHIFT = 4;

/** A body that was crowded stays so while its cell holds more than this many. */
const ROOMY_COUNT = 2;

@unmanaged
class Cell {
  /** Its coordinates, and a number for its size. */
  key: v128;
  count: i32;
  /** The unions over the colliders in it. */
  layers: i32;
  mask: i32;
}

const CELL_BYTES = 32;

@unmanaged
class Cells extends Buffer {
  bits: i32;
}

const cells = changetype<Cells>(memory.data(offsetof<Cells>(), 16));

/**
 * The cells are from 0.6 to 1.25 times as wide as the collider. They divide a block, or are 2, 4, 8 or more blocks wide, so that
 * a crowd parts in the same way wherever it is. Colliders of about one size share their cells.
 */
function keyOf(slot: i32): v128 {
  const widest = (5 * stored(slot, Column.HalfWidth)) >> 1;
  const blockShift = max(0, 31 - clz(widest / UNITS_PER_BLOCK));
  const exactParts = (UNITS_PER_BLOCK - 1) / widest;
  const parts = (exactParts | (i32.MAX_VALUE >> min(clz(exactParts) + 2, 31))) + 1;
  const centre = centreOf(storedVector(slot, Column.X), stored(slot, Column.Height), 0);
  const inBlock = subtract(centre, cornerOf(cellsOf(centre)));
  const blocks = add(cellsOf(centre), multiply(framesOf(stored(slot, Column.Anchor)), splat(FRAME_BLOCKS)));
  const cell = add(multiply(i32x4.shr_s(blocks, blockShift), splat(parts)), cellsOf(multiply(inBlock, splat(parts))));
  return i32x4.replace_lane(cell, 3, parts - blockShift);
}

function cellAt(slot: i32): Cell {
  const key = keyOf(slot);
  let index = mixed(mixed(mixed(xOf(key)) + yOf(key)) + zOf(key));
  while (true) {
    const cell = changetype<Cell>(cells.address + (index++ & ((1 << cells.bits) - 1)) * CELL_BYTES);
    if (cell.count === 0) cell.key = key;
    if (i32x4.all_true(equal(cell.key, key))) return cell;
  }
}

function countIn(cell: Cell, slot: i32): void {
  cell.count++;
  cell.layers |= stored(slot, Column.Layers);
  cell.mask |= stored(slot, Column.Mask);
}

function markIfCrowded(cell: Cell, slot: i32): void {
  const collides = (cell.layers & stored(slot, Column.Mask)) !== 0 && (cell.mask & stored(slot, Column.Layers)) !== 0;
  if (cell.count > (isPiled(slot, Pile.Crowded) ? ROOMY_COUNT : MAX_CROWD) && collides)
    candidateOf(slot).flags |= Flag.Crowded;
}

export function findCrowds(unspacedCount: i32): void {
  if (unspacedCount <= ROOMY_COUNT) return;
  cells.bits = 33 - clz(unspacedCount);
  cells.reserve(CELL_BYTES << cells.bits, 0);
  memory.fill(cells.address, 0, CELL_BYTES << cells.bits);
  for (let pass = 0; pass < 2; pass++) {
    for (let firstSlot = firstColliders(); firstSlot !== NO_GROUP; firstSlot = nextColliders(firstSlot)) {
      const unspaced = unless(collidersIn(firstSlot, State.Moving), arePiled(firstSlot, Pile.Spaced));
      for (let lanes = i32x4.bitmask(unspaced); lanes !== 0; lanes &= lanes - 1) {
        const slot = firstSlot + ctz(lanes);
        const cell = cellAt(slot);
        if (pass === 0) countIn(cell, slot);
        else markIfCrowded(cell, slot);
      }
    }
  }
}

/** Begins a crowded body's tick. It drifts by up to its width on each axis, and gains no speed from that. */
export function driftApart(body: Candidate, tick: i32): void {
  addNotes(body.lane, Note.Crowded);
  body.travel = add(body.travel, scatter(body.id, tick >> DRIFT_SHIFT, 2 * body.radius));
  body.flags |= Flag.Shifted | Flag.Touched;
}
