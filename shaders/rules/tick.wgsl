// One whole tick of one entity. There are no short paths here: every tick is by the rules.
var<private> tick: i32;

/** A bit for each `Contact` rule that is in use. The compiler drops the other rules. */
override ruleBits: i32;

fn isSwept() -> bool {
  return (ruleBits & (1 << Contact_Swept)) != 0 && contact == Contact_Swept;
}

fn fly(accelerates: bool, isDragged: bool) -> bool {
  let acceleratesFirst = (order & OrderBit_AccelerateBeforeDrag) != 0;
  if (accelerates && acceleratesFirst && !accelerate()) {
    return false;
  }
  if (isDragged) {
    applyDrag();
  }
  return !accelerates || acceleratesFirst || accelerate();
}

fn isAtRest(supported: i32) -> bool {
  return all(velocity == Vector()) && nonZeroAxes(acceleration) == supported && (isSwept() || isScoreboardStill());
}

fn beginTick() -> bool {
  return fly((order & OrderBit_AccelerateBeforeStep) != 0, (order & OrderBit_DragBeforeStep) != 0);
}

fn runLateStages() -> bool {
  return fly((order & OrderBit_AccelerateBeforeStep) == 0, (order & OrderBit_DragBeforeStep) == 0);
}

fn endTick(outcome: i32) -> bool {
  if (outcome == Outcome_OutOfRange || state != State_Moving) {
    return outcome != Outcome_OutOfRange;
  }
  if (!runLateStages()) {
    return false;
  }
  velocity *= 1 - onesOn(outcome);
  remainder *= 1 - onesOn(outcome);
  if (isAtRest(outcome & ALL_AXES)) {
    state = State_Resting;
  }
  return true;
}

fn runExactTick() {
  previousPosition = position;
  let previousVelocity = velocity;
  let previousRemainder = remainder;
  let previous = Vector(acceleration.y, attached, bounces);
  var outcome = Outcome_OutOfRange;
  if (beginTick()) {
    if (isSwept()) {
      outcome = stepSwept();
    } else {
      outcome = stepScoreboard();
    }
  }
  if (!endTick(outcome)) {
    position = previousPosition;
    velocity = previousVelocity;
    remainder = previousRemainder;
    acceleration.y = previous.x;
    attached = previous.y;
    bounces = previous.z;
    state = State_Lost;
  }
  if (isFollowed()) {
    noteTick((outcome & Outcome_Touched) != 0);
    notePlace();
  }
}
