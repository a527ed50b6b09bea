// The move of a box, and what a contact does to its velocity.
const DROPPED_SQUARE = 1000;
const PRESSING_SPEED_UNITS = UNITS_PER_BLOCK / 5;
const BOUNCE_DRAG = 2000;

// `planBoxMove` leaves these for `finishBoxMove`: the move that was wanted, and the part of it that the blocks allow.
var<private> wantedMove: Vector;
var<private> allowedMove: Vector;

fn slowedBy(effect: i32) -> Vector {
  let shares = select(
    select(Vector(80000, 75000, 80000), Vector(90000, 150000, 90000), effect == Effect_PowderSnow),
    Vector(25000, 5000, 25000),
    effect == Effect_Cobweb,
  );
  var slowed = Vector();
  for (var axis = X; axis <= Z; axis++) {
    slowed = withAxis(slowed, axis, roundedVelocity(product(velocity[axis], shares[axis])));
  }
  return slowed;
}

fn bounceOf(fallen: i32) -> i32 {
  let restitution = materialOf(floorOf(), select(MaterialWord_OtherBounce, MaterialWord_LivingBounce, current.kind == Kind_Living));
  var speed = -velocity.y;
  if (restitution == 0 || speed <= 0 || (isOn(Switch_Restitution) && speed <= gravityOf())) {
    return 0;
  }
  if (isOn(Switch_Restitution)) {
    let share = quotient(product(fallen, WHOLE), speed);
    let arriving = speed + roundedVelocity(product(share, gravityOf()));
    speed = roundedVelocity(product(arriving, WHOLE - scale(share, BOUNCE_DRAG)));
  }
  return roundedVelocity(product(speed, restitution));
}

fn reportImpacts(impacts: i32) {
  var place = position - current.made;
  for (var leg = 0; leg < 3; leg++) {
    let axis = axisOfLeg(leg, current.secondAxis);
    place = withAxis(place, axis, position[axis]);
    if (hasAxis(impacts, axis)) {
      reportImpact(place, bitOf(axis), velocity, wantedMove);
    }
  }
}

fn respondToCut() {
  current.outcome |= Outcome_Touched | Outcome_Irregular;
  let onImpact = stored(Column_OnImpact);
  let endsHere = onImpact != OnImpact_Bounce;
  let hasSteppedUp = allowedMove.y > max(wantedMove.y, 0);
  let cut = axesOf(wantedMove != allowedMove);
  let isFast = abs(wantedMove) > Vector(PRESSING_SPEED_UNITS);
  let impacts = select(cut & (nonZeroAxes(current.made) | axesOf(isFast)) & ~select(0, bitOf(Y), hasSteppedUp), cut, endsHere);
  if (!current.isTrial) {
    reportImpacts(impacts);
  }
  var rebound = 0;
  if (hasStance(Stance_OnGround)) {
    rebound = bounceOf(-allowedMove.y);
  }
  if (rebound > 0 && hasAxis(impacts, Y)) {
    countBounce();
  }
  velocity = select(rebound * UP, velocity, wantedMove == allowedMove);
  remainder *= Vector(wantedMove == allowedMove);
  if (endsHere) {
    endAtImpact(onImpact == OnImpact_Stick);
  }
}

fn planBoxMove() {
  wantedMove = velocity;
  if (hasStance(Stance_Caught)) {
    wantedMove = slowedBy((stance & Stance_Caught) >> CAUGHT_SHIFT);
    setStance(Stance_Caught, 0);
    halt();
  }
  allowedMove = collide(wantedMove);
  let square = smallSquareOf(allowedMove);
  let isDropped = isOn(Switch_ModernMove) && square <= DROPPED_SQUARE && smallSquareOf(wantedMove) - square >= DROPPED_SQUARE;
  current.made = select(allowedMove, Vector(), isDropped);
  current.secondAxis = secondAxisOf(wantedMove);
  current.hasHitWall = any(wantedMove.xz != allowedMove.xz);
  setStanceIf(Stance_OnGround, wantedMove.y != allowedMove.y && wantedMove.y < 0);
  headFor(position + current.made);
}

fn finishBoxMove() {
  if (any(wantedMove != allowedMove)) {
    respondToCut();
  }
  applySpeedFactor();
}
