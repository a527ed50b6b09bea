// WGSL has no function values, so a visitor is a number.
const CONTACT_FINDER = 0;
const SLIPPERINESS_FINDER = 1;

var<private> slipperinessFound: i32;

fn materialOf(block: i32, word: i32) -> i32 {
  return load(setting(Setting_Materials) + (block * MaterialWord_Count + word) * 4);
}

fn restitutionOn(block: i32) -> i32 {
  let least = materialOf(block, MaterialWord_LeastRestitution);
  return clamp(stored(Column_Restitution), least, materialOf(block, MaterialWord_MostRestitution));
}

fn userRestitutionOn(block: i32) -> i32 {
  let least = materialOf(block, MaterialWord_LeastRestitution);
  return select(stored(Column_Restitution), least, least == materialOf(block, MaterialWord_MostRestitution));
}

fn firstCellFor(low: Vector) -> Vector {
  return cellsOf(low - loadVector(setting(Setting_Overhang) + 16));
}

fn cellsEndFor(high: Vector) -> Vector {
  return cellsEnd(high + loadVector(setting(Setting_Overhang)));
}

/** Above the ground and beyond everything built, the air is known without looking. */
fn isInOpen(low: Vector, high: Vector) -> bool {
  let first = firstCellFor(low);
  return first.y >= setting(Setting_GroundCell) &&
    !overlaps(first, cellsEndFor(high), settingVector(Setting_BuiltLow), settingVector(Setting_BuiltHigh));
}

/** Visits every collision box that overlaps the box from `low` to `high`. */
fn visitShapes(visitor: i32, low: Vector, high: Vector) {
  let first = firstCellFor(low);
  let end = cellsEndFor(high);
  for (var y = first.y; y < end.y; y++) {
    for (var z = first.z; z < end.z; z++) {
      for (var x = first.x; x < end.x; x++) {
        let block = blockAt(Vector(x, y, z));
        if (block != AIR) {
          visitBlock(visitor, low, high, block, cornerOf(Vector(x, y, z)));
        }
      }
    }
  }
}

fn visitBlock(visitor: i32, low: Vector, high: Vector, block: i32, corner: Vector) {
  for (var index = 0; index < materialOf(block, MaterialWord_BoxCount); index++) {
    let box = materialOf(block, MaterialWord_Boxes) + index * BOX_BYTES;
    let boxLow = corner + loadVector(box);
    let boxHigh = corner + loadVector(box + 16);
    if (!overlaps(low, high, boxLow, boxHigh)) {
      continue;
    }
    if (visitor == CONTACT_FINDER) {
      findContact(boxLow, boxHigh, block);
    } else {
      slipperinessFound = min(slipperinessFound, materialOf(block, MaterialWord_Slipperiness));
    }
  }
}

fn leastSlipperiness(low: Vector, high: Vector) -> i32 {
  slipperinessFound = NOTHING_THERE;
  visitShapes(SLIPPERINESS_FINDER, low, high);
  return slipperinessFound;
}

fn overlapsShape(low: Vector, high: Vector) -> bool {
  return leastSlipperiness(low, high) != NOTHING_THERE;
}
