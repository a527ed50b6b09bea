// How high a fluid stands in a cell, and where it flows.
const FLOW_BITS = 16;
const SOURCE_NINTHS = 8;
const FALLING_LEVEL = 8;
const DOWNWARD_PULL = 6;
const NO_SURFACE = -2147483648;
const WATER_PUSH = 1400 * WHOLE;
const LAVA_PUSH = 700 * WHOLE / 3;
const UP = Vector(0, 1, 0);

fn fluidOf(block: i32) -> i32 {
  return materialOf(block, MaterialWord_Fluid);
}

fn hasFact(block: i32, fact: i32) -> bool {
  return (materialOf(block, MaterialWord_Facts) & fact) != 0;
}

fn touchesMedium(low: Vector, high: Vector) -> bool {
  beginCells(cellsOf(low), cellsEnd(high));
  return nextCell(CellTrait_Medium);
}

fn ninthsOf(block: i32) -> i32 {
  let level = materialOf(block, MaterialWord_FluidLevel);
  return SOURCE_NINTHS - select(level, 0, level >= FALLING_LEVEL);
}

fn surfaceIn(cell: Vector, fluid: i32) -> i32 {
  let block = blockOfCell(cell);
  if (fluidOf(block) != fluid) {
    return NO_SURFACE;
  }
  let ninths = select(ninthsOf(block), 9, fluidOf(blockOfCell(cell + UP)) == fluid);
  return cornerOf(cell).y + (ninths * UNITS_PER_BLOCK + 4) / 9;
}

fn normalised(flow: Vector) -> Vector {
  if (countOneBits(nonZeroAxes(flow)) > 1) {
    return directionOf(flow) / (1 << (DIRECTION_BITS - FLOW_BITS));
  }
  return sign(flow) * (1 << FLOW_BITS);
}

fn dropTo(block: i32, beside: i32, lower: i32) -> i32 {
  if (fluidOf(beside) == fluidOf(block)) {
    return ninthsOf(block) - ninthsOf(beside);
  }
  let spills = fluidOf(beside) == Fluid_None && !hasFact(beside, BlockFact_StopsFlow) && fluidOf(lower) == fluidOf(block);
  return select(0, ninthsOf(block) - ninthsOf(lower) + SOURCE_NINTHS, spills);
}

fn isWallTo(block: i32, other: i32) -> bool {
  return hasFact(other, BlockFact_IsWall) && fluidOf(other) != fluidOf(block);
}

fn flowIn(cell: Vector) -> Vector {
  let block = blockOfCell(cell);
  var flow = Vector();
  var hasWall = false;
  for (var index = 0; index < 4; index++) {
    let side = withAxis(Vector(), select(Z, X, index < 2), 2 * (index & 1) - 1);
    let beside = blockOfCell(cell + side);
    flow += side * dropTo(block, beside, blockOfCell(cell + side - UP));
    hasWall = hasWall || isWallTo(block, beside) || isWallTo(block, blockOfCell(cell + side + UP));
  }
  let pullsDown = hasWall && materialOf(block, MaterialWord_FluidLevel) >= FALLING_LEVEL;
  for (var turn = 0; turn <= i32(pullsDown); turn++) {
    flow = normalised(flow - turn * (DOWNWARD_PULL << FLOW_BITS) * UP);
  }
  return flow;
}

fn reachesFluidCell(low: Vector, high: Vector) -> bool {
  var isFound = false;
  beginCells(cellsOf(low), cellsEnd(high));
  while (nextCell(CellTrait_Medium)) {
    isFound |= fluidOf(foundBlock) != Fluid_None;
  }
  return isFound;
}
