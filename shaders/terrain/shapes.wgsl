// A walk over the collision boxes that overlap an AABB. It builds on the walk over cells in occupancy.wgsl.
var<private> soughtLow: Vector;
var<private> soughtHigh: Vector;
/** How many boxes of `foundBlock` the walk has tried, and how many there are. */
var<private> boxIndex: i32;
var<private> boxCount: i32;
/** The box that the walk has reached. */
var<private> shapeLow: Vector;
var<private> shapeHigh: Vector;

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
  let first = cellFromOrigin(firstCellFor(low));
  let end = cellFromOrigin(cellsEndFor(high));
  return first.y >= setting(Setting_GroundCell) &&
    !overlaps(first, end, settingVector(Setting_BuiltLow), settingVector(Setting_BuiltHigh));
}

fn beginShapes(low: Vector, high: Vector) {
  soughtLow = low;
  soughtHigh = high;
  boxIndex = 0;
  boxCount = 0;
  beginCells(firstCellFor(low), cellsEndFor(high));
}

fn nextShape() -> bool {
  var isFound = false;
  while (!isFound) {
    if (boxIndex >= boxCount) {
      if (!nextCell(CellTrait_Solid)) {
        break;
      }
      boxIndex = 0;
      boxCount = materialOf(foundBlock, MaterialWord_BoxCount);
    }
    let box = materialOf(foundBlock, MaterialWord_Boxes) + boxIndex * BOX_BYTES;
    shapeLow = cornerOf(foundCell) + loadVector(box);
    shapeHigh = cornerOf(foundCell) + loadVector(box + 16);
    isFound = (boxIndex < boxCount) & overlaps(soughtLow, soughtHigh, shapeLow, shapeHigh);
    boxIndex++;
  }
  return isFound;
}

fn leastSlipperiness(low: Vector, high: Vector) -> i32 {
  var least = NOTHING_THERE;
  beginShapes(low, high);
  while (nextShape()) {
    least = min(least, materialOf(foundBlock, MaterialWord_Slipperiness));
  }
  return least;
}

fn overlapsShape(low: Vector, high: Vector) -> bool {
  return leastSlipperiness(low, high) != NOTHING_THERE;
}
