// The tick of a boat with no rider.
const NEAR_UNITS = 100;
const OLD_BOAT_SPEED_UNITS = 35000;

const Status_InAir = 0;
const Status_OnLand = 1;
const Status_Afloat = 2;
const Status_UnderSource = 3;
const Status_UnderFlow = 4;

/** What a boat finds around it at the start of its tick. */
struct Surroundings {
  status: i32,
  splashes: bool,
  surface: i32,
  /** Whether any water that stands above the boat flows. */
  isFlowing: bool,
  slipperiness: i32,
  wetFifths: i32,
}

var<private> around: Surroundings;

fn surfaceOfLayer(height: i32) -> i32 {
  var highest = NO_SURFACE;
  beginCells(cellsOf(withAxis(bodyLow(), Y, height)), cellsEnd(withAxis(bodyHigh(), Y, height + 1)));
  while (nextCell(CellTrait_Medium)) {
    let surface = surfaceIn(foundCell, Fluid_Water);
    highest = max(highest, surface);
    around.isFlowing |= (surface > bodyHigh().y + NEAR_UNITS) & (materialOf(foundBlock, MaterialWord_FluidLevel) > 0);
  }
  return highest;
}

fn statusOnLand() -> i32 {
  var sum = 0;
  var floorCount = 0;
  var lastCell = Vector(-1);
  beginShapes(bodyLow() - select(1, NEAR_UNITS, hasStance(Stance_OnGround)) * UP, withAxis(bodyHigh(), Y, position.y));
  while (nextShape()) {
    if (any(foundCell != lastCell)) {
      sum += materialOf(foundBlock, MaterialWord_Slipperiness);
      floorCount++;
    }
    lastCell = foundCell;
  }
  around.slipperiness = sum / max(floorCount, 1);
  return select(Status_InAir, Status_OnLand, sum > 0);
}

fn statusOf() -> i32 {
  let top = bodyHigh().y;
  let heights = vec4(top, top + NEAR_UNITS - 1, position.y, position.y + NEAR_UNITS);
  let isNear = touchesMedium(bodyLow(), bodyHigh());
  around.isFlowing = false;
  around.surface = NO_SURFACE;
  for (var index = 0; index < 4 && isNear; index++) {
    around.surface = max(select(around.surface, NO_SURFACE, index == 2), surfaceOfLayer(heights[index]));
    if (index == 1 && around.surface > top + NEAR_UNITS) {
      return select(Status_UnderSource, Status_UnderFlow, around.isFlowing);
    }
  }
  if (around.surface > position.y) {
    return Status_Afloat;
  }
  return statusOnLand();
}

fn splashDown() {
  let top = bodyHigh().y;
  let end = cornerOf(cellsEnd(Vector(top + fallSpeed))).y;
  var surface = end + UNITS_PER_BLOCK;
  for (var layer = cornerOf(cellsOf(Vector(top))).y; layer < end; layer += UNITS_PER_BLOCK) {
    let found = surfaceOfLayer(layer);
    if (found != layer + UNITS_PER_BLOCK) {
      surface = max(layer, found);
      break;
    }
  }
  let rise = (surface + 10100 - top) * UP;
  if (!overlapsShape(bodyLow() + rise, bodyHigh() + rise)) {
    setVerticalVelocity(0);
    headFor(position + rise);
  }
}

fn buoy(depth: i32, height: i32) {
  let lift = over(times(product(abs(depth), 4000 * 100), WHOLE), u32(height * 65));
  addVerticalVelocity(sign(depth) * roundedVelocity(lift));
  multiplyVelocity(WHOLE, 75000);
}

fn accelerateBoat() {
  if (around.status == Status_UnderFlow) {
    accelerateWith(70, WHOLE);
  } else {
    applyGravity();
  }
  let isAfloat = around.status == Status_Afloat;
  if (isAfloat || around.status == Status_UnderSource) {
    buoy(select(1, around.surface - position.y, isAfloat), select(100, highCornerOffset.y, isAfloat));
  }
}

fn tickModernBoat(stage: i32) -> i32 {
  if (stage == Stage_Start) {
    let status = statusOf();
    around.status = status;
    around.splashes = status >= Status_Afloat && current.age > 1 && !hasStance(Stance_Borne);
    fallSpeed = -velocity.y;
    setStanceIf(Stance_Borne, status != Status_InAir);
    return Action_FeelFluids;
  }
  if (stage == Stage_Prepare && around.splashes) {
    splashDown();
  } else if (stage == Stage_Accelerate && !around.splashes) {
    accelerateBoat();
  } else if (stage == Stage_Drag && !around.splashes) {
    if (around.status == Status_InAir) {
      return Action_ApplyDrag;
    }
    let keptInWater = select(90000, 45000, around.status == Status_UnderSource);
    multiplyVelocity(select(keptInWater, around.slipperiness, around.status == Status_OnLand), WHOLE);
  }
  return select(select(0, Action_FeelBlocks, stage == Stage_Finish), Action_MoveAndFeel, stage == Stage_Step);
}

fn wetFifthsOf() -> i32 {
  let thickness = highCornerOffset.y / 5;
  var count = 0;
  for (var fifth = 0; fifth < 5; fifth++) {
    let bottom = position.y + fifth * thickness - UNITS_PER_BLOCK / 8;
    var isWet = false;
    beginCells(cellsOf(withAxis(bodyLow(), Y, bottom)), cellsEnd(withAxis(bodyHigh(), Y, bottom + thickness)));
    while (nextCell(CellTrait_Medium)) {
      let level = materialOf(foundBlock, MaterialWord_FluidLevel);
      let surface = cornerOf(foundCell + UP).y - select(0, level * (UNITS_PER_BLOCK / 8), level < FALLING_LEVEL);
      isWet |= (fluidOf(foundBlock) == Fluid_Water) & (surface >= bottom);
    }
    count += i32(isWet);
  }
  return count;
}

fn tickOldBoat(stage: i32) -> i32 {
  if (stage == Stage_Start) {
    around.wetFifths = wetFifthsOf();
    return Action_FeelFluids;
  }
  if (stage == Stage_Step) {
    let speed = lengthOf(horizontal(velocity));
    if (speed > OLD_BOAT_SPEED_UNITS) {
      multiplyVelocity(i32(OLD_BOAT_SPEED_UNITS * WHOLE / u32(speed)), WHOLE);
    }
    if (hasStance(Stance_OnGround)) {
      multiplyVelocity(50000, 50000);
    }
  }
  if (stage != Stage_Accelerate || around.wetFifths == 0) {
    return usualActions(stage);
  }
  if (around.wetFifths < 5) {
    accelerateWith(gravityOf(), WHOLE - 40000 * around.wetFifths);
  } else {
    multiplyVelocity(WHOLE, select(WHOLE, 50000, velocity.y < 0));
    addVerticalVelocity(700);
  }
  return 0;
}

fn tickBoat(stage: i32) -> i32 {
  if (isOn(Switch_ModernBoats)) {
    return tickModernBoat(stage);
  }
  return tickOldBoat(stage);
}
