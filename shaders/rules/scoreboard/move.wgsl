// A tick of the scoreboard rule, which is the classic command-block bounce engine.

fn floors() -> bool {
  return stored(Column_Division) == Division_Floor;
}

/** Returns `value * share / WHOLE`, rounded as the entity's division says. */
fn divide(value: i32, share: i32) -> i32 {
  return scale(value, share) - i32(leftByScale(value, share) < 0 && floors());
}

fn landingHeight() -> i32 {
  return (position.y / UNITS_PER_BLOCK - i32(position.y % UNITS_PER_BLOCK < 0 && floors())) * UNITS_PER_BLOCK + 1;
}

fn hasLanded() -> bool {
  return (attached & Attachment_Landed) != 0;
}

fn bounce(axis: i32, restitution: i32) {
  let before = velocity;
  if (before[axis] != 0) {
    countBounce();
  }
  let turned = withAxis(before, axis, -before[axis]);
  let shares = withAxis(Vector(WHOLE - stored(Column_BounceFriction)), axis, restitution);
  velocity = Vector(divide(turned.x, shares.x), divide(turned.y, shares.y), divide(turned.z, shares.z));
  notes |= bounceFaults(axis, restitution, before, velocity);
  if (axis == Y && abs(velocity.y) <= stored(Column_RestSpeed)) {
    noteLanding(before.y);
    position.y = landingHeight();
    velocity.y = 0;
    acceleration.y = 0;
    attached = Attachment_Landed;
  }
}

fn probe(axis: i32) -> i32 {
  let block = blockWith(CellTrait_Occupied, cellsOf(position + withAxis(Vector(), axis, velocity[axis])));
  if (block == AIR) {
    return 0;
  }
  if (velocity[axis] != 0) {
    noteContact(position, block);
  }
  bounce(axis, userRestitutionOn(block));
  return Outcome_Touched;
}

fn scrapesGround() -> bool {
  return hasLanded() && stored(Column_GroundDrag) != 0;
}

fn probeAndMove() -> i32 {
  var outcome = 0;
  if (scrapesGround()) {
    let kept = WHOLE - stored(Column_GroundDrag);
    velocity = Vector(scale(velocity.x, kept), velocity.y, scale(velocity.z, kept));
    outcome = Outcome_Touched;
  }
  outcome |= probe(X);
  outcome |= probe(Y);
  outcome |= probe(Z);
  let start = position;
  let path = velocity;
  if (!isWithin(start + path, MAX_POSITION_UNITS)) {
    return Outcome_OutOfRange;
  }
  position = start + path;
  if (!senseLine(start)) {
    noteMoveFaults(start, path);
  }
  return outcome;
}

/** A motionless entity inside a block is not yet at rest, as its next tick would land it. */
fn staysAtRest() -> bool {
  return isMotionless(0) && (!isOccupiedAtUnits(position) || (hasLanded() && landingHeight() == position.y));
}

fn scoreboardRunTick() -> i32 {
  if (!runEarlyStages()) {
    return Outcome_OutOfRange;
  }
  let outcome = probeAndMove();
  if (outcome == Outcome_OutOfRange || state != State_Moving) {
    return outcome;
  }
  if (!runLateStages()) {
    return outcome | Outcome_OutOfRange;
  }
  if (staysAtRest()) {
    state = State_Resting;
  }
  return outcome;
}
