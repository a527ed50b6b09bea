// The blocks at an entity's feet and under them.
const FLOOR_DEPTH_UNITS = 20000;
const FOOTING_DEPTH_UNITS = 50001;
const DEEP_FOOTING_DEPTH_UNITS = 99999;

fn blockAtFeet() -> i32 {
  return blockOfCell(cellsOf(position));
}

fn blockUnder(depth: i32) -> i32 {
  let toSupport = Vector(extractBits(stance, SUPPORT_X_SHIFT, 8), 0, extractBits(stance, SUPPORT_Z_SHIFT, 8));
  return blockOfCell(cellsOf(position - depth * UP) + toSupport);
}

fn floorOf() -> i32 {
  return blockUnder(FLOOR_DEPTH_UNITS);
}

fn footingOf() -> i32 {
  let isDeep = (current.kind == Kind_Item) | (current.kind == Kind_Orb) | !isOn(Switch_SpeedFactors);
  return blockUnder(select(FOOTING_DEPTH_UNITS, DEEP_FOOTING_DEPTH_UNITS, isDeep));
}

fn slipperinessUnder() -> i32 {
  if (!hasStance(Stance_OnGround)) {
    return WHOLE;
  }
  return materialOf(footingOf(), MaterialWord_Slipperiness);
}

fn applySpeedFactor() {
  let atFeet = blockAtFeet();
  var factor = materialOf(atFeet, MaterialWord_SpeedFactor);
  if (factor == WHOLE && !hasFact(atFeet, BlockFact_HidesFooting)) {
    factor = materialOf(footingOf(), MaterialWord_SpeedFactor);
  }
  if (factor != WHOLE) {
    multiplyVelocity(factor, WHOLE);
  }
}

/** It looks under the box, and then under where the box was before it moved sideways. */
fn findSupport() {
  const NONE = Wide(0xffffffffu);
  var leastSquare = NONE;
  var offset = Vector();
  let isSought = hasStance(Stance_OnGround) && isOn(Switch_SupportingBlock);
  for (var look = 0; look < 2 && isSought && all(leastSquare == NONE); look++) {
    let place = position - look * horizontal(current.made);
    beginShapes(place + lowCornerOffset - UP, place + horizontal(highCornerOffset));
    while (nextShape()) {
      let square = squareOf(cornerOf(foundCell) + UNITS_PER_BLOCK / 2 - position);
      if (!isBelow(leastSquare, square)) {
        leastSquare = square;
        offset = clamp(foundCell - cellsOf(position), Vector(-128), Vector(127));
      }
    }
  }
  setStance(Stance_Support, ((offset.x & 0xff) << SUPPORT_X_SHIFT) | ((offset.z & 0xff) << SUPPORT_Z_SHIFT));
}
