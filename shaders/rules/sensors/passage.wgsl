// Finds when an AABB that moves in a straight line first touches a sensor.
var<private> entryDistance: i32;
var<private> entryTravel: i32;

fn touchesSensor(low: Vector, high: Vector, row: i32) -> bool {
  return touches(low, high, cornerOfSensor(row, SensorWord_Low), cornerOfSensor(row, SensorWord_High));
}

fn findPassage(low: Vector, high: Vector, path: Vector, row: i32) -> bool {
  if (!touchesSensor(lowOfMove(low, path), highOfMove(high, path), row)) {
    return false;
  }
  // The far side of a vast sensor may be over 31 bits away, so it is first cut to the move.
  let sensorLow = max(cornerOfSensor(row, SensorWord_Low), lowOfMove(high, path));
  let sensorHigh = min(cornerOfSensor(row, SensorWord_High), highOfMove(low, path));
  let entry = max(select(sensorLow - high, low - sensorHigh, path < Vector()), Vector());
  let exit = min(select(sensorHigh - low, high - sensorLow, path < Vector()), abs(path));
  entryDistance = 0;
  entryTravel = 1;
  var exitDistance = 1;
  var exitTravel = 1;
  for (var axes = nonZeroAxes(path); axes != 0; axes &= axes - 1) {
    let axis = countTrailingZeros(axes);
    if (lateness(entry[axis], abs(path[axis]), entryDistance, entryTravel) > 0) {
      entryDistance = entry[axis];
      entryTravel = abs(path[axis]);
    }
    if (lateness(exit[axis], abs(path[axis]), exitDistance, exitTravel) < 0) {
      exitDistance = exit[axis];
      exitTravel = abs(path[axis]);
    }
  }
  return lateness(entryDistance, entryTravel, exitDistance, exitTravel) <= 0;
}
