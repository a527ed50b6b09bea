// Cells are block coordinates shifted by CELL_BIAS. They are never negative, so a plain division rounds down.

fn cellsOf(units: Vector) -> Vector {
  return Vector(vec3<u32>(units + CELL_BIAS * UNITS_PER_BLOCK) / u32(UNITS_PER_BLOCK));
}

fn cellsEnd(high: Vector) -> Vector {
  return cellsOf(high - 1) + 1;
}

fn cornerOf(cell: Vector) -> Vector {
  return (cell - CELL_BIAS) * UNITS_PER_BLOCK;
}

fn indexInSection(cell: Vector) -> i32 {
  return dot(cell & Vector(LOCAL_MASK), Vector(1, SECTION_SIDE * SECTION_SIDE, SECTION_SIDE));
}
