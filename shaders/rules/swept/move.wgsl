// Stage S of the swept rule.
var<private> restOfMove: Vector;

fn stickOrBreak(axes: i32, path: Vector) {
  if (stored(Column_OnImpact) == OnImpact_Remove) {
    state = State_Removed;
    return;
  }
  stop();
  stick(axes, path);
  state = State_Resting;
}

fn rub(values: Vector, faces: i32) -> Vector {
  let kept = WHOLE - stored(Column_BounceFriction);
  let rubbed = Vector(scale(values.x, kept), scale(values.y, kept), scale(values.z, kept));
  return select(rubbed, values, onesOn(faces) != Vector());
}

fn answerContact(faces: i32, done: Vector, overshoot: Vector) -> Vector {
  var path = overshoot;
  var bounced = false;
  for (var axes = faces; axes != 0; axes &= axes - 1) {
    let axis = countTrailingZeros(axes);
    let arrival = velocity[axis];
    stopAxis(axis);
    if (done[axis] == 0 && touchesFace(axis, -overshoot[axis])) {
      path = withAxis(path, axis, 0);
      continue;
    }
    bounced |= rebound(axis, arrival, overshoot[axis], restitutionMet(axis));
    velocity = withAxis(velocity, axis, reboundVelocity);
    path = withAxis(path, axis, reboundMove);
  }
  if (!bounced) {
    return path;
  }
  countBounce();
  velocity = rub(velocity, faces);
  return rub(path, faces);
}

fn firstFaces(path: Vector) -> i32 {
  let faces = sweep(bodyLow(), bodyHigh(), path);
  if (!findCatch(position, path)) {
    return faces;
  }
  if (faces != 0 && lateness(catchDistance, catchTravel, contactDistance, contactTravel) > 0) {
    return faces;
  }
  cutShort(path, catchDistance, catchTravel);
  return SENSOR_FACE;
}

fn facesTouched(path: Vector) -> i32 {
  let faces = sweep(bodyLow(), bodyHigh(), path);
  return select(0, faces, contactDistance == 0);
}

fn endsOnImpact(facesMet: i32, path: Vector) -> bool {
  var faces = facesMet;
  if (faces == 0) {
    faces = facesTouched(path);
  }
  if (faces != 0) {
    stickOrBreak(faces, path);
  }
  return faces != 0;
}

fn takeLeg(faces: i32, path: Vector) -> i32 {
  var done = path;
  if (faces != 0) {
    done = moveToContact();
  }
  restOfMove = Vector();
  if (!isWithin(position + done, MAX_POSITION_UNITS)) {
    return Outcome_OutOfRange;
  }
  position += done;
  if (senseMove(done)) {
    return 0;
  }
  if (stored(Column_OnImpact) != OnImpact_Bounce) {
    return select(0, Outcome_Touched, endsOnImpact(faces, path));
  }
  if (faces == 0) {
    return 0;
  }
  restOfMove = answerContact(faces, done, path - done);
  return select(Outcome_OutOfRange, Outcome_Touched, isWithin(velocity, MAX_SPEED_UNITS));
}

fn travel() -> i32 {
  var outcome = 0;
  var contacts = 0;
  for (var path = velocity; any(path != Vector()); path = restOfMove) {
    if (contacts == MAX_CONTACTS_PER_TICK) {
      notes |= Note_ContactLimit;
      break;
    }
    contacts++;
    outcome |= takeLeg(firstFaces(path), path);
    if ((outcome & Outcome_OutOfRange) != 0) {
      return Outcome_OutOfRange;
    }
  }
  return outcome;
}

fn arrive(outcome: i32) -> i32 {
  if (outcome == Outcome_OutOfRange || state != State_Moving) {
    return outcome;
  }
  var supported = 0;
  if (stored(Column_OnImpact) == OnImpact_Bounce) {
    supported = supportedAxes();
  }
  if ((outcome | supported) == 0) {
    return 0;
  }
  if ((stored(Column_Reports) & Report_MovingOn) != 0 && any(velocity != Vector())) {
    notes |= Note_MovedOn;
  }
  if (hasAxis(supported, Y)) {
    applyGroundDrag();
  }
  return Outcome_Touched | supported;
}

fn stepSwept() -> i32 {
  return arrive(travel());
}
