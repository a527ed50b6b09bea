// What sensors do to an entity as it moves. An entity is in a sensor for as long as their AABBs touch. So entering and
// leaving follow from positions alone, and there is no list of who is inside to keep or to save.

import { Column } from '../../abi/columns.generated';
import { Counter } from '../../abi/counters';
import { Attachment, Note, Report, State } from '../../abi/entity';
import { RecordType } from '../../abi/record';
import { OnEnter } from '../../abi/sensor';
import { highOfMove, lowOfMove, touches } from '../../math/aabb';
import { lateness } from '../../math/integer';
import { add, greatest, least, partOf, subtract, zero } from '../../math/vector';
import { wants } from '../../report/records';
import { bodyHighAt, bodyLowAt, setStored } from '../../store/columns';
import { tally } from '../../store/counters';
import { addNotes, get, getVector, highCornerOffset, lowCornerOffset, Scratch, set, setVector } from '../../store/lane';
import {
  FULL_PROGRESS,
  hasSensors,
  isSweeping,
  notices,
  onEnterOf,
  sensorIndex,
  sensorState,
  touchesSensor,
} from '../../terrain/sensors';
import { stop } from '../flight';
import { addCrossing, reportCrossings } from './crossings';
import { findPassage, passage } from './passage';

/** A sensor that sweeps stops an entity this far inside, so that the entity is in it however the time is rounded. */
const SWEEP_INSET_UNITS = 3;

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
  /** The shares of the tick between which the move is made. */
  fromProgress: i32;
  toProgress: i32;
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
    if (!notices(this.slot, row)) return;
    if (this.question === Question.Holder) {
      if (onEnterOf(row) === OnEnter.Stick && touchesSensor(this.low, this.high, row)) this.isFound = true;
    } else if (this.question === Question.Crosses && isSweeping(row)) {
      // Only the full rule knows when each part of a path is flown.
      if (this.mayMeet(row)) this.isFound = true;
    } else {
      passage.placeSensor(row, this.fromProgress, this.toProgress);
      this.answerFor(row);
    }
  }

  private mayMeet(row: i32): bool {
    passage.placeSensor(row, 0, FULL_PROGRESS);
    const low = least(passage.startLow, passage.endLow);
    return touches(
      lowOfMove(this.low, this.move),
      highOfMove(this.high, this.move),
      low,
      greatest(passage.startHigh, passage.endHigh),
    );
  }

  private answerFor(row: i32): void {
    const startsIn = touches(this.low, this.high, passage.startLow, passage.startHigh);
    const endsIn = touches(add(this.low, this.move), add(this.high, this.move), passage.endLow, passage.endHigh);
    const inset = this.question === Question.Catch && isSweeping(row) ? SWEEP_INSET_UNITS : 0;
    if ((startsIn && endsIn) || !findPassage(this.low, this.high, this.move, inset)) return;
    if (this.question === Question.Crosses) this.isFound = true;
    else if (this.question === Question.Crossings) this.listCrossings(row, !startsIn, !endsIn);
    else if (!startsIn && onEnterOf(row) !== OnEnter.Report) this.keepEarlierCatch();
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
function askAbout(question: Question, lane: usize, start: v128, move: v128, toProgress: i32 = FULL_PROGRESS): bool {
  if (!hasSensors() || wants(lane, Report.IsTrial)) return false;
  const low = add(start, lowCornerOffset(lane));
  const high = add(start, highCornerOffset(lane));
  if (!sensorIndex.reaches(lowOfMove(low, move), highOfMove(high, move))) return false;
  sensorQuery.fromProgress = get(lane, Scratch.Progress);
  sensorQuery.toProgress = toProgress;
  return sensorQuery.ask(question, get(lane, Scratch.Slot), low, high, move) || question === Question.Crossings;
}

/** Whether an entity enters or leaves any sensor on its way. */
export function crossesSensor(lane: usize, start: v128, move: v128): bool {
  return askAbout(Question.Crosses, lane, start, move);
}

/** The same for an entity in the present frame. */
export function slotCrossesSensor(slot: i32, start: v128, move: v128): bool {
  return sensorQuery.ask(Question.Crosses, slot, bodyLowAt(slot, start), bodyHighAt(slot, start), move);
}

/** Whether `move` enters a sensor that stops entities. That place, rounded toward the start, still touches the sensor. */
export function findCatch(lane: usize, start: v128, move: v128, toProgress: i32 = FULL_PROGRESS): bool {
  return askAbout(Question.Catch, lane, start, move, toProgress);
}

export function isInStickySensor(lane: usize): bool {
  return askAbout(Question.Holder, lane, getVector(lane, Column.X), zero());
}

/** How much of the tick has passed after the share `part / whole` of what is left of it until `end`. */
export function progressAfter(lane: usize, part: i64, whole: i64, end: i32 = FULL_PROGRESS): i32 {
  if (!sensorState.areSweeping) return FULL_PROGRESS;
  return get(lane, Scratch.Progress) + i32(((end - get(lane, Scratch.Progress)) * part) / whole);
}

/** Reports the crossings of the `move` that the entity has just made. Returns what the sensors ask for. */
export function reportMove(lane: usize, move: v128, toProgress: i32 = FULL_PROGRESS): OnEnter {
  const start = subtract(getVector(lane, Column.X), move);
  const isNear = askAbout(Question.Crossings, lane, start, move, toProgress);
  set(lane, Scratch.Progress, toProgress);
  if (!isNear) return OnEnter.Report;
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
export function senseMove(lane: usize, move: v128, toProgress: i32): bool {
  return hasSensors() && obey(lane, reportMove(lane, move, toProgress));
}

/** Moves the entity in a straight line from `start` to where it is now, unless a sensor stops it on the way. */
export function senseLine(lane: usize, start: v128, toProgress: i32 = FULL_PROGRESS): bool {
  if (!hasSensors()) return false;
  const whole = subtract(getVector(lane, Column.X), start);
  if (!findCatch(lane, start, whole, toProgress)) return senseMove(lane, whole, toProgress);
  const move = partOf(whole, sensorQuery.catchDistance, sensorQuery.catchTravel);
  setVector(lane, Column.X, add(start, move));
  return senseMove(lane, move, progressAfter(lane, sensorQuery.catchDistance, sensorQuery.catchTravel, toProgress));
}

/** Sensors that sweep go on to the end of `tick`, even if the entity has stopped sooner. */
export function senseRestOfTick(lane: usize, tick: i32): void {
  setStored(get(lane, Scratch.Slot), Column.SweptTick, tick);
  while (get(lane, Scratch.Progress) < FULL_PROGRESS && get(lane, Column.State) < State.Lost)
    senseLine(lane, getVector(lane, Column.X));
}
