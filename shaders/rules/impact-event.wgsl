// The block that a box has first met. It is chosen at the end of the tick, so that the shader has one copy of that walk.
const NO_AXIS = -1;

/** The face of the first contact, until its block is chosen. */
var<private> contactAxis: i32 = NO_AXIS;
var<private> contactGoesBack: bool;

fn bounciness(block: i32) -> i32 {
  let loss = stored(Column_Restitution) - materialOf(block, MaterialWord_MostRestitution);
  return select(materialOf(block, MaterialWord_LeastRestitution), -loss, loss > 0);
}

fn chooseBlock(place: Vector, axis: i32, goesBack: bool) -> i32 {
  let low = place + lowCornerOffset;
  let high = place + highCornerOffset;
  let face = select(high[axis], low[axis], goesBack);
  let beyond = face - i32(goesBack);
  let middle = withAxis(low + ((high - low) >> vec3(1u)), axis, face);
  var block = AIR;
  var bestGrade = 0;
  var bestSquare = Wide();
  beginShapes(withAxis(low - 1, axis, beyond), withAxis(high + 1, axis, beyond + 1));
  while (nextShape()) {
    let liesAgainst = overlaps(shapeLow, shapeHigh, withAxis(low, axis, beyond), withAxis(high, axis, beyond + 1));
    let grade = bounciness(foundBlock) + (2 * WHOLE + 1) * i32(liesAgainst);
    let square = squareOf(abs(clamp(middle, shapeLow, shapeHigh) - middle));
    if (block == AIR || grade > bestGrade || (grade == bestGrade && isBelow(square, bestSquare))) {
      block = foundBlock;
      bestGrade = grade;
      bestSquare = square;
    }
  }
  return block;
}

fn noteFace(place: Vector, axis: i32, goesBack: bool) {
  if (awaitsFirstContact()) {
    noteContact(place, AIR);
    contactAxis = axis;
    contactGoesBack = goesBack;
  }
}

fn reportImpact(place: Vector, axes: i32, arriving: Vector, path: Vector) {
  var axis = select(countTrailingZeros(axes), Y, hasAxis(axes, Y));
  for (var other = X; other <= Z; other++) {
    axis = select(axis, other, hasAxis(axes, other) && abs(arriving[other]) > abs(arriving[axis]));
  }
  noteFace(place, axis, path[axis] < 0);
  if (stored(Column_OnImpact) != OnImpact_Bounce) {
    writeStop(arriving, 0);
  }
}

/** Call this before the entity changes its frame. */
fn settleFirstContact(hasMet: bool) {
  if (hasMet) {
    noteFace(position, Y, true);
  }
  if (contactAxis != NO_AXIS) {
    let place = Vector(milestones[MilestoneWord_ContactX], milestones[MilestoneWord_ContactY], milestones[MilestoneWord_ContactZ]);
    milestones[MilestoneWord_ContactBlock] = chooseBlock(place, contactAxis, contactGoesBack) + 1;
    contactAxis = NO_AXIS;
  }
}
