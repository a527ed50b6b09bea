// What sensors do to an entity as it moves. An entity is in a sensor for as long as their boxes touch, so
// entering and leaving follow from positions alone, and there is no list of who is inside to keep or save.
import { get, getVector, highCornerOffset, lowCornerOffset, Scratch, set } from '../base/lane';
import { add, highOfMove, lowOfMove, subtract, touches, zero } from '../base/vector';
import { Attachment, Column, State } from '../contract/entity';
import { RecordType } from '../contract/record';
import { OnEnter } from '../contract/sensor';
import { ignores, onEnterOf, sensorCount, sensorIndex } from '../terrain/sensors';
import { addCrossing, reportCrossings } from './crossings';
import { lateness } from './first-contact';
import { stop } from './flight';
import { entryDistance, entryTravel, exitDistance, exitTravel, findPassage, touchesSensor } from './passage';

/** The slot of a lane that stands for no entity, and which sensors do not see. */
export const NO_SLOT = -1;

// The move that the visitors below look at.
let moverSlot = 0;
let moverLow: v128 = i32x4(0, 0, 0, 0);
let moverHigh: v128 = i32x4(0, 0, 0, 0);
let moverTravel: v128 = i32x4(0, 0, 0, 0);

/** The share of the move at which `findCatch` found that a sensor stops the entity. */
export let catchDistance = 0;
export let catchTravel = 0;

let isFound = false;
/** The strongest answer of the sensors that the entity has entered. */
let answer: OnEnter = 0;

export function hasSensors(lane: usize): bool {
  return sensorCount > 0 && get(lane, Scratch.Slot) !== NO_SLOT;
}

/** Spares most moves the calls below. */
export function mayMeetSensors(lane: usize, start: v128, move: v128): bool {
  if (!hasSensors(lane)) return false;
  const low = lowOfMove(add(start, lowCornerOffset(lane)), move);
  return touches(low, highOfMove(add(start, highCornerOffset(lane)), move), sensorIndex().low, sensorIndex().high);
}

function visitPath<Visitor>(slot: i32, low: v128, high: v128, move: v128): bool {
  moverSlot = slot;
  moverLow = low;
  moverHigh = high;
  moverTravel = move;
  isFound = false;
  sensorIndex().visitNear<Visitor>(lowOfMove(low, move), highOfMove(high, move));
  return isFound;
}

function visitLanePath<Visitor>(lane: usize, start: v128, move: v128): bool {
  const low = add(start, lowCornerOffset(lane));
  return visitPath<Visitor>(get(lane, Scratch.Slot), low, add(start, highCornerOffset(lane)), move);
}

function startsIn(row: i32): bool {
  return touchesSensor(moverLow, moverHigh, row);
}

function endsIn(row: i32): bool {
  return touchesSensor(add(moverLow, moverTravel), add(moverHigh, moverTravel), row);
}

function crosses(row: i32): bool {
  return (
    !(startsIn(row) && endsIn(row)) && findPassage(moverLow, moverHigh, moverTravel, row) && !ignores(moverSlot, row)
  );
}

@unmanaged
class CrossingFinder {
  visit(row: i32): void {
    if (crosses(row)) isFound = true;
  }
}

/** Whether a body enters or leaves any sensor on its way. */
export function crossesSensor(slot: i32, low: v128, high: v128, move: v128): bool {
  return visitPath<CrossingFinder>(slot, low, high, move);
}

export function laneCrossesSensor(lane: usize, start: v128, move: v128): bool {
  return (
    mayMeetSensors(lane, start, move) &&
    crossesSensor(get(lane, Scratch.Slot), add(start, lowCornerOffset(lane)), add(start, highCornerOffset(lane)), move)
  );
}

@unmanaged
class CatchFinder {
  visit(row: i32): void {
    if (onEnterOf(row) === OnEnter.Report || startsIn(row) || !crosses(row)) return;
    if (isFound && lateness(entryDistance, entryTravel, catchDistance, catchTravel) >= 0) return;
    isFound = true;
    catchDistance = entryDistance;
    catchTravel = entryTravel;
  }
}

/** Whether `move` enters a sensor that stops entities. Rounded toward the start, the place where it does still touches. */
export function findCatch(lane: usize, start: v128, move: v128): bool {
  return visitLanePath<CatchFinder>(lane, start, move);
}

@unmanaged
class CrossingLister {
  visit(row: i32): void {
    if (!crosses(row)) return;
    const enters = !startsIn(row);
    const leaves = !endsIn(row);
    // The true line missed this one, or `findCatch` would have ended it there. Only its rounding grazes.
    if (enters && leaves && onEnterOf(row) !== OnEnter.Report) return;
    if (enters) addCrossing(RecordType.Enter, row, entryDistance, entryTravel);
    if (enters) answer = max(answer, onEnterOf(row));
    if (leaves) addCrossing(RecordType.Leave, row, exitDistance, exitTravel);
  }
}

/** Reports the crossings of the `move` that the entity has just made. Returns what they ask for. */
export function reportMove(lane: usize, move: v128): OnEnter {
  const start = subtract(getVector(lane, Column.X), move);
  answer = OnEnter.Report;
  visitLanePath<CrossingLister>(lane, start, move);
  reportCrossings(lane, start, move);
  return answer;
}

/** True if that stops the entity. */
export function obey(lane: usize, onEnter: OnEnter): bool {
  if (onEnter === OnEnter.Report) return false;
  set(lane, Column.State, onEnter === OnEnter.Remove ? State.Removed : State.Resting);
  if (onEnter === OnEnter.Stick) {
    stop(lane);
    set(lane, Column.Attached, get(lane, Column.Attached) | Attachment.Caught);
  }
  return true;
}

/** After a `move`. True if a sensor has stopped the entity at its end. */
export function senseMove(lane: usize, move: v128): bool {
  return obey(lane, reportMove(lane, move));
}

@unmanaged
class HolderFinder {
  visit(row: i32): void {
    if (onEnterOf(row) === OnEnter.Stick && startsIn(row) && !ignores(moverSlot, row)) isFound = true;
  }
}

export function isInStickySensor(lane: usize): bool {
  return sensorCount > 0 && visitLanePath<HolderFinder>(lane, getVector(lane, Column.X), zero());
}
