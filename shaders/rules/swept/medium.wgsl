// What fluids and cobwebs do to a swept entity.

/** `depth` is that of the surface in `topCell`. The fluid may go on above that cell. */
fn depthUpTo(most: i32, depth: i32, topCell: Vector) -> i32 {
  let fluid = fluidOf(blockOfCell(topCell));
  var surface = position.y + depth;
  for (var cell = topCell + UP; surface - position.y < most && surface == cornerOf(cell).y; cell += UP) {
    surface = max(surface, surfaceIn(cell, fluid));
  }
  return min(surface - position.y, most);
}

fn liftOf(depth: i32, topCell: Vector) -> Vector {
  let lift = partOf(acceleration, stored(Column_Buoyancy), WHOLE);
  let whole = clamp(lift, Vector(-MAX_SPEED_UNITS), Vector(MAX_SPEED_UNITS));
  let thickness = max(highCornerOffset.y, largest(whole));
  return partOf(whole, depthUpTo(thickness, depth, topCell), thickness);
}

/** Damps the entity, and gives it the acceleration and the order that it has in its medium. */
fn enterMedium() {
  if ((stored(Column_Reports) & Report_IgnoresFluids) != 0) {
    return;
  }
  var flow = Vector();
  var push = 0;
  var damping = 0;
  var depth = 0;
  var topCell = Vector();
  beginCells(cellsOf(bodyLow()), cellsEnd(bodyHigh()));
  while (nextCell(CellTrait_Medium)) {
    let blockDamping = materialOf(foundBlock, MaterialWord_Damping);
    let fluid = fluidOf(foundBlock);
    if (blockDamping != 0 && fluid != Fluid_None) {
      let surface = surfaceIn(foundCell, fluid);
      if (surface <= position.y) {
        continue;
      }
      topCell = select(topCell, foundCell, surface - position.y > depth);
      depth = max(depth, surface - position.y);
      flow += flowIn(foundCell);
      push = max(push, select((LAVA_PUSH << AMOUNT_BITS) / WHOLE, (WATER_PUSH << AMOUNT_BITS) / WHOLE, fluid == Fluid_Water));
    }
    damping = max(damping, blockDamping);
  }
  let kept = WHOLE - damping;
  velocity = Vector(scale(velocity.x, kept), scale(velocity.y, kept), scale(velocity.z, kept));
  if (depth != 0 && stored(Column_Buoyancy) != 0) {
    acceleration -= liftOf(depth, topCell);
    order |= OrderBit_AccelerateBeforeStep | OrderBit_AccelerateBeforeDrag;
  }
  if (any(flow != Vector())) {
    acceleration += vectorAlong(directionOf(flow), push);
  }
}

fn isWet() -> bool {
  var isFound = false;
  beginCells(cellsOf(bodyLow()), cellsEnd(bodyHigh()));
  while (nextCell(CellTrait_Medium)) {
    let isFelt = materialOf(foundBlock, MaterialWord_Damping) != 0 && fluidOf(foundBlock) != Fluid_None;
    isFound |= isFelt & (surfaceIn(foundCell, fluidOf(foundBlock)) > position.y);
  }
  return isFound;
}

/** Makes up for the acceleration that a buoyant entity misses, or gets twice, where its order changes at the surface. */
fn crossSurface(ownAcceleration: Vector, ownOrder: i32) {
  let wasWet = (order & OrderBit_AccelerateBeforeStep) != 0;
  let changesOrder = (ownOrder & OrderBit_AccelerateBeforeStep) == 0 && stored(Column_Buoyancy) != 0;
  if (changesOrder && state == State_Moving && isWet() != wasWet) {
    let change = ownAcceleration * Vector(velocity != Vector());
    velocity = clamp(velocity + select(-change, change, wasWet), Vector(-MAX_SPEED_UNITS), Vector(MAX_SPEED_UNITS));
  }
}
