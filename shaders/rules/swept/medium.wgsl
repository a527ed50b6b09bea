// What fluids and cobwebs do to a swept entity.

fn liftOf(depth: i32) -> Vector {
  let lift = partOf(acceleration, stored(Column_Buoyancy), WHOLE);
  let whole = clamp(lift, Vector(-MAX_SPEED_UNITS), Vector(MAX_SPEED_UNITS));
  let thickness = max(highCornerOffset.y, largest(whole));
  return partOf(whole, min(depth, thickness), thickness);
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
  beginCells(cellsOf(bodyLow()), cellsEnd(bodyHigh()));
  while (nextCell(CellTrait_Medium)) {
    let blockDamping = materialOf(foundBlock, MaterialWord_Damping);
    let fluid = fluidOf(foundBlock);
    if (blockDamping != 0 && fluid != Fluid_None) {
      let surface = surfaceIn(foundCell, fluid);
      if (surface <= position.y) {
        continue;
      }
      depth = max(depth, surface - position.y);
      flow += flowIn(foundCell);
      push = max(push, select((LAVA_PUSH << AMOUNT_BITS) / WHOLE, (WATER_PUSH << AMOUNT_BITS) / WHOLE, fluid == Fluid_Water));
    }
    damping = max(damping, blockDamping);
  }
  let kept = WHOLE - damping;
  velocity = Vector(scale(velocity.x, kept), scale(velocity.y, kept), scale(velocity.z, kept));
  if (depth != 0 && stored(Column_Buoyancy) != 0) {
    acceleration -= liftOf(depth);
    order |= OrderBit_AccelerateBeforeStep | OrderBit_AccelerateBeforeDrag;
  }
  if (any(flow != Vector())) {
    acceleration += vectorAlong(directionOf(flow), push);
  }
}
