// The collision response of a swept entity on one axis. assembly/rules/swept/rebound.ts explains the formulas.
const LANDING_TICKS = 2;

var<private> reboundMove: i32;
var<private> reboundVelocity: i32;

/** Returns an `Answer`. */
fn findRebound(axis: i32, arrival: i32, overshoot: i32, restitution: i32) -> i32 {
  if (acceleration[axis] == 0) {
    reboundVelocity = scale(-arrival, restitution);
    reboundMove = scale(-overshoot, restitution);
    return Answer_Bounce;
  }

  let outward = select(-1, 1, overshoot < 0);
  let g = -outward * acceleration[axis];
  let v = outward * arrival;
  let arriving = atLeastZero(minus(product(2 * v - g, 2 * v - g), product(8 * g, abs(overshoot))));
  let incoming = select(arriving, atLeastZero(minus(arriving, product(g, g))), g > 0 && drags[axis] != 0);
  let outgoing = scaleWide(scaleWide(incoming, restitution), restitution);
  if (g > 0 && !isBelow(product(g, g), outgoing)) {
    reboundVelocity = 0;
    reboundMove = 0;
    let isLanding = isBelow(times(product(g, g), u32(4 * LANDING_TICKS * LANDING_TICKS)), arriving);
    return select(Answer_Support, Answer_Landing, isLanding);
  }

  let leaving = max(0, v + quotient(product(squareRoot(incoming), WHOLE + restitution), 2 * WHOLE));
  let spare = minus(outgoing, product(2 * leaving - g, 2 * leaving - g));
  let mirrored = scale(abs(overshoot), restitution);
  let keeping = quotient(select(plus(spare, wide(8 * g + 1)), spare, g > 0), 8 * g);
  let height =
    select(max(keeping, mirrored - MAX_MISPLACEMENT_UNITS), min(keeping, mirrored + MAX_MISPLACEMENT_UNITS), g > 0);
  reboundVelocity = outward * leaving;
  reboundMove = outward * clamp(height, 0, MAX_SPEED_UNITS);
  return Answer_Bounce;
}
