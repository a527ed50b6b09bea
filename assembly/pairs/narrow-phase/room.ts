// How far a candidate can go along each axis before its AABB meets terrain. The solver takes these six distances as
// walls. A corner that lies across a slanted move is left to continuous collision detection.

import { Column } from '../../abi/columns.generated';
import { OnImpact, Pile } from '../../abi/entity';
import { clamped, highOfMove, lowOfMove } from '../../math/aabb';
import { add, axesOf, both, choose, less, negative, nonZeroAxes, splat, subtract } from '../../math/vector';
import { bodyHigh, bodyLow, get, useFrameOf } from '../../store/lane';
import { visitShapes } from '../../terrain/shapes';
import { Candidate, Flag } from './candidate';
import { RestingContact, speedLimitOf } from './contact-law';

const UNLIMITED = 1 << 30;

@unmanaged
class RoomFinder {
  low: v128;
  high: v128;
  roomBelow: v128;
  roomAbove: v128;

  visit(low: v128, high: v128, _block: i32, _corner: v128): void {
    const gapsAbove = subtract(low, this.high);
    const gapsBelow = subtract(this.low, high);
    // A shape is in the way along an axis if that is the only one which parts it from the body.
    if (popcnt(axesOf(negative(both(gapsAbove, gapsBelow)))) !== 2) return;
    this.roomAbove = i32x4.min_u(this.roomAbove, gapsAbove);
    this.roomBelow = i32x4.min_u(this.roomBelow, gapsBelow);
  }
}

const finder = changetype<RoomFinder>(memory.data(offsetof<RoomFinder>(), 16));

/** It looks as far as the body may get in a pile. Terrain is no wall to a body that sticks, so that it meets it. */
export function surveyRoom(body: Candidate): void {
  if (body.has(Flag.Surveyed)) return;
  useFrameOf(body.lane);
  finder.low = bodyLow(body.lane);
  finder.high = bodyHigh(body.lane);
  finder.roomBelow = splat(UNLIMITED);
  finder.roomAbove = splat(UNLIMITED);
  const margin = splat(body.radius >> 1);
  const ahead = clamped(body.velocity, splat(-speedLimitOf(body)), splat(speedLimitOf(body)));
  if (get(body.lane, Column.OnImpact) === OnImpact.Bounce)
    visitShapes(finder, lowOfMove(subtract(finder.low, margin), ahead), highOfMove(add(finder.high, margin), ahead));
  body.roomLow = i32x4.neg(finder.roomBelow);
  body.roomHigh = finder.roomAbove;
  const weighed = body.weighedAxes;
  const toFloor = choose(negative(body.acceleration), finder.roomBelow, finder.roomAbove);
  body.flags |= Flag.Surveyed;
  if (body.isStuck || (weighed !== 0 && (weighed & nonZeroAxes(toFloor)) === 0)) body.flags |= Flag.Grounded;
  if ((weighed & axesOf(less(toFloor, margin))) !== 0) body.flags |= Flag.NearFloor;
}

export function isGrounded(body: Candidate): bool {
  surveyRoom(body);
  return body.has(Flag.Grounded);
}

/** Whether one body of a contact bears on the other. Two that both lie on terrain do not, and collide as balls on a table do. */
export function presses(contact: RestingContact): bool {
  const a = contact.a;
  const b = contact.b;
  if (!a.hasWeight && !b.hasWeight) return false;
  return (contact.depth > 0 && a.was(Pile.Member) && b.was(Pile.Member)) || !isGrounded(a) || !isGrounded(b);
}
