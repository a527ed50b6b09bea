// The blocks at an entity's feet and under them.

import { Column } from '../../abi/columns.generated';
import { BlockFact, Effect, Kind, Stance, SUPPORT_X_SHIFT, SUPPORT_Z_SHIFT, Switch } from '../../abi/game';
import { AIR, MaterialWord } from '../../abi/terrain';
import { UNITS_PER_BLOCK, WHOLE } from '../../abi/units';
import { clamped } from '../../math/aabb';
import { add, dot, multiply, splat, subtract, vector, withAxis, xOf, Y, yOf, zOf } from '../../math/vector';
import { bodyHigh, get, getVector, highCornerOffset, lowCornerOffset } from '../../store/lane';
import { cellsOf } from '../../terrain/cells';
import { isAmongCubes, meetsOnlyCubes, overlapsCube } from '../../terrain/cube-window';
import { hasFact } from '../../terrain/fluids';
import { visitNearShapes } from '../../terrain/near-shapes';
import { materialOf } from '../../terrain/palette';
import { blockOfCell } from '../../terrain/sections';
import { current, hasStance, isOn, multiplyVelocity, setStance } from './entity';

/** How far under the feet the game looks. The last two stand for 0.500001 and 0.999999. */
const FLOOR_DEPTH_UNITS = 20000;
const FOOTING_DEPTH_UNITS = 50001;
const DEEP_FOOTING_DEPTH_UNITS = 99999;

/** A plain cube has the same slipperiness, bounce and effect as air, so among those no block has to be read. */
function blockAt(point: v128): i32 {
  return isAmongCubes(point, add(point, splat(1))) ? AIR : blockOfCell(cellsOf(point));
}

export function blockAtFeet(lane: usize): i32 {
  return blockAt(getVector(lane, Column.X));
}

function blockUnder(lane: usize, depth: i32): i32 {
  const stance = get(lane, Column.Stance);
  const toSupport = vector(i8(stance >> SUPPORT_X_SHIFT), 0, i8(stance >> SUPPORT_Z_SHIFT));
  return blockAt(add(getVector(lane, Column.X), withAxis(multiply(toSupport, splat(UNITS_PER_BLOCK)), Y, -depth)));
}

/** The block that bounces it. */
export function floorOf(lane: usize): i32 {
  return blockUnder(lane, FLOOR_DEPTH_UNITS);
}

/** The block that gives its slipperiness. */
function footingOf(lane: usize): i32 {
  const isDeep = current.kind === Kind.Item || current.kind === Kind.Orb || !isOn(lane, Switch.SpeedFactors);
  return blockUnder(lane, isDeep ? DEEP_FOOTING_DEPTH_UNITS : FOOTING_DEPTH_UNITS);
}

/** WHOLE in the air. */
export function slipperinessUnder(lane: usize): i32 {
  return hasStance(lane, Stance.OnGround) ? materialOf(footingOf(lane), MaterialWord.Slipperiness) : WHOLE;
}

export function isOnHoney(lane: usize): bool {
  return (
    materialOf(blockAtFeet(lane), MaterialWord.Effect) === Effect.Honey ||
    materialOf(footingOf(lane), MaterialWord.Effect) === Effect.Honey
  );
}

/** Soul sand and honey slow even what passes just over them, so clear boxes keep a block above them. */
export function applySpeedFactor(lane: usize): void {
  const atFeet = blockAtFeet(lane);
  let factor = materialOf(atFeet, MaterialWord.SpeedFactor);
  if (factor === WHOLE && !hasFact(atFeet, BlockFact.HidesFooting))
    factor = materialOf(footingOf(lane), MaterialWord.SpeedFactor);
  if (factor !== WHOLE) multiplyVelocity(lane, factor, WHOLE);
}

/** Finds the block whose centre is nearest to a position. A tie goes to the last one visited, as it does in the game. */
@unmanaged
class SupportFinder {
  position: v128;
  corner: v128;
  leastSquare: i64;

  visit(_low: v128, _high: v128, _block: i32, corner: v128): void {
    const offset = subtract(add(corner, splat(UNITS_PER_BLOCK / 2)), this.position);
    if (dot(offset, offset) > this.leastSquare) return;
    this.leastSquare = dot(offset, offset);
    this.corner = corner;
  }
}

const supportFinder = changetype<SupportFinder>(memory.data(offsetof<SupportFinder>(), 16));

/** Whether the entity's box would rest on any block at `place`. */
function findSupportAt(lane: usize, place: v128): bool {
  supportFinder.position = getVector(lane, Column.X);
  supportFinder.leastSquare = i64.MAX_VALUE;
  const low = withAxis(add(place, lowCornerOffset(lane)), Y, yOf(place) - 1);
  visitNearShapes(supportFinder, low, withAxis(add(place, highCornerOffset(lane)), Y, yOf(place)));
  return supportFinder.leastSquare !== i64.MAX_VALUE;
}

/** Among plain cubes, one that lies right under the position is the support, since no other's centre is nearer. */
function isRightOverCube(lane: usize): bool {
  const under = subtract(getVector(lane, Column.X), vector(0, 1, 0));
  const isPlain = get(lane, Column.HalfWidth) > 0 && meetsOnlyCubes(add(under, lowCornerOffset(lane)), bodyHigh(lane));
  return isPlain && overlapsCube(under, add(under, splat(1)));
}

/** Notes which block holds up an entity that has just moved. If it slid off an edge, that is the block that it left. */
export function findSupport(lane: usize): void {
  setStance(lane, Stance.Support, 0);
  if (!hasStance(lane, Stance.OnGround) || !isOn(lane, Switch.SupportingBlock)) return;
  const position = getVector(lane, Column.X);
  if (isRightOverCube(lane)) return;
  if (!findSupportAt(lane, position) && !findSupportAt(lane, subtract(position, withAxis(current.made, Y, 0)))) return;
  const offset = clamped(
    subtract(cellsOf(supportFinder.corner), cellsOf(position)),
    splat(i8.MIN_VALUE),
    splat(i8.MAX_VALUE),
  );
  setStance(lane, 0, ((xOf(offset) & 0xff) << SUPPORT_X_SHIFT) | ((zOf(offset) & 0xff) << SUPPORT_Z_SHIFT));
}
