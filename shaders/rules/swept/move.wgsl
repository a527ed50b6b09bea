// A tick of the swept rule. The AABB travels in a straight segment to its time of impact, responds to that contact,
// and goes on with what is left of the move.

/** What is left of the move after the segment that `takeSegment` last took. */
var<private> segmentRest: Vector;

fn stickOrBreak(axes: i32, path: Vector) {
  if (stored(Column_OnImpact) == OnImpact_Remove) {
    state = State_Removed;
    return;
  }
  stop();
  stick(axes, path);
  state = State_Resting;
}

fn withFriction(values: Vector, faces: i32) -> Vector {
  let kept = WHOLE - stored(Column_BounceFriction);
  let slowed = Vector(scale(values.x, kept), scale(values.y, kept), scale(values.z, kept));
  return select(slowed, values, onesOn(faces) != Vector());
}

fn respond(faces: i32, done: Vector, overshoot: Vector) -> Vector {
  var path = overshoot;
  var bounced = false;
  var impacts = 0;
  let arriving = velocity;
  for (var axes = faces; axes != 0; axes &= axes - 1) {
    let axis = countTrailingZeros(axes);
    stopAxis(axis);
    if (done[axis] == 0 && touchesFace(axis, -overshoot[axis])) {
      path = withAxis(path, axis, 0);
      continue;
    }
    let answer = findRebound(axis, arriving[axis], overshoot[axis], restitutionAlong(axis));
    impacts |= select(bitOf(axis), 0, answer == Answer_Support);
    bounced |= answer == Answer_Bounce;
    velocity = withAxis(velocity, axis, reboundVelocity);
    path = withAxis(path, axis, reboundMove);
  }
  if (impacts != 0) {
    reportImpact(position, impacts, arriving, overshoot);
  }
  if (!bounced) {
    return path;
  }
  countBounce();
  velocity = withFriction(velocity, faces);
  return withFriction(path, faces);
}

fn firstFaces(path: Vector) -> i32 {
  let faces = sweep(bodyLow(), bodyHigh(), path);
  if (!findCatch(position, path)) {
    return faces;
  }
  if (faces != 0 && lateness(catchDistance, catchTravel, impactDistance, impactTravel) > 0) {
    return faces;
  }
  setImpact(path, catchDistance, catchTravel);
  return SENSOR_FACE;
}

fn facesTouched(path: Vector) -> i32 {
  let faces = sweep(bodyLow(), bodyHigh(), path);
  return select(0, faces, impactDistance == 0);
}

fn endsOnImpact(facesMet: i32, path: Vector) -> bool {
  var faces = facesMet;
  if (faces == 0) {
    faces = facesTouched(path);
  }
  if (faces != 0) {
    reportImpact(position, faces, velocity, path);
    stickOrBreak(faces, path);
  }
  return faces != 0;
}

fn takeSegment(faces: i32, path: Vector) -> i32 {
  var done = path;
  if (faces != 0) {
    done = moveBeforeImpact();
  }
  segmentRest = Vector();
  if (!isInWorld(position + done)) {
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
  segmentRest = respond(faces, done, path - done);
  return select(Outcome_OutOfRange, Outcome_Touched, isWithin(velocity, MAX_SPEED_UNITS));
}

fn travel() -> i32 {
  var outcome = 0;
  var contacts = 0;
  for (var path = velocity; any(path != Vector()); path = segmentRest) {
    if (contacts == MAX_CONTACTS_PER_TICK) {
      notes |= Note_ContactLimit;
      break;
    }
    contacts++;
    outcome |= takeSegment(firstFaces(path), path);
    if ((outcome & Outcome_OutOfRange) != 0) {
      return Outcome_OutOfRange;
    }
  }
  return outcome;
}

/** Ends a tick whose path had this outcome: resting contacts, ground drag, the late stages, and coming to rest. */
fn finishTick(outcome: i32) -> i32 {
  if (outcome == Outcome_OutOfRange || state != State_Moving) {
    return outcome;
  }
  var supported = 0;
  if (stored(Column_OnImpact) == OnImpact_Bounce) {
    supported = supportedAxes();
  }
  let isTouched = (outcome | supported) != 0;
  if (hasAxis(supported, Y)) {
    applyGroundDrag();
  }
  if (!runLateStages()) {
    return outcome | Outcome_OutOfRange;
  }
  velocity *= 1 - onesOn(supported);
  remainder *= 1 - onesOn(supported);
  if (isMotionless(supported)) {
    state = State_Resting;
  }
  return select(0, Outcome_Touched | supported, isTouched);
}

fn sweptRunTick() -> i32 {
  let ownAcceleration = acceleration;
  let ownOrder = order;
  enterMedium();
  var outcome = Outcome_OutOfRange;
  if (runEarlyStages()) {
    outcome = finishTick(travel());
    crossSurface(ownAcceleration, ownOrder);
  }
  acceleration = ownAcceleration;
  order = ownOrder;
  return outcome;
}
