// Between two steps, the host makes and moves both entities and sensors. They teleport, and pass through nothing. All
// that counts is who touched whom at the last step, and who does now. The events belong to the start of the next tick.

import { Column } from '../abi/columns.generated';
import { Attachment, LANES_PER_VECTOR, Sensed, State } from '../abi/entity';
import { RecordType } from '../abi/record';
import { OnEnter, SensorWord } from '../abi/sensor';
import { LEAST_TRIMMED_REACH_UNITS } from '../fastpath/clear-box';
import { markNearSensors } from '../fastpath/near-sensors';
import { touches } from '../math/aabb';
import { both, choose, equal, less, splat, subtract, unless, zero } from '../math/vector';
import { withdraw } from '../pairs/broad-phase/sleepers';
import { noteEntering } from '../report/milestones';
import { beginRecords, recordCrossing, recordLog } from '../report/records';
import { obey } from '../rules/sensors/triggers';
import { reportTick } from '../rules/tick';
import {
  BodySet,
  fileIn,
  fileSlot,
  firstGroup,
  membersAt,
  NO_GROUP,
  nextGroup,
  storeAndFile,
  wordsOf,
} from '../store/body-sets';
import {
  areDelayed,
  bodyHighAt,
  bodyLowAt,
  loadLane,
  setStored,
  setStoredFour,
  statesBefore,
  stored,
  storedFour,
  storedVector,
  useFrameAt,
} from '../store/columns';
import { useFrame } from '../store/frame';
import { hasFloorBox, lacksClearBox, positionsNear, StoredGroup, storedGroupAt } from '../store/groups';
import { ALL_LANES, dropClearBox, get, getVector, SPARE_LANE, saveState } from '../store/lane';
import {
  beginSweeps,
  cornerOfSensor,
  hasSensors,
  isIgnoredBy,
  isInMask,
  notices,
  onEnterOf,
  sensorIndex,
  touchesSensor,
} from '../terrain/sensors';
import { formerBodyOf, swapBody, useFormerBodies } from './former-bodies';
import { reexamineSlot, reportBurial } from './spawn';

/** Finds the sensors that one entity has left, or those that it has entered. */
@unmanaged
class Teleport {
  formerLow: v128;
  formerHigh: v128;
  low: v128;
  high: v128;
  formerAnchor: i32;
  formerBody: usize;
  slot: i32;
  isNew: bool;
  /** Its time of ignoring a sensor is over, and only that sensor is asked. */
  endsIgnoring: bool;
  sought: RecordType;
  /** Whether the entity has had an event, and so is in the spare lane. */
  hasCrossed: bool;
  answer: OnEnter;

  visit(row: i32): void {
    const isNoticed = this.endsIgnoring
      ? isIgnoredBy(this.slot, row) && isInMask(this.slot, row)
      : notices(this.slot, row);
    const wasNoticed = this.formerBody === 0 ? isNoticed : this.noticedFormerBody(row);
    if (!isNoticed && !wasNoticed) return;
    useFrame(this.formerAnchor);
    const sensorLow = cornerOfSensor(row, SensorWord.FormerLow);
    const wasIn =
      wasNoticed &&
      !this.isNew &&
      touches(this.formerLow, this.formerHigh, sensorLow, cornerOfSensor(row, SensorWord.FormerHigh));
    useFrameAt(this.slot);
    const isIn = isNoticed && touchesSensor(this.low, this.high, row);
    if (wasIn === isIn || isIn !== (this.sought === RecordType.Enter)) return;
    if (!this.hasCrossed) loadLane(SPARE_LANE, this.slot);
    this.hasCrossed = true;
    recordCrossing(SPARE_LANE, this.sought, getVector(SPARE_LANE, Column.X), row);
    if (!isIn) return;
    noteEntering(SPARE_LANE, recordLog.tick, row);
    this.answer = max(this.answer, onEnterOf(row));
  }

  private noticedFormerBody(row: i32): bool {
    swapBody(this.slot, this.formerBody);
    const wasNoticed = notices(this.slot, row);
    swapBody(this.slot, this.formerBody);
    return wasNoticed;
  }
}

const teleport = changetype<Teleport>(memory.data(offsetof<Teleport>(), 16));

function obeySensors(slot: i32, tick: i32): void {
  const lane = SPARE_LANE;
  const state = get(lane, Column.State);
  saveState(lane);
  if ((state === State.Moving || state === State.Resting) && obey(lane, teleport.answer)) {
    if (get(lane, Column.State) !== state) {
      reportTick(lane, 0);
      setStored(slot, Column.ChangedTick, tick + 1);
    }
    withdraw(slot);
    dropClearBox(lane);
    storeAndFile(lane);
  } else if (get(lane, Column.Attached) & Attachment.Caught) {
    reexamineSlot(slot, tick);
  }
}

function senseTeleport(slot: i32, tick: i32, endsIgnoring: bool = false): void {
  const position = storedVector(slot, Column.X);
  const sensedX = stored(slot, Column.SensedX);
  teleport.endsIgnoring = endsIgnoring;
  teleport.isNew = sensedX === Sensed.Never || endsIgnoring;
  const hasMoved = !teleport.isNew && sensedX !== Sensed.InPlace;
  const former = hasMoved ? storedVector(slot, Column.SensedX) : position;
  teleport.slot = slot;
  teleport.formerAnchor = stored(slot, hasMoved ? Column.SensedAnchor : Column.Anchor);
  teleport.formerBody = formerBodyOf(slot);
  swapBody(slot, teleport.formerBody);
  teleport.formerLow = bodyLowAt(slot, former);
  teleport.formerHigh = bodyHighAt(slot, former);
  swapBody(slot, teleport.formerBody);
  teleport.low = bodyLowAt(slot, position);
  teleport.high = bodyHighAt(slot, position);
  teleport.hasCrossed = false;
  teleport.answer = OnEnter.Report;
  beginRecords(tick + 1);
  teleport.sought = RecordType.Leave;
  useFrame(teleport.formerAnchor);
  sensorIndex.visitNear(teleport, teleport.formerLow, teleport.formerHigh);
  teleport.sought = RecordType.Enter;
  useFrameAt(slot);
  sensorIndex.visitNear(teleport, teleport.low, teleport.high);
  if (teleport.hasCrossed) obeySensors(slot, tick);
}

/** From now on the sensor that the entity has ignored notices it. If the entity is in that sensor, it enters now. */
export function endIgnoring(slot: i32, tick: i32): void {
  if (hasSensors()) senseTeleport(slot, tick, true);
  setStored(slot, Column.IgnoredLow, 0);
  setStored(slot, Column.IgnoredHigh, 0);
  setStored(slot, Column.IgnoringAges, 0);
  fileSlot(slot);
}

function senseLanes(firstSlot: i32, lanes: i32, tick: i32): void {
  for (
    lanes &= i32x4.bitmask(unless(statesBefore(firstSlot, State.Lost), areDelayed(firstSlot)));
    lanes !== 0;
    lanes &= lanes - 1
  )
    senseTeleport(firstSlot + ctz(lanes), tick);
}

/** A vast clear box that a sensor has come into is dropped, as the next one may be trimmed to keep away from it. */
function noteNewNeighbours(group: StoredGroup, unmarked: v128): void {
  markNearSensors(group, i32x4.bitmask(unmarked));
  const width = subtract(group.get(Column.ClearHighX), group.get(Column.ClearLowX));
  const isVast = less(splat(2 * LEAST_TRIMMED_REACH_UNITS), width);
  const drops = both(both(unmarked, isVast), group.get(Column.NearSensors));
  group.set(Column.ClearHighY, choose(drops, zero(), group.get(Column.ClearHighY)));
  group.set(Column.ClearLowY, choose(drops, splat(1), group.get(Column.ClearLowY)));
}

/** A sensor may have come near any entity. Those that have teleported themselves are left for later. */
function senseMovedSensors(slotsEnd: i32, tick: i32): void {
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    const group = storedGroupAt(firstSlot);
    // These have a box that is not yet marked as near a sensor.
    const unmarked = unless(
      equal(group.get(Column.NearSensors), zero()),
      unless(lacksClearBox(group), hasFloorBox(group)),
    );
    if (v128.any_true(unmarked)) noteNewNeighbours(group, unmarked);
    const near = positionsNear(sensorIndex, group, ALL_LANES);
    if (near !== 0) senseLanes(firstSlot, near & ~membersAt(wordsOf(BodySet.Teleported), firstSlot), tick);
  }
}

export function senseTeleports(slotsEnd: i32, tick: i32, haveSensorsMoved: bool): void {
  if (haveSensorsMoved) beginSweeps();
  if (haveSensorsMoved && hasSensors()) senseMovedSensors(slotsEnd, tick);
  const bodySet = BodySet.Teleported;
  for (let first = firstGroup(bodySet); first !== NO_GROUP; first = nextGroup(wordsOf(bodySet), first)) {
    if (hasSensors()) senseLanes(first, membersAt(wordsOf(bodySet), first), tick);
    const buried = i32x4.bitmask(equal(storedFour(first, Column.State), splat(State.Buried)));
    for (let lanes = buried & membersAt(wordsOf(bodySet), first); lanes !== 0; lanes &= lanes - 1)
      reportBurial(first + ctz(lanes), tick);
    setStoredFour(first, Column.SensedX, splat(Sensed.InPlace));
    setStoredFour(first, Column.SensedY, zero());
    setStoredFour(first, Column.SensedZ, zero());
    setStoredFour(first, Column.SensedAnchor, zero());
    fileIn(bodySet, first);
  }
  useFormerBodies(0, 0);
}
