// How far the blocks let a box go. It moves one axis at a time, each as far as it can.

fn reachAlong(axis: i32, low: Vector, high: Vector, wanted: i32) -> i32 {
  if (wanted == 0) {
    return 0;
  }
  let face = select(high[axis], low[axis], wanted < 0);
  var reach = abs(wanted);
  beginShapes(withAxis(low, axis, min(face, face + wanted)), withAxis(high, axis, max(face, face + wanted)));
  while (nextShape()) {
    let gap = select(shapeLow[axis] - face, face - shapeHigh[axis], wanted < 0);
    reach = select(reach, min(reach, gap), gap >= 0);
  }
  return sign(wanted) * reach;
}

fn secondAxisOf(wanted: Vector) -> i32 {
  return select(X, Z, isOn(Switch_ModernMove) & (abs(wanted.x) < abs(wanted.z)));
}

fn axisOfLeg(leg: i32, secondAxis: i32) -> i32 {
  return select(select(X + Z - secondAxis, secondAxis, leg == 1), Y, leg == 0);
}

fn slideFrom(start: Vector, wanted: Vector) -> Vector {
  var made = Vector();
  for (var leg = 0; leg < 3; leg++) {
    let axis = axisOfLeg(leg, secondAxisOf(wanted));
    let place = start + made;
    made = withAxis(made, axis, reachAlong(axis, place + lowCornerOffset, place + highCornerOffset, wanted[axis]));
  }
  return made;
}

fn goesFarther(path: Vector, other: Vector) -> bool {
  return isBelow(squareOf(horizontal(other)), squareOf(horizontal(path)));
}

fn nextTop(low: Vector, high: Vector, height: i32) -> i32 {
  var lowest = NOTHING_THERE;
  beginShapes(low, high);
  while (nextShape()) {
    lowest = select(lowest, min(lowest, shapeHigh.y), shapeHigh.y > height);
  }
  return lowest;
}

fn stepToTop(wanted: Vector, plain: Vector, stepHeight: i32) -> Vector {
  let drop = select(0, plain.y, wanted.y < 0 && plain.y != wanted.y);
  let base = position + drop * UP;
  let low = lowOfMove(base + lowCornerOffset, withAxis(wanted, Y, -i32(drop != plain.y)));
  let high = highOfMove(base + highCornerOffset, withAxis(wanted, Y, stepHeight));
  var top = base.y - 1;
  loop {
    top = nextTop(low, high, top);
    if (top > base.y + stepHeight) {
      return plain;
    }
    let path = slideFrom(base, withAxis(wanted, Y, top - base.y));
    if (goesFarther(path, plain)) {
      return path + drop * UP;
    }
  }
}

/** The three slides are the high step, the low step, and the way down from the better of those. */
fn stepOver(wanted: Vector, plain: Vector, stepHeight: i32) -> Vector {
  let across = horizontal(wanted);
  let headroom = reachAlong(Y, lowOfMove(bodyLow(), across), highOfMove(bodyHigh(), across), stepHeight);
  var best = Vector();
  for (var slide = 0; slide < 3; slide++) {
    let start = select(Vector(), best, slide == 2);
    let way = select(across + select(headroom, stepHeight, slide == 0) * UP, (wanted.y - best.y) * UP, slide == 2);
    let path = start + slideFrom(position + start, way);
    best = select(best, path, (slide != 1) | goesFarther(path, best));
  }
  return select(plain, best, goesFarther(best, plain));
}

fn collide(wanted: Vector) -> Vector {
  let plain = slideFrom(position, wanted);
  let isGrounded = hasStance(Stance_OnGround) || (wanted.y < 0 && plain.y != wanted.y);
  let stepHeight = stored(Column_StepHeight);
  if (all(wanted.xz == plain.xz) || !isGrounded || stepHeight == 0) {
    return plain;
  }
  if (isOn(Switch_StepsToTops)) {
    return stepToTop(wanted, plain, stepHeight);
  }
  return stepOver(wanted, plain, stepHeight);
}
