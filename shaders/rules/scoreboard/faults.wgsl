// Notices when the scoreboard rule does something that a real ball would not. This only sets notes.

fn bounceFaults(axis: i32, restitution: i32, before: Vector, after: Vector) -> i32 {
  let hasCrept = any((before < Vector()) & (before == after)) && stored(Column_BounceFriction) != 0;
  let gravity = -acceleration.y;
  let isEndless =
    axis == Y && after.y + before.y + gravity >= 0 && before.y < 0 && gravity > 0 && restitution < WHOLE;
  return i32(hasCrept) * Note_Creep + i32(isEndless) * Note_EndlessBounce;
}

fn noteLanding(arrivalY: i32) {
  notes &= ~Note_EndlessBounce;
  if (acceleration.y < 0 && arrivalY > 0) {
    notes |= Note_HungFromCeiling;
  }
}

fn skipsBlock(start: Vector, path: Vector) -> bool {
  let pieces = largest(path) / UNITS_PER_BLOCK + 1;
  for (var piece = 1; piece < pieces; piece++) {
    if (isOccupiedAtUnits(start + piece * (path / pieces))) {
      return true;
    }
  }
  return false;
}

fn noteMoveFaults(start: Vector, path: Vector) {
  if (isOccupiedAtUnits(start + path)) {
    notes |= Note_EnteredBlock;
  } else if (!isWithin(path, UNITS_PER_BLOCK) && !isInOpen(lowOfMove(start, path), highOfMove(start, path) + 1)) {
    notes |= i32(skipsBlock(start, path)) * Note_Tunnelled;
  }
}
