// An entity enters a sensor without moving when its delay ends, or its time of ignoring that sensor.

/** `tick` is the next that the entity will run. With `endsIgnoring`, only the sensor that it has ignored is asked. */
fn senseTeleport(endsIgnoring: bool) {
  var answer = OnEnter_Report;
  for (var row = 0; row < setting(Setting_SensorCount); row++) {
    if (touchesSensor(bodyLow(), bodyHigh(), row) && isInMask(row) && isIgnoredBy(row) == endsIgnoring) {
      noteEntering(row);
      answer = max(answer, onEnterOf(row));
    }
  }
  let stateBefore = state;
  if (state != State_Buried && obey(answer) && state != stateBefore) {
    noteTick(false);
  }
}

/** Returns NEVER_TICK if no time of ignoring is running. */
fn findLastIgnoredTick() -> i32 {
  let birthTick = stored(Column_BirthTick);
  let ages = stored(Column_IgnoringAges);
  return select(birthTick + min(ages - 1, NEVER_TICK - birthTick), NEVER_TICK, ages == 0);
}

fn endIgnoring() {
  senseTeleport(true);
  setStored(Column_IgnoredLow, 0);
  setStored(Column_IgnoredHigh, 0);
  setStored(Column_IgnoringAges, 0);
}
