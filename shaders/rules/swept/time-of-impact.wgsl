// The time of impact of a moving AABB with the terrain. A time is kept exactly, as the fraction `distance / travel`.
var<private> sweepLow: Vector;
var<private> sweepHigh: Vector;
var<private> sweepMove: Vector;

var<private> impactDistance: i32;
var<private> impactTravel: i32;
var<private> tiedSets: i32;
var<private> tiedRestitutions: array<i32, ALL_AXES + 1>;

/** Returns 1 where `distance / travel` is later than `time / timeTravel`, and -1 where it is sooner. */
fn lateness(distance: i32, travel: i32, time: i32, timeTravel: i32) -> i32 {
  let lead = minus(product(distance, timeTravel), product(time, travel));
  return select(i32(any(lead != Wide())), -1, isNegative(lead));
}

fn findContact(low: Vector, high: Vector, block: i32) {
  let backward = sweepMove < Vector();
  let ahead = low - sweepHigh;
  let behind = sweepLow - high;
  let entry = select(ahead, behind, backward);
  let exit = -select(behind, ahead, backward);
  let travel = abs(sweepMove);

  // The boxes meet when the last axis closes its gap.
  var axes = 0;
  var time = -1;
  var timeTravel = 1;
  for (var gaps = axesOf(entry >= Vector()); gaps != 0; gaps &= gaps - 1) {
    let axis = countTrailingZeros(gaps);
    let late = lateness(entry[axis], travel[axis], time, timeTravel);
    if (late >= 0) {
      axes = select(0, axes, late == 0) | bitOf(axis);
      time = entry[axis];
      timeTravel = travel[axis];
    }
  }
  let lead = lateness(time, timeTravel, impactDistance, impactTravel);
  if (lead > 0) {
    return;
  }

  // They miss if they have parted on another axis by then.
  for (var parting = axesOf(exit < travel); parting != 0; parting &= parting - 1) {
    let axis = countTrailingZeros(parting);
    if (lateness(exit[axis], travel[axis], time, timeTravel) <= 0) {
      return;
    }
  }

  if (lead < 0) {
    tiedSets = 0;
  }
  impactDistance = time;
  impactTravel = timeTravel;
  let tied = select(0, tiedRestitutions[axes], (tiedSets & bitOf(axes)) != 0);
  tiedRestitutions[axes] = max(tied, restitutionOn(block));
  tiedSets |= bitOf(axes);
}

fn settleRank(rank: i32, stopped: i32) -> i32 {
  var axes = stopped;
  for (var sets = tiedSets & rank; sets != 0; sets &= sets - 1) {
    let tied = countTrailingZeros(sets);
    if ((tied & stopped) == 0) {
      axes |= tied;
    } else {
      tiedSets ^= bitOf(tied);
    }
  }
  return axes;
}

/** Returns the axes of the first contact, or 0. */
fn sweep(low: Vector, high: Vector, path: Vector) -> i32 {
  sweepLow = low;
  sweepHigh = high;
  setImpact(path, 1, 1);
  tiedSets = 0;
  let pathLow = lowOfMove(low, path);
  let pathHigh = highOfMove(high, path);
  if (isInOpen(pathLow, pathHigh)) {
    return 0;
  }
  // A long move is searched a block at a time, near the line only. The margin covers the rounding.
  let pieces = largest(path) / UNITS_PER_BLOCK + 1;
  let piece = path / pieces;
  for (var done = 0; done < pieces && (done == 0 || lateness(impactDistance, impactTravel, done, pieces) > 0); done++) {
    let pieceLow = lowOfMove(low + done * piece, piece) - pieces;
    let pieceHigh = highOfMove(high + done * piece, piece) + pieces;
    beginShapes(max(pieceLow, pathLow), min(pieceHigh, pathHigh));
    while (nextShape()) {
      findContact(shapeLow, shapeHigh, foundBlock);
    }
  }
  return settleRank(CORNERS, settleRank(EDGES, settleRank(FACES, 0)));
}

fn moveBeforeImpact() -> Vector {
  return partOf(sweepMove, impactDistance, impactTravel);
}

fn restitutionAlong(axis: i32) -> i32 {
  var restitution = 0;
  for (var sets = tiedSets; sets != 0; sets &= sets - 1) {
    let tied = countTrailingZeros(sets);
    restitution = max(restitution, select(0, tiedRestitutions[tied], hasAxis(tied, axis)));
  }
  return restitution;
}

fn setImpact(path: Vector, distance: i32, travel: i32) {
  sweepMove = path;
  impactDistance = distance;
  impactTravel = travel;
}
