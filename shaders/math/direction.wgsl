// A direction is a unit vector in fixed point.
const DIRECTION_BITS = 26;
const AMOUNT_BITS = 8;

fn lengthOf(a: Vector) -> i32 {
  return squareRoot(squareOf(a));
}

fn directionOf(a: Vector) -> Vector {
  let scaled = a << vec3(u32(countLeadingZeros(largest(a)) - 2));
  return partOf(scaled, 1 << DIRECTION_BITS, lengthOf(scaled));
}

fn componentOf(amount: i32, cosine: i32) -> i32 {
  let exact = product(amount, cosine);
  let rounded = plus(exact, wide(-i32(isNegative(exact))));
  const HIGH_BITS = DIRECTION_BITS + AMOUNT_BITS - 32;
  return (i32(rounded.y) + (1 << (HIGH_BITS - 1))) >> HIGH_BITS;
}

fn vectorAlong(direction: Vector, amount: i32) -> Vector {
  return Vector(componentOf(amount, direction.x), componentOf(amount, direction.y), componentOf(amount, direction.z));
}
