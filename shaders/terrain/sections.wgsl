// Reads the kernel's directory and section records. An entity stays in one section for long, so the last is kept.
var<private> lastSection = Vector(-1);
var<private> lastRecord: i32;

fn keyOf(section: Vector) -> Wide {
  let biased = vec3<u32>(section + horizontal(Vector(KEY_BIAS - SECTION_BIAS)));
  let low = (biased.z << KEY_BITS_PER_AXIS) | biased.x;
  return Wide(low, (biased.y << (2 * KEY_BITS_PER_AXIS - 32)) | (biased.z >> (32 - KEY_BITS_PER_AXIS)));
}

fn entryFor(key: Wide) -> i32 {
  let bits = u32(setting(Setting_DirectoryBits));
  var index = (times(key, KEY_SCRAMBLER_LOW).y + key.x * KEY_SCRAMBLER_HIGH) >> (32u - bits);
  loop {
    let entry = setting(Setting_Directory) + i32(index) * DIRECTORY_ENTRY_BYTES;
    let found = Wide(u32(load(entry)), u32(load(entry + 4)));
    if (all(found == key) || all(found == Wide())) {
      return entry;
    }
    index = (index + 1u) & ((1u << bits) - 1u);
  }
}

fn sectionAt(cell: Vector) -> i32 {
  let section = cellFromOrigin(cell) >> vec3(SECTION_SHIFT);
  if (any(section != lastSection)) {
    let surfaceY = setting(Setting_GroundCell) >> SECTION_SHIFT;
    let belowSky = select(setting(Setting_BuriedSection), setting(Setting_SurfaceSection), section.y == surfaceY);
    let record = load(entryFor(keyOf(section)) + 8);
    lastRecord = select(select(belowSky, setting(Setting_SkySection), section.y > surfaceY), record, record != 0);
    lastSection = section;
  }
  return lastRecord;
}

fn cellHas(section: i32, index: i32, cellTrait: i32) -> bool {
  return (load(section + cellTrait * BITMAP_BYTES + (index >> 3u)) & bitOf(index & 31)) != 0;
}

fn blockIn(section: i32, index: i32) -> i32 {
  return (load(section + SECTION_BLOCKS_OFFSET + 2 * index) >> u32(16 * (index & 1))) & 0xffff;
}

fn isOccupiedAtUnits(point: Vector) -> bool {
  return cellHas(sectionAt(cellsOf(point)), indexInSection(cellsOf(point)), CellTrait_Occupied);
}

/** A block without the trait reads as air. */
fn blockWith(cellTrait: i32, cell: Vector) -> i32 {
  let section = sectionAt(cell);
  if (!cellHas(section, indexInSection(cell), cellTrait)) {
    return AIR;
  }
  return blockIn(section, indexInSection(cell));
}

fn blockOfCell(cell: Vector) -> i32 {
  return blockIn(sectionAt(cell), indexInSection(cell));
}
