// A point's way through the shapes of blocks, as the game casts it.
const LEAST_SQUARE = 1000;
const INSIDE_PARTS = 1000;

// Each of these is a share of a way: a distance, and the travel on the same axis.
var<private> slabEntry: vec2<i32>;
var<private> slabExit: vec2<i32>;
var<private> rayHit: vec2<i32>;

/** Where `castRay` last hit, and which block. */
var<private> rayPoint: Vector;
var<private> rayBlock: i32;

fn isSooner(share: vec2<i32>, other: vec2<i32>) -> bool {
  return lateness(share.x, share.y, other.x, other.y) < 0;
}

fn crossesBox(low: Vector, high: Vector, start: Vector, way: Vector) -> bool {
  if (!touches(lowOfMove(start, way), highOfMove(start, way), low, high)) {
    return false;
  }
  let entries = select(low - start, start - high, way < Vector());
  let exits = select(high - start, start - low, way < Vector());
  let moving = nonZeroAxes(way);
  for (var axes = moving; axes != 0; axes &= axes - 1) {
    let axis = countTrailingZeros(axes);
    let entry = vec2(entries[axis], abs(way[axis]));
    let exit = vec2(exits[axis], abs(way[axis]));
    slabEntry = select(slabEntry, entry, (axes == moving) | isSooner(slabEntry, entry));
    slabExit = select(slabExit, exit, (axes == moving) | isSooner(exit, slabExit));
  }
  return !isSooner(slabExit, slabEntry) && slabEntry.x < slabEntry.y && slabExit.x > 0;
}

fn tryShape(low: Vector, high: Vector, start: Vector, way: Vector) {
  if (!crossesBox(low, high, start, way)) {
    return;
  }
  let inside = vec2(1, INSIDE_PARTS);
  let skimsTop = any((start == high) & (way == Vector()));
  let hit = select(slabEntry, inside, slabEntry.x < 0);
  if ((slabEntry.x > 0 || (!skimsTop && isSooner(inside, slabExit))) && isSooner(hit, rayHit)) {
    rayHit = hit;
  }
}

fn castRay(start: Vector, way: Vector) -> bool {
  let travels = abs(way);
  var cell = cellsOf(start);
  let inCell = start - cornerOf(cell);
  var exits = select(UNITS_PER_BLOCK - inCell, inCell, way < Vector());
  rayHit = vec2(1);
  for (var isOnWay = smallSquareOf(way) >= LEAST_SQUARE; isOnWay;) {
    let block = blockWith(CellTrait_Solid, cell);
    rayBlock = block;
    for (var index = 0; index < materialOf(block, MaterialWord_BoxCount); index++) {
      let box = materialOf(block, MaterialWord_Boxes) + index * BOX_BYTES;
      tryShape(cornerOf(cell) + loadVector(box), cornerOf(cell) + loadVector(box + 16), start, way);
    }
    let leaving = axesOf(exits < travels);
    isOnWay = leaving != 0 && rayHit.x == rayHit.y;
    var axis = min(countTrailingZeros(leaving), Z);
    for (var axes = leaving & (leaving - 1); axes != 0; axes &= axes - 1) {
      let other = countTrailingZeros(axes);
      axis = select(axis, other, lateness(exits[other], travels[other], exits[axis], travels[axis]) <= 0);
    }
    cell += sign(way) * onesOn(bitOf(axis));
    exits += UNITS_PER_BLOCK * onesOn(bitOf(axis));
  }
  rayPoint = start + partOf(way, rayHit.x, rayHit.y);
  return rayHit.x != rayHit.y;
}
