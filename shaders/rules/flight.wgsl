// The stages Accelerate and Drag, which all rules share. A function that returns false has passed the speed limit.

fn accelerate() -> bool {
  velocity += acceleration;
  return isWithin(velocity, MAX_SPEED_UNITS);
}

fn roundedVelocity(exact: Wide) -> i32 {
  return quotient(plus(exact, wide(select(JUST_UNDER_HALF, -JUST_UNDER_HALF, isNegative(exact)))), WHOLE);
}

/** The exact velocity, `wholes * WHOLE + rest`, passes 32 bits, so only the rest is rounded. That is under two wholes. */
fn setExactVelocity(axis: i32, wholes: i32, rest: i32) {
  let isBackward = clamp(wholes, -2, 2) * WHOLE + rest < 0;
  let rounding = (rest + JUST_UNDER_HALF + i32(isBackward) + 2 * WHOLE) / WHOLE - 2;
  velocity = withAxis(velocity, axis, wholes + rounding);
  remainder = withAxis(remainder, axis, rest - rounding * WHOLE);
}

fn dragAxis(axis: i32, kept: i32) {
  setExactVelocity(axis, scale(velocity[axis], kept), leftByScale(velocity[axis], kept) + remainder[axis]);
}

fn dropRemaindersWithoutDrag() {
  remainder *= Vector(drags != Vector());
}

fn applyDrag() {
  if (any(drags != Vector())) {
    dragAxis(X, WHOLE - drags.x);
    dragAxis(Y, WHOLE - drags.y);
    dragAxis(Z, WHOLE - drags.z);
  }
}

fn runStages(accelerates: bool, isDragged: bool) -> bool {
  let acceleratesFirst = (order & OrderBit_AccelerateBeforeDrag) != 0;
  if (accelerates && acceleratesFirst && !accelerate()) {
    return false;
  }
  if (isDragged) {
    applyDrag();
  }
  return !accelerates || acceleratesFirst || accelerate();
}

/** Runs the stages that come before Step in the entity's order. */
fn runEarlyStages() -> bool {
  return runStages((order & OrderBit_AccelerateBeforeStep) != 0, (order & OrderBit_DragBeforeStep) != 0);
}

fn runLateStages() -> bool {
  return runStages((order & OrderBit_AccelerateBeforeStep) == 0, (order & OrderBit_DragBeforeStep) == 0);
}

fn stopAxis(axis: i32) {
  velocity = withAxis(velocity, axis, 0);
  remainder = withAxis(remainder, axis, 0);
}

fn stop() {
  velocity = Vector();
  remainder = Vector();
}

/** Whether the entity has no velocity, and accelerates on just the axes on which it is `supported`. */
fn isMotionless(supported: i32) -> bool {
  return all(velocity == Vector()) && nonZeroAxes(acceleration) == supported;
}
