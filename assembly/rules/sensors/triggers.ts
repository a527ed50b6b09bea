// What sensors do to an entity as it moves. An entity is in a sensor for as long as their AABBs touch. So entering and
// leaving follow from positions alone, and there is no list of who is inside to keep or to save.

import { Column } from '../../abi/columns.generated';
import { Counter } from '../../abi/counters';
import { Attachment, Note, Report, State } from '../../abi/entity';
import { RecordType } from '../../abi/record';
import { OnEnter } from '../../abi/sensor';
import { highOfMove, lowOfMove, touches } from '../../math/aabb';
import { lateness } from '../../math/integer';
import { add, partOf, subtract, zero } from '../../math/vector';
import { wants } from '../../report/records';
import { bodyHighAt, bodyLowAt } from '../../store/columns';
import { tally } from '../../store/counters';
import { addNotes, get, getVector, highCornerOffset, lowCornerOffset, Scratch, set, setVector } from '../../store/lane';
import { hasSensors, ignores, onEnterOf, sensorIndex, touchesSensor } from '../../terrain/sensors';
import { stop } from '../flight';
import { addCrossing, reportCrossings } from './crossings';
import { findPassage, passage } from './passage';

enum Question {
  /** Does the move enter or leave any sensor? */
  Crosses,
  /** When does it first enter a sensor that stops entities? */
  Catch,
  /** Which sensors does it enter and leave, and what do they ask for? */
  Crossings,
  /** Does it start in a sensor that holds entities? */
  Holder,
}

/** A question about one straight move of one entity, which is put to each sensor near that move. */
@unmanaged
export class SensorQuery {
  low: v128;
  high: v128;
  move: v128;
  slot: i32;
  question: Question;
  isFound: bool;
  /** The share of the move at which a sensor stops the entity. */
  catchDistance: i32;
  catchTravel: i32;
  /** The strongest answer of the sensors that the entity has entered. */
  answer: OnEnter;

  ask(question: Question, slot: i32, low: v128, high: v128, move: v128): bool {
    tally(Counter.SensorTests);
    this.question = question;
    this.slot = slot;
    this.low = low;
    this.high = high;
    this.move = move;
    this.isFound = false;
    this.answer = OnEnter.Report;
    sensorIndex.visitNear(this, lowOfMove(low, move), highOfMove(high, move));
    return this.isFound;
  }

  visit(row: i32): void {
    if (ignores(this.slot, row)) return;
    const startsIn = touchesSensor(this.low, this.high, row);
    const endsIn = touchesSensor(add(this.low, this.move), add(this.high, this.move), row);
    if (this.question === Question.Holder) {
      if (startsIn && onEnterOf(row) === OnEnter.Stick) this.isFound = true;
    } else if (!(startsIn && endsIn) && findPassage(this.low, this.high, this.move, row)) {
      if (this.question === Question.Crosses) this.isFound = true;
      else if (this.question === Question.Crossings) this.listCrossings(row, !startsIn, !endsIn);
      else if (!startsIn && onEnterOf(row) !== OnEnter.Report) this.keepEarlierCatch();
    }
  }

  private keepEarlierCatch(): void {
    const late = lateness(passage.entryDistance, passage.entryTravel, this.catchDistance, this.catchTravel);
    if (this.isFound && late >= 0) return;
    this.isFound = true;
    this.catchDistance = passage.entryDistance;
    this.catchTravel = passage.entryTravel;
  }

  private listCrossings(row: i32, enters: bool, leaves: bool): void {
    // The true line missed this sensor, or the move would have ended at it. Only the rounded line grazes it.
    if (enters && leaves && onEnterOf(row) !== OnEnter.Report) return;
    if (enters) addCrossing(RecordType.Enter, row, passage.entryDistance, passage.entryTravel);
    if (enters) this.answer = max(this.answer, onEnterOf(row));
    if (leaves) addCrossing(RecordType.Leave, row, passage.exitDistance, passage.exitTravel);
  }
}

export const sensorQuery = changetype<SensorQuery>(memory.data(offsetof<SensorQuery>(), 16));

/** Most moves are nowhere near a sensor, and get their answer here. */
function askAbout(question: Question, lane: usize, start: v128, move: v128): bool {
  if (!hasSensors() || wants(lane, Report.IsTrial)) return false;
  const low = add(start, lowCornerOffset(lane));
  const high = add(start, highCornerOffset(lane));
  if (!touches(lowOfMove(low, move), highOfMove(high, move), sensorIndex.low, sensorIndex.high)) return false;
  return sensorQuery.ask(question, get(lane, Scratch.Slot), low, high, move) || question === Question.Crossings;
}

/** Whether an entity enters or leaves any sensor on its way. */
export function crossesSensor(lane: usize, start: v128, move: v128): bool {
  return askAbout(Question.Crosses, lane, start, move);
}

export function slotCrossesSensor(slot: i32, start: v128, move: v128): bool {
  return sensorQuery.ask(Question.Crosses, slot, bodyLowAt(slot, start), bodyHighAt(slot, start), move);
}

/** Whether `move` enters a sensor that stops entities. That place, rounded toward the start, still touches the sensor. */
export function findCatch(lane: usize, start: v128, move: v128): bool {
  return askAbout(Question.Catch, lane, start, move);
}

export function isInStickySensor(lane: usize): bool {
  return askAbout(Question.Holder, lane, getVector(lane, Column.X), zero());
}

/** Reports the crossings of the `move` that the entity has just made. Returns what the sensors ask for. */
export function reportMove(lane: usize, move: v128): OnEnter {
  const start = subtract(getVector(lane, Column.X), move);
  if (!askAbout(Question.Crossings, lane, start, move)) return OnEnter.Report;
  reportCrossings(lane, start, move);
  return sensorQuery.answer;
}

/** Returns true if the answer stops the entity. */
export function obey(lane: usize, onEnter: OnEnter): bool {
  if (onEnter === OnEnter.Report) return false;
  set(lane, Column.State, onEnter === OnEnter.Remove ? State.Removed : State.Resting);
  if (onEnter === OnEnter.Remove) addNotes(lane, Note.RemovedBySensor);
  if (onEnter === OnEnter.Stick) {
    stop(lane);
    set(lane, Column.Attached, get(lane, Column.Attached) | Attachment.Caught);
  }
  return true;
}

/** Call this after a `move`. Returns true if a sensor has stopped the entity at its end. */
export function senseMove(lane: usize, move: v128): bool {
  return hasSensors() && obey(lane, reportMove(lane, move));
}

/** Moves the entity in a straight line from `start` to where it is now, unless a sensor stops it on the way. */
export function senseLine(lane: usize, start: v128): bool {
  if (!hasSensors()) return false;
  const whole = subtract(getVector(lane, Column.X), start);
  const move = findCatch(lane, start, whole)
    ? partOf(whole, sensorQuery.catchDistance, sensorQuery.catchTravel)
    : whole;
  setVector(lane, Column.X, add(start, move));
  return senseMove(lane, move);
}
