// Stages A and D.

fn accelerate() -> bool {
  velocity += acceleration;
  return isWithin(velocity, MAX_SPEED_UNITS);
}

/** The exact velocity, `wholes * WHOLE + rest`, passes 32 bits, so only the rest is rounded. */
fn dragAxis(axis: i32) {
  let kept = WHOLE - drags[axis];
  let wholes = scale(velocity[axis], kept);
  let rest = leftByScale(velocity[axis], kept) + remainder[axis];
  let isBackward = clamp(wholes, -2, 2) * WHOLE + rest < 0;
  let rounding = (rest + JUST_UNDER_HALF + i32(isBackward) + 2 * WHOLE) / WHOLE - 2;
  velocity[axis] = wholes + rounding;
  remainder[axis] = rest - rounding * WHOLE;
}

fn applyDrag() {
  if (any(drags != Vector())) {
    dragAxis(X);
    dragAxis(Y);
    dragAxis(Z);
  }
}

fn stopAxis(axis: i32) {
  velocity = withAxis(velocity, axis, 0);
  remainder = withAxis(remainder, axis, 0);
}

fn stop() {
  velocity = Vector();
  remainder = Vector();
}
