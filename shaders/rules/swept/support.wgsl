// The resting contacts of a swept entity with terrain, which support it, drag it, or hold it when it sticks.
var<private> floorSlipperiness: i32;

fn bodyLow() -> Vector {
  return position + lowCornerOffset;
}

fn bodyHigh() -> Vector {
  return position + highCornerOffset;
}

fn slipperinessAtFace(axis: i32, direction: i32) -> i32 {
  let beyond = select(bodyHigh()[axis], bodyLow()[axis] - 1, direction < 0);
  return leastSlipperiness(withAxis(bodyLow(), axis, beyond), withAxis(bodyHigh(), axis, beyond + 1));
}

fn touchesFace(axis: i32, direction: i32) -> bool {
  return slipperinessAtFace(axis, direction) != NOTHING_THERE;
}

fn supportedAxes() -> i32 {
  var supported = 0;
  floorSlipperiness = NOTHING_THERE;
  for (var axes = nonZeroAxes(acceleration) & ~nonZeroAxes(velocity); axes != 0; axes &= axes - 1) {
    let axis = countTrailingZeros(axes);
    let slipperiness = slipperinessAtFace(axis, acceleration[axis]);
    if (slipperiness != NOTHING_THERE) {
      supported |= bitOf(axis);
    }
    if (axis == Y && acceleration.y < 0) {
      floorSlipperiness = slipperiness;
    }
  }
  return supported;
}

/** `kept` is out of WHOLE * (WHOLE - DEFAULT_SLIPPERINESS), which passes 31 bits, so each factor divides in turn. */
fn afterGroundDrag(speed: i32, kept: u32) -> i32 {
  return sign(speed) * i32(over(over(unsignedProduct(u32(abs(speed)), kept), WHOLE), WHOLE - DEFAULT_SLIPPERINESS).x);
}

fn applyGroundDrag() {
  if (floorSlipperiness == NOTHING_THERE) {
    return;
  }
  let taken = product(stored(Column_GroundDrag), WHOLE - floorSlipperiness);
  let kept = atLeastZero(minus(product(WHOLE, WHOLE - DEFAULT_SLIPPERINESS), taken)).x;
  velocity = Vector(afterGroundDrag(velocity.x, kept), velocity.y, afterGroundDrag(velocity.z, kept));
}

fn isHeld() -> bool {
  let sides = attached & Attachment_Sides;
  return overlapsShape(bodyLow() - onesOn(sides), bodyHigh() + onesOn(sides >> 3u));
}

fn stick(faces: i32, path: Vector) {
  let leading = axesOf(path < Vector()) | (axesOf(path > Vector()) << 3u);
  attached = leading & (faces | (faces << 3u));
  if (!isHeld()) {
    attached = leading;
  }
}
