// How deep an entity is in a fluid, and how that fluid's current pushes it.
const FLUID_MARGIN_UNITS = 100;
const SHALLOW_UNITS = 40000;
const LEAST_FLOW_SQUARE = 42950;
const LEAST_PUSH = 450 * WHOLE;

struct Immersion {
  flow: Vector,
  cellCount: i32,
  waterDepth: i32,
  lavaDepth: i32,
}

var<private> immersion: Immersion;

fn hasDepth(fluid: i32) -> bool {
  return isOn(select(Switch_NetherUpdate, Switch_Aquatic, fluid == Fluid_Water));
}

fn marginsOf(fluid: i32) -> Vector {
  if (hasDepth(fluid)) {
    return Vector(FLUID_MARGIN_UNITS);
  }
  if (fluid == Fluid_Lava) {
    return Vector(10000, OLD_FLUID_MARGIN_UNITS, 10000);
  }
  let isFlat = highCornerOffset.y < 2 * OLD_FLUID_MARGIN_UNITS;
  let margins = OLD_FLUID_MARGIN_UNITS * UP + FLUID_MARGIN_UNITS * Vector(1, select(1, -1, isFlat), 1);
  return select(margins, Vector(), (current.kind == Kind_Item) | (current.kind == Kind_Orb));
}

fn immerse(fluid: i32) -> i32 {
  let corner = bodyLow() + marginsOf(fluid);
  let opposite = bodyHigh() - marginsOf(fluid);
  let first = cellsOf(min(corner, opposite));
  let size = cellsEnd(max(corner, opposite)) - first;
  var depth = 0;
  immersion.flow = Vector();
  immersion.cellCount = 0;
  // The game goes by x, then y, then z.
  for (var index = 0; index < size.x * size.y * size.z; index++) {
    let cell = first + Vector(index / (size.y * size.z), index / size.z % size.y, index % size.z);
    let surface = surfaceIn(cell, fluid);
    if (surface == NO_SURFACE || (hasDepth(fluid) && surface < corner.y)) {
      continue;
    }
    depth = select(UNITS_PER_BLOCK, max(depth, surface - position.y), hasDepth(fluid));
    immersion.flow += partOf(flowIn(cell), select(UNITS_PER_BLOCK, depth, depth < SHALLOW_UNITS), UNITS_PER_BLOCK);
    immersion.cellCount++;
  }
  return depth;
}

fn pushByCurrent(fullStrength: i32) {
  if (smallSquareOf(immersion.flow) < LEAST_FLOW_SQUARE) {
    return;
  }
  var strength = fullStrength;
  if (current.kind == Kind_Living && isOn(Switch_Aquatic)) {
    let mean = over(product(strength, lengthOf(immersion.flow)), u32(immersion.cellCount));
    strength = i32((mean.y << (32 - FLOW_BITS)) | (mean.x >> FLOW_BITS));
  }
  if (largest(horizontal(velocity)) < CUTOFF_UNITS && isOn(Switch_NetherUpdate)) {
    strength = max(strength, LEAST_PUSH);
  }
  let gain = partOf(directionOf(immersion.flow), strength, 1 << DIRECTION_BITS);
  for (var axis = X; axis <= Z; axis++) {
    addVelocityOn(axis, gain[axis], 1);
  }
}

/** Unless it `isPushed`, this only measures the depths. */
fn feelFluids(isPushed: bool) {
  immersion.waterDepth = 0;
  immersion.lavaDepth = 0;
  let beyond = select(OLD_FLUID_MARGIN_UNITS, 0, isOn(Switch_Aquatic)) * UP;
  let isNear = touchesMedium(bodyLow() - beyond, bodyHigh() + beyond);
  for (var fluid = Fluid_Water; fluid <= Fluid_Lava && isNear; fluid++) {
    let depth = immerse(fluid);
    let isWater = fluid == Fluid_Water;
    immersion.waterDepth += select(0, depth, isWater);
    immersion.lavaDepth += select(depth, 0, isWater);
    if (isPushed && (isWater || isOn(Switch_NetherUpdate))) {
      pushByCurrent(select(LAVA_PUSH, WATER_PUSH, isWater));
    }
  }
  if (isPushed) {
    setStanceIf(Stance_InWater, immersion.waterDepth > 0);
  }
}
