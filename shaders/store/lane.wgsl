// One invocation steps one entity, which lives in these variables meanwhile.
var<private> slot: i32;

var<private> position: Vector;
var<private> velocity: Vector;
var<private> acceleration: Vector;
var<private> remainder: Vector;
var<private> state: i32;
var<private> attached: i32;
var<private> stance: i32;
var<private> bounces: i32;
var<private> expiryTick: i32;
var<private> notes: i32;

/** Where it was at the start of the tick. */
var<private> previousPosition: Vector;

// These are the fixed columns that every tick reads. The others stay in the store.
var<private> order: i32;
var<private> contact: i32;
var<private> drags: Vector;
var<private> lowCornerOffset: Vector;
var<private> highCornerOffset: Vector;

/** A column in which all entities are alike is stored as one value. The bits of its start are then inverted. */
fn placeOf(column: i32) -> i32 {
  let start = setting(Setting_ColumnStarts + column);
  return select(start + slot, ~start, start < 0);
}

fn stored(column: i32) -> i32 {
  return store[placeOf(column)];
}

fn storedVector(columnX: i32) -> Vector {
  return Vector(stored(columnX), stored(columnX + 1), stored(columnX + 2));
}

fn setStored(column: i32, value: i32) {
  store[placeOf(column)] = value;
}

fn setStoredVector(columnX: i32, value: Vector) {
  setStored(columnX, value.x);
  setStored(columnX + 1, value.y);
  setStored(columnX + 2, value.z);
}

fn loadLane() {
  position = storedVector(Column_X);
  frames = framesOf(stored(Column_Anchor));
  velocity = storedVector(Column_VelocityX);
  acceleration = storedVector(Column_AccelerationX);
  remainder = storedVector(Column_RemainderX);
  attached = stored(Column_Attached);
  stance = stored(Column_Stance);
  bounces = stored(Column_Bounces);
  notes = stored(Column_Notes);
  order = stored(Column_Order);
  contact = stored(Column_Contact);
  drags = Vector(stored(Column_HorizontalDrag), stored(Column_VerticalDrag), stored(Column_HorizontalDrag));
  lowCornerOffset = Vector(-1, 0, -1) * stored(Column_HalfWidth);
  highCornerOffset = withAxis(-lowCornerOffset, Y, stored(Column_Height));
}

fn storeLane() {
  setStoredVector(Column_X, position);
  setStored(Column_Anchor, presentAnchor());
  setStoredVector(Column_VelocityX, velocity);
  setStoredVector(Column_AccelerationX, acceleration);
  setStoredVector(Column_RemainderX, remainder);
  setStored(Column_Attached, attached);
  setStored(Column_Stance, stance);
  setStored(Column_Bounces, bounces);
  setStored(Column_ExpiryTick, expiryTick);
  setStored(Column_Notes, notes);
}

/** All that a tick may change, but for the notes. */
struct SavedState {
  position: Vector,
  velocity: Vector,
  remainder: Vector,
  accelerationY: i32,
  state: i32,
  attached: i32,
  stance: i32,
  bounces: i32,
}

fn savedState() -> SavedState {
  return SavedState(position, velocity, remainder, acceleration.y, state, attached, stance, bounces);
}

fn restoreState(saved: SavedState) {
  position = saved.position;
  velocity = saved.velocity;
  remainder = saved.remainder;
  acceleration.y = saved.accelerationY;
  state = saved.state;
  attached = saved.attached;
  stance = saved.stance;
  bounces = saved.bounces;
}

fn countBounce() {
  bounces += i32(bounces < 0x7fffffff);
}
