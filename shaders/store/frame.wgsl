// Positions count from the middle of the entity's frame. Only the terrain and the sensors ask which frame that is.
const OVERRUN_UNITS = MAX_POSITION_UNITS + 2 * MAX_SPEED_UNITS;
const MOST_COARSE_STEPS = (21000 * UNITS_PER_BLOCK) >> COARSE_SHIFT;

/** The entity's anchor, as its frame on each axis. */
var<private> frames: Vector;

fn framesOf(anchor: i32) -> Vector {
  return Vector(extractBits(anchor, 0u, 16u), 0, anchor >> 16u);
}

fn presentAnchor() -> i32 {
  return insertBits(frames.x, frames.z, 16u, 16u);
}

/** A cell of the present frame, as the origin's frame would count it. */
fn cellFromOrigin(cell: Vector) -> Vector {
  return cell + frames * FRAME_BLOCKS;
}

fn isInWorld(place: Vector) -> bool {
  let hasNext = (frames * sign(place) < Vector(MOST_FRAMES)) & vec3(true, false, true);
  return all(abs(place) <= select(Vector(MAX_POSITION_UNITS), Vector(OVERRUN_UNITS), hasNext));
}

fn framesBeyond(place: Vector) -> Vector {
  // A seam belongs to the frame that is nearer to the origin.
  let limits = MAX_POSITION_UNITS - Vector(frames * sign(place) < Vector());
  return sign(place) * Vector(abs(place) > limits);
}

/** Turns coarse coordinates into units of the present frame. */
fn unitsFrom(coarse: Vector) -> Vector {
  let middle = frames * FRAME_COARSE_STEPS;
  return (clamp(coarse, middle - MOST_COARSE_STEPS, middle + MOST_COARSE_STEPS) - middle) << vec3(COARSE_SHIFT);
}
