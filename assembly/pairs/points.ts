// Balls of the scoreboard rule that collide. Before each tick, all their meetings are found from one state, and the changes
// are added up, so the order of the balls does not matter. A game gives a pack no say in that order. The tick itself is then
// that of a free body.

import { Column } from '../abi/columns.generated';
import { Counter } from '../abi/counters';
import { Attachment, Report, State } from '../abi/entity';
import { RecordType } from '../abi/record';
import { MAX_SPEED_UNITS, PAIR_STEPS } from '../abi/units';
import { clamped, highOfMove, lowOfMove } from '../math/aabb';
import { add, both, splat, subtract, withAxis, Y, zero } from '../math/vector';
import { isFollowed, noteTick } from '../report/milestones';
import { beginRecords, recordFlightBreak, recordWithOther, wants } from '../report/records';
import { findMeeting, lossOfMeeting } from '../rules/scoreboard/pair-law';
import { wakeUp } from '../rules/wake';
import { AabbIndex } from '../store/aabb-index';
import { BodySet, firstGroup, NO_GROUP, nextGroup, storeAndFile, wordsOf } from '../store/body-sets';
import { Buffer } from '../store/buffer';
import { areCollidingPoints, loadLane, setStored, statesBefore, stored, storedVector } from '../store/columns';
import { tally } from '../store/counters';
import { coarseIn, useFrame } from '../store/frame';
import { KeyList } from '../store/key-list';
import { countBounce, dropClearBox, get, getVector, SPARE_LANE, saveState, setVector } from '../store/lane';

@unmanaged
class Ball {
  /** The coarse AABB of its next move. */
  low: v128;
  high: v128;
  loss: v128;
  slot: i32;
  meetingCount: i32;
}

const BALL_BYTES = 64;
/** The rounding of the law may bring two balls together that are this much further apart, at the greatest speed. */
const SLACK_UNITS = 4 * ((2 * MAX_SPEED_UNITS) / PAIR_STEPS);

@unmanaged
class Balls extends Buffer {
  count: i32;
  awakeCount: i32;
}

const balls = changetype<Balls>(memory.data(offsetof<Balls>(), 16));
const ballIndex = changetype<AabbIndex>(memory.data(offsetof<AabbIndex>(), 16));

/** The ids of the balls that one ball meets. Its events follow their order, and not that of the slots. */
const others = changetype<KeyList>(memory.data(offsetof<KeyList>(), 16));

function ballAt(index: i32): Ball {
  return changetype<Ball>(balls.address + index * BALL_BYTES);
}

function lowOfPath(slot: i32): v128 {
  const low = lowOfMove(storedVector(slot, Column.X), storedVector(slot, Column.VelocityX));
  return subtract(low, splat(stored(slot, Column.PointRadius) + SLACK_UNITS));
}

function highOfPath(slot: i32): v128 {
  const high = highOfMove(storedVector(slot, Column.X), storedVector(slot, Column.VelocityX));
  return add(high, splat(stored(slot, Column.PointRadius) + SLACK_UNITS));
}

/** Lists the balls that take part. Returns whether any two may meet in the next tick. */
export function gatherPoints(): bool {
  const words = wordsOf(BodySet.Scheduled);
  balls.count = 0;
  balls.awakeCount = 0;
  for (let first = firstGroup(BodySet.Scheduled); first !== NO_GROUP; first = nextGroup(words, first)) {
    const present = both(areCollidingPoints(first), statesBefore(first, State.Buried));
    for (let lanes = i32x4.bitmask(present); lanes !== 0; lanes &= lanes - 1) {
      const slot = first + ctz(lanes);
      balls.reserve((balls.count + 1) * BALL_BYTES, balls.count * BALL_BYTES);
      const ball = ballAt(balls.count++);
      ball.low = coarseIn(lowOfPath(slot), zero());
      ball.high = coarseIn(highOfPath(slot), zero());
      ball.loss = zero();
      ball.slot = slot;
      ball.meetingCount = 0;
      balls.awakeCount += i32(stored(slot, Column.State) === State.Moving);
    }
  }
  return balls.count > 1 && balls.awakeCount > 0;
}

function meet(slot: i32, other: i32): bool {
  if (
    !(stored(slot, Column.Layers) & stored(other, Column.Mask)) ||
    !(stored(other, Column.Layers) & stored(slot, Column.Mask))
  )
    return false;
  return findMeeting(
    subtract(storedVector(other, Column.X), storedVector(slot, Column.X)),
    subtract(storedVector(slot, Column.VelocityX), storedVector(other, Column.VelocityX)),
    stored(slot, Column.PointRadius) + stored(other, Column.PointRadius),
  );
}

/** A ball does not approach itself, so it needs no exception. */
@unmanaged
class MeetingCounter {
  ball: Ball;

  visit(index: i32): void {
    const other = ballAt(index);
    if (!meet(this.ball.slot, other.slot)) return;
    this.ball.meetingCount++;
    // A sleeper does not look for itself.
    if (stored(other.slot, Column.State) !== State.Moving) other.meetingCount++;
  }
}

@unmanaged
class Answerer {
  ball: Ball;

  visit(index: i32): void {
    const ball = this.ball;
    const other = ballAt(index);
    if (!meet(ball.slot, other.slot)) return;
    const restitution = max(stored(ball.slot, Column.Restitution), stored(other.slot, Column.Restitution));
    ball.loss = add(ball.loss, lossOfMeeting(restitution, max(ball.meetingCount, other.meetingCount)));
    if (wants(SPARE_LANE, Report.Events)) others.push(stored(other.slot, Column.Id));
  }
}

const meetingCounter = changetype<MeetingCounter>(memory.data(offsetof<MeetingCounter>(), 16));
const answerer = changetype<Answerer>(memory.data(offsetof<Answerer>(), 16));

/** Adds up what a ball loses in all its meetings, and records them. */
function answer(ball: Ball, tick: i32): void {
  answerer.ball = ball;
  others.count = 0;
  loadLane(SPARE_LANE, ball.slot);
  ballIndex.visitNear(answerer, lowOfPath(ball.slot), highOfPath(ball.slot));
  others.sort();
  beginRecords(tick);
  for (let index = 0; index < others.count; index++)
    recordWithOther(SPARE_LANE, RecordType.Pair, i32(others.at(index)));
}

function applyLoss(ball: Ball, tick: i32): void {
  const lane = SPARE_LANE;
  loadLane(lane, ball.slot);
  saveState(lane);
  wakeUp(lane, tick - 1);
  // A ball that has landed has no gravity to bring it down again.
  const loss = get(lane, Column.Attached) & Attachment.Landed ? withAxis(ball.loss, Y, 0) : ball.loss;
  const velocity = subtract(getVector(lane, Column.VelocityX), loss);
  setVector(lane, Column.VelocityX, clamped(velocity, splat(-MAX_SPEED_UNITS), splat(MAX_SPEED_UNITS)));
  countBounce(lane);
  tally(Counter.FullRuleContacts);
  if (wants(lane, Report.Flights)) recordFlightBreak(lane, tick, tick - 1);
  if (isFollowed(lane)) noteTick(lane, tick, true);
  dropClearBox(lane);
  setStored(ball.slot, Column.ChangedTick, tick);
  storeAndFile(lane);
}

/** Call this after `gatherPoints`, and before `tick` is run. */
export function collidePoints(tick: i32): void {
  // The scoreboard rule keeps to the origin's frame.
  useFrame(0);
  ballIndex.build(balls.address, BALL_BYTES, balls.count);
  for (let index = 0; index < balls.count; index++) {
    const slot = ballAt(index).slot;
    meetingCounter.ball = ballAt(index);
    if (stored(slot, Column.State) === State.Moving)
      ballIndex.visitNear(meetingCounter, lowOfPath(slot), highOfPath(slot));
  }
  for (let index = 0; index < balls.count; index++) if (ballAt(index).meetingCount > 0) answer(ballAt(index), tick);
  for (let index = 0; index < balls.count; index++) if (ballAt(index).meetingCount > 0) applyLoss(ballAt(index), tick);
}
