// Sets of axes are bit masks. WGSL keeps the word `move` for itself, so here a move is a `path`.
alias Vector = vec3<i32>;

const X = 0;
const Y = 1;
const Z = 2;
const ALL_AXES = 7;

fn axesOf(mask: vec3<bool>) -> i32 {
  return dot(Vector(mask), Vector(1, 2, 4));
}

fn nonZeroAxes(a: Vector) -> i32 {
  return axesOf(a != Vector());
}

fn bitOf(index: i32) -> i32 {
  return 1i << u32(index);
}

fn hasAxis(axes: i32, axis: i32) -> bool {
  return (axes & bitOf(axis)) != 0;
}

fn withAxis(a: Vector, axis: i32, value: i32) -> Vector {
  return select(a, Vector(value), Vector(X, Y, Z) == Vector(axis));
}

fn onesOn(axes: i32) -> Vector {
  return (Vector(axes) >> vec3(0u, 1u, 2u)) & Vector(1);
}

fn lowOfMove(start: Vector, path: Vector) -> Vector {
  return start + min(path, Vector());
}

fn highOfMove(start: Vector, path: Vector) -> Vector {
  return start + max(path, Vector());
}

fn largest(a: Vector) -> i32 {
  return max(abs(a.x), max(abs(a.y), abs(a.z)));
}

/** `a * part / whole`, rounded toward zero. */
fn partOf(a: Vector, part: i32, whole: i32) -> Vector {
  var result = Vector();
  for (var axis = X; axis <= Z; axis++) {
    result = withAxis(result, axis, quotient(product(a[axis], part), whole));
  }
  return result;
}

fn isWithin(a: Vector, limit: i32) -> bool {
  return largest(a) <= limit;
}

fn touches(low: Vector, high: Vector, otherLow: Vector, otherHigh: Vector) -> bool {
  return all((low <= otherHigh) & (otherLow <= high));
}

fn overlaps(low: Vector, high: Vector, otherLow: Vector, otherHigh: Vector) -> bool {
  return all((low < otherHigh) & (otherLow < high));
}

fn horizontal(a: Vector) -> Vector {
  return Vector(a.x, 0, a.z);
}

fn squareOf(a: Vector) -> Wide {
  return plus(plus(product(a.x, a.x), product(a.y, a.y)), product(a.z, a.z));
}

/** The square of a short vector. A long one gives some number above 10^8, which is enough to compare with a small limit. */
fn smallSquareOf(a: Vector) -> i32 {
  let short = min(abs(a), Vector(20000));
  return dot(short, short);
}
