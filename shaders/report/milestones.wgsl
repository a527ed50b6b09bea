// Milestones are what a sweep reports of each flight. The kernel begins and finishes their table, and this updates it.
var<private> milestones: array<i32, MilestoneWord_Count>;

fn isFollowed() -> bool {
  return setting(Setting_Milestones) != 0;
}

fn placeOfMilestone(word: i32) -> i32 {
  return setting(Setting_Milestones) + slot * MilestoneWord_Count + word;
}

fn beginFollowing() {
  for (var word = 0; word < MilestoneWord_Count && isFollowed(); word++) {
    milestones[word] = store[placeOfMilestone(word)];
  }
}

fn endFollowing() {
  for (var word = 0; word < MilestoneWord_Count && isFollowed(); word++) {
    store[placeOfMilestone(word)] = milestones[word];
  }
}

fn squaredMiss() -> Wide {
  let lows = max(bodyLow(), cornerOfSensor(setting(Setting_TargetRow), SensorWord_Low));
  let highs = min(bodyHigh(), cornerOfSensor(setting(Setting_TargetRow), SensorWord_High));
  let gaps = Vector(min(vec3<u32>(lows - min(lows, highs)), vec3(0x7fffffffu)));
  return squareOf(gaps);
}

fn notePlace() {
  milestones[MilestoneWord_Apex] = max(milestones[MilestoneWord_Apex], position.y);
  if (setting(Setting_SeeksLeastMiss) == 0) {
    return;
  }
  let squared = squaredMiss();
  if (isBelow(squared, Wide(u32(milestones[MilestoneWord_LeastSquare]), u32(milestones[MilestoneWord_LeastSquare + 1])))) {
    milestones[MilestoneWord_LeastSquare] = i32(squared.x);
    milestones[MilestoneWord_LeastSquare + 1] = i32(squared.y);
  }
}

fn noteTick(hasMet: bool) {
  if (hasMet && state != State_Lost && milestones[MilestoneWord_FirstContactTick] == 0) {
    milestones[MilestoneWord_FirstContactTick] = tick;
  }
  if (bounces != milestones[MilestoneWord_Bounces]) {
    milestones[MilestoneWord_LastBounceTick] = tick;
  }
  milestones[MilestoneWord_Bounces] = bounces;
  milestones[MilestoneWord_RestTick] = select(0, tick, state == State_Resting);
  if (state >= State_Lost) {
    milestones[MilestoneWord_EndTick] = tick;
  }
  if (state == State_Moving || state == State_Lost) {
    writeStop(Vector(), 0);
  }
}

fn writeMilestones(wordX: i32, value: Vector) {
  milestones[wordX] = value.x;
  milestones[wordX + 1] = value.y;
  milestones[wordX + 2] = value.z;
}

fn awaitsFirstContact() -> bool {
  return isFollowed() && milestones[MilestoneWord_ContactBlock] == 0;
}

fn noteContact(place: Vector, block: i32) {
  if (awaitsFirstContact()) {
    writeMilestones(MilestoneWord_ContactX, place);
    milestones[MilestoneWord_ContactAnchor] = presentAnchor();
    milestones[MilestoneWord_ContactBlock] = block + 1;
  }
}

fn writeStop(arriving: Vector, stoppingSensor: i32) {
  writeMilestones(MilestoneWord_ArrivingX, arriving);
  milestones[MilestoneWord_StoppingSensor] = stoppingSensor;
}

fn prevails(row: i32, other: i32) -> bool {
  if (other < 0) {
    return onEnterOf(row) != OnEnter_Report;
  }
  return select(onEnterOf(row) > onEnterOf(other), (row < other), onEnterOf(row) == onEnterOf(other));
}

fn noteEntering(row: i32) {
  if (row == setting(Setting_TargetRow) && milestones[MilestoneWord_EnterTick] == 0) {
    milestones[MilestoneWord_EnterTick] = tick;
  }
  if (prevails(row, milestones[MilestoneWord_StoppingSensor] - 1)) {
    writeStop(velocity, row + 1);
  }
}
