// What sensors do to an entity as it moves. Leaving one is only an event, so it is not looked for.
// No sensor sweeps in a batch run.
var<private> catchDistance: i32;
var<private> catchTravel: i32;

fn hasSensors() -> bool {
  return setting(Setting_SensorCount) > 0;
}

fn enters(start: Vector, path: Vector, row: i32) -> bool {
  let low = start + lowCornerOffset;
  let high = start + highCornerOffset;
  return !touchesSensor(low, high, row) && findPassage(low, high, path, row) && notices(row);
}

fn findCatch(start: Vector, path: Vector) -> bool {
  var isFound = false;
  for (var row = 0; row < setting(Setting_SensorCount); row++) {
    if (onEnterOf(row) == OnEnter_Report || !enters(start, path, row)) {
      continue;
    }
    if (!isFound || lateness(entryDistance, entryTravel, catchDistance, catchTravel) < 0) {
      isFound = true;
      catchDistance = entryDistance;
      catchTravel = entryTravel;
    }
  }
  return isFound;
}

fn reportMove(path: Vector) -> i32 {
  var answer = OnEnter_Report;
  for (var row = 0; row < setting(Setting_SensorCount); row++) {
    // If the move ends outside a sensor that stops entities, then it only grazed that sensor by rounding.
    if (enters(position - path, path, row) && (onEnterOf(row) == OnEnter_Report || touchesSensor(bodyLow(), bodyHigh(), row))) {
      noteEntering(row);
      answer = max(answer, onEnterOf(row));
    }
  }
  return answer;
}

fn obey(onEnter: i32) -> bool {
  if (onEnter == OnEnter_Remove) {
    state = State_Removed;
    notes |= Note_RemovedBySensor;
  } else if (onEnter == OnEnter_Stick) {
    state = State_Resting;
    stop();
    attached |= Attachment_Caught;
  }
  return onEnter != OnEnter_Report;
}

fn senseMove(path: Vector) -> bool {
  return obey(reportMove(path));
}

fn senseLine(start: Vector) -> bool {
  if (!hasSensors()) {
    return false;
  }
  var path = position - start;
  if (findCatch(start, path)) {
    path = partOf(path, catchDistance, catchTravel);
  }
  position = start + path;
  return senseMove(path);
}
