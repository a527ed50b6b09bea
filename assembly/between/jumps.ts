// Between two steps the host makes and moves both entities and sensors. They jump, and pass through nothing: only
// who touched whom at the last step, and who does now, counts. The events belong to the start of the next tick.
import { get, getVector } from '../base/lane';
import { TILE } from '../base/memory';
import { beginRecords, recordCrossing, recordTick } from '../base/records';
import {
  bodyHighAt,
  bodyLowAt,
  loadLane,
  setStored,
  setStoredFour,
  statesBefore,
  stored,
  storedFour,
  storedVector,
  storeLane,
} from '../base/store';
import { splat, touches, zero } from '../base/vector';
import { Attachment, Column, LANES_PER_VECTOR, Sensed, State } from '../contract/entity';
import { RecordType } from '../contract/record';
import { OnEnter, SensorWord } from '../contract/sensor';
import { takesPart } from '../pairs/colliders';
import { withdraw } from '../pairs/sleepers';
import { noteEntering } from '../rules/milestones';
import { touchesSensor } from '../rules/passage';
import { obey } from '../rules/sensing';
import { reportTick, saveMotion } from '../rules/tick';
import { slotsNearSensors } from '../schedule/near-sensors';
import { cornerOfSensor, ignores, onEnterOf, sensorCount, sensorIndex } from '../terrain/sensors';
import { reexamineSlot } from './arrivals';

// The entity that the visitors below look at.
let jumper = 0;
let isNew = false;
let formerLow: v128 = i32x4(0, 0, 0, 0);
let formerHigh: v128 = i32x4(0, 0, 0, 0);
let presentLow: v128 = i32x4(0, 0, 0, 0);
let presentHigh: v128 = i32x4(0, 0, 0, 0);

/** Whether it has had an event, and so is in the tile's first lane. */
let hasCrossed = false;
let answer: OnEnter = 0;

function wasIn(row: i32): bool {
  const low = cornerOfSensor(row, SensorWord.FormerLow);
  return !isNew && touches(formerLow, formerHigh, low, cornerOfSensor(row, SensorWord.FormerHigh));
}

function cross(type: RecordType, row: i32): void {
  if (ignores(jumper, row)) return;
  if (!hasCrossed) loadLane(TILE, jumper);
  hasCrossed = true;
  recordCrossing(TILE, type, getVector(TILE, Column.X), row);
  if (type !== RecordType.Enter) return;
  noteEntering(TILE, recordTick, row);
  answer = max(answer, onEnterOf(row));
}

@unmanaged
class Leaving {
  visit(row: i32): void {
    if (wasIn(row) && !touchesSensor(presentLow, presentHigh, row)) cross(RecordType.Leave, row);
  }
}

@unmanaged
class Entering {
  visit(row: i32): void {
    if (touchesSensor(presentLow, presentHigh, row) && !wasIn(row)) cross(RecordType.Enter, row);
  }
}

function answerSensors(slot: i32, tick: i32): void {
  const state = get(TILE, Column.State);
  saveMotion(TILE);
  if (takesPart(state) && obey(TILE, answer)) {
    if (get(TILE, Column.State) !== state) reportTick(TILE, 0);
    withdraw(slot);
    storeLane(TILE);
    if (get(TILE, Column.State) !== state) setStored(slot, Column.ChangedTick, tick + 1);
  } else if (get(TILE, Column.Attached) & Attachment.Caught) {
    reexamineSlot(slot, tick);
  }
}

function senseJump(slot: i32, tick: i32): void {
  const position = storedVector(slot, Column.X);
  const sensedX = stored(slot, Column.SensedX);
  isNew = sensedX === Sensed.Never;
  const former = isNew || sensedX === Sensed.InPlace ? position : storedVector(slot, Column.SensedX);
  jumper = slot;
  formerLow = bodyLowAt(slot, former);
  formerHigh = bodyHighAt(slot, former);
  presentLow = bodyLowAt(slot, position);
  presentHigh = bodyHighAt(slot, position);
  hasCrossed = false;
  answer = OnEnter.Report;
  beginRecords(tick + 1);
  sensorIndex().visitNear<Leaving>(formerLow, formerHigh);
  sensorIndex().visitNear<Entering>(presentLow, presentHigh);
  if (hasCrossed) answerSensors(slot, tick);
}

export function senseJumps(slotsEnd: i32, tick: i32, haveSensorsJumped: bool): void {
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    const jumped = i32x4.bitmask(i32x4.ne(storedFour(firstSlot, Column.SensedX), splat(Sensed.InPlace)));
    if (sensorCount > 0) {
      const near = haveSensorsJumped ? slotsNearSensors(firstSlot, zero(), zero(), zero()) : 0;
      const living = i32x4.bitmask(statesBefore(firstSlot, State.Lost));
      for (let lanes = (jumped | near) & living; lanes !== 0; lanes &= lanes - 1)
        senseJump(firstSlot + ctz(lanes), tick);
    }
    if (jumped === 0) continue;
    setStoredFour(firstSlot, Column.SensedX, splat(Sensed.InPlace));
    setStoredFour(firstSlot, Column.SensedY, zero());
    setStoredFour(firstSlot, Column.SensedZ, zero());
  }
}
