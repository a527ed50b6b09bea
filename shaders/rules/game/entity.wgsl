// The entity whose tick is under way, and the changes that the game's ticks make to a velocity.
const RISING_GRAVITY_UNITS = 8000;

struct CurrentTick {
  made: Vector,
  secondAxis: i32,
  kind: i32,
  switches: i32,
  age: i32,
  outcome: i32,
  isIdle: bool,
  hasHitWall: bool,
  isTrial: bool,
  /** The entity leaves out the stages Accelerate, Step and Drag. */
  skipsStages: bool,
}

var<private> current: CurrentTick;

fn isRay() -> bool {
  return current.kind >= Kind_Thrown;
}

fn isOn(bit: i32) -> bool {
  return (current.switches & bit) != 0;
}

fn hasStance(bits: i32) -> bool {
  return (stance & bits) != 0;
}

fn setStance(mask: i32, bits: i32) {
  stance = (stance & ~mask) | bits;
}

fn setStanceIf(bit: i32, isSet: bool) {
  setStance(bit, select(0, bit, isSet));
}

fn goesOn() -> bool {
  return (state == State_Moving) & ((current.outcome & Outcome_OutOfRange) == 0);
}

/** Gives the entity this velocity, with no remainder on the axes where it differs. */
fn changeVelocity(changed: Vector) {
  current.outcome |= select(0, Outcome_Irregular, any(changed != velocity));
  remainder *= Vector(changed == velocity);
  velocity = changed;
}

fn setVerticalVelocity(value: i32) {
  current.outcome |= Outcome_Irregular;
  velocity.y = value;
  remainder.y = 0;
}

fn clampVerticalVelocity(lowest: i32, highest: i32) {
  changeVelocity(withAxis(velocity, Y, clamp(velocity.y, lowest, highest)));
}

fn clampHorizontalVelocity(limit: i32) {
  changeVelocity(withAxis(clamp(velocity, Vector(-limit), Vector(limit)), Y, velocity.y));
}

fn halt() {
  current.outcome |= Outcome_Irregular;
  stop();
}

/** The kernel's exact gain passes 32 bits, so here it is the product of `gain` and `share`. */
fn addVelocityOn(axis: i32, gain: i32, share: i32) {
  current.outcome |= Outcome_Irregular;
  setExactVelocity(axis, velocity[axis] + scale(gain, share), remainder[axis] + leftByScale(gain, share));
}

fn addVerticalVelocity(gain: i32) {
  current.outcome |= Outcome_Irregular;
  setExactVelocity(Y, velocity.y + gain, remainder.y);
}

fn multiplyVelocity(sideways: i32, vertical: i32) {
  current.outcome |= Outcome_Irregular;
  for (var axis = X; axis <= Z; axis++) {
    let kept = select(sideways, vertical, axis == Y);
    if (kept != WHOLE) {
      dragAxis(axis, kept);
    }
  }
}

fn risesSlowFalling() -> bool {
  return isOn(Switch_SlowFalling) & (velocity.y > 0);
}

fn gravityOf() -> i32 {
  return select(-acceleration.y, RISING_GRAVITY_UNITS, risesSlowFalling());
}

fn accelerateWith(gravity: i32, share: i32) {
  addVelocityOn(Y, -gravity, share);
  velocity += horizontal(acceleration);
}

fn applyGravity() {
  if (risesSlowFalling()) {
    accelerateWith(RISING_GRAVITY_UNITS, WHOLE);
  } else {
    velocity += acceleration;
  }
}

/** The stage Drag. In the air, the slipperiness is WHOLE. */
fn dragOnFooting(slipperiness: i32) {
  if (slipperiness == WHOLE) {
    applyDrag();
  } else {
    multiplyVelocity(scale(WHOLE - drags.x, slipperiness), WHOLE - drags.y);
  }
}

/** `perform` takes the entity to `destination` if `legCount` is 1. If it is 2, the entity then goes back by `setback`. */
var<private> legCount: i32;
var<private> destination: Vector;
var<private> setback: Vector;

fn headFor(place: Vector) {
  legCount = 1;
  destination = place;
}

fn goTo(place: Vector) -> bool {
  if (!isInWorld(place)) {
    current.outcome |= Outcome_OutOfRange;
    return false;
  }
  let start = position;
  position = place;
  return current.isTrial || !senseLine(start);
}

fn checkSpeed() -> bool {
  current.outcome |= select(Outcome_OutOfRange, 0, isWithin(velocity, MAX_SPEED_UNITS));
  return goesOn();
}

fn endAtImpact(sticks: bool) {
  state = select(State_Removed, State_Resting, sticks);
  if (sticks) {
    stop();
    attached = Attachment_Sides;
  }
}

/** The host has the kernel fly the entity again, to learn the block and its place. */
fn recordUnmodelled() {
  notes |= select(Note_Unmodelled, 0, current.isTrial);
}
