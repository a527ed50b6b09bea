// The blocks that act on what is in them.
const EFFECT_MARGIN_UNITS = 1;
const OLD_EFFECT_MARGIN_UNITS = 100;
const HONEY_INSET_UNITS = UNITS_PER_BLOCK / 16;
const HONEY_SLIDE_UNITS = 5000;
const NO_LIMIT = 2147483647;

fn feelBubbles(cell: Vector, isUp: bool) {
  let above = blockOfCell(cell + UP);
  let isTop = fluidOf(above) == Fluid_None && materialOf(above, MaterialWord_BoxCount) == 0;
  if (isTop && current.kind == Kind_Boat) {
    return;
  }
  addVerticalVelocity(select(-3000, select(6000, 10000, isTop), isUp));
  let isProjectile = isRay() || current.kind == Kind_Bobber;
  if (!isOn(Switch_SpringUpdate) || !isProjectile || current.kind == Kind_Pearl) {
    let limits = select(vec2(-30000, 70000), vec2(-90000, 180000), isTop);
    clampVerticalVelocity(select(limits.x, -NO_LIMIT, isUp), select(NO_LIMIT, limits.y, isUp));
  }
}

fn slideDownHoney(cell: Vector) {
  let inCell = position - cornerOf(cell);
  let offset = largest(horizontal(inCell - UNITS_PER_BLOCK / 2));
  let isBeside =
    inCell.y < UNITS_PER_BLOCK - HONEY_INSET_UNITS && offset >= UNITS_PER_BLOCK / 2 - HONEY_INSET_UNITS + highCornerOffset.x;
  let gravity = select(0, 8000, isOn(Switch_SweptEffects));
  let kept = select(WHOLE, 98000, isOn(Switch_SweptEffects));
  let fallSpeed = -quotient(product(velocity.y, WHOLE), kept) - gravity;
  if (hasStance(Stance_OnGround) || !isBeside || fallSpeed <= 8000) {
    return;
  }
  multiplyVelocity(select(WHOLE, HONEY_SLIDE_UNITS * WHOLE / fallSpeed, fallSpeed > 13000), WHOLE);
  setVerticalVelocity(scale(-HONEY_SLIDE_UNITS - gravity, kept));
}

fn act(cell: Vector, block: i32, feelsBubbles: bool) {
  let effect = materialOf(block, MaterialWord_Effect);
  let isLiving = current.kind == Kind_Living;
  if ((materialOf(block, MaterialWord_UnmodelledKinds) & bitOf(current.kind)) != 0) {
    recordUnmodelled();
  }
  let catches = effect == Effect_Cobweb || (effect == Effect_BerryBush && isLiving) ||
    (effect == Effect_PowderSnow && (!isLiving || materialOf(blockAtFeet(), MaterialWord_Effect) == effect));
  if (catches && !isRay()) {
    setStance(Stance_Caught, effect << CAUGHT_SHIFT);
  } else if (effect == Effect_SoulSand) {
    multiplyVelocity(40000, WHOLE);
  } else if (effect == Effect_Honey) {
    slideDownHoney(cell);
  } else if (feelsBubbles && (effect == Effect_BubblesUp || effect == Effect_BubblesDown)) {
    feelBubbles(cell, effect == Effect_BubblesUp);
  }
}

fn feelLeg(start: Vector, way: Vector, isLater: bool) {
  let margin = select(OLD_EFFECT_MARGIN_UNITS, EFFECT_MARGIN_UNITS, isOn(Switch_FineReach));
  let low = start + lowCornerOffset + margin;
  let high = start + highCornerOffset - margin;
  let first = cellsOf(lowOfMove(low, way));
  let end = cellsEnd(highOfMove(high, way));
  let isSlanted = countOneBits(nonZeroAxes(way)) > 1;
  let isLong = !isBelow(squareOf(way), product(UNITS_PER_BLOCK, UNITS_PER_BLOCK));
  // A fast ray's AABB holds millions of cells, most often of air.
  let layers = select(end.y - first.y, 0, isInOpen(lowOfMove(low, way), highOfMove(high, way)));
  for (var layer = 0; layer < layers; layer++) {
    let y = select(first.y + layer, end.y - 1 - layer, way.y < 0);
    beginCells(withAxis(first, Y, y), withAxis(end, Y, y + 1));
    while (nextCell(CellTrait_Acting)) {
      let cubeLow = cornerOf(foundCell);
      let cubeHigh = cubeLow + UNITS_PER_BLOCK;
      let hasActed = isLater && overlaps(low, high, cubeLow, cubeHigh);
      if (!hasActed && (!isSlanted || crossesBox(cubeLow - (high - low), cubeHigh, low, way))) {
        act(foundCell, foundBlock, isLong || overlaps(low + way, high + way, cubeLow, cubeHigh));
      }
    }
  }
}

fn dragOnSlime() {
  let speed = abs(velocity.y);
  let isFelt = hasStance(Stance_OnGround) && (current.kind == Kind_Living || isOn(Switch_CavesUpdate));
  if (isFelt && speed < 10000 && materialOf(floorOf(), MaterialWord_Effect) == Effect_Slime) {
    multiplyVelocity(40000 + speed / 5, WHOLE);
  }
}

/** Each block that the box has passed through in the move `made` acts once. With no move, those that it is in do. */
fn feelBlocks(made: Vector) {
  if (!goesOn()) {
    return;
  }
  dragOnSlime();
  let hasOneLeg = isRay() || all(made == Vector());
  var done = Vector();
  for (var leg = 0; leg < select(3, 1, hasOneLeg); leg++) {
    let way = select(made * onesOn(bitOf(axisOfLeg(leg, current.secondAxis))), made, hasOneLeg);
    if (hasOneLeg || any(way != Vector())) {
      feelLeg(position - made + done, way, any(done != Vector()));
    }
    done += way;
  }
}
