// WGSL has no integers of 64 bits. A `Wide` is the low half and the high half of one, in two's complement.
alias Wide = vec2<u32>;

fn wide(value: i32) -> Wide {
  return Wide(u32(value), u32(value >> 31u));
}

fn plus(a: Wide, b: Wide) -> Wide {
  return Wide(a.x + b.x, a.y + b.y + u32(a.x + b.x < a.x));
}

fn minus(a: Wide, b: Wide) -> Wide {
  return Wide(a.x - b.x, a.y - b.y - u32(a.x < b.x));
}

fn isNegative(a: Wide) -> bool {
  return i32(a.y) < 0;
}

/** Compares the two as unsigned numbers. */
fn isBelow(a: Wide, b: Wide) -> bool {
  return a.y < b.y || (a.y == b.y && a.x < b.x);
}

fn atLeastZero(a: Wide) -> Wide {
  return select(a, Wide(), isNegative(a));
}

fn unsignedProduct(a: u32, b: u32) -> Wide {
  let inner = (a >> 16u) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16u);
  let outer = (a & 0xffffu) * (b >> 16u) + (inner & 0xffffu);
  return Wide(a * b, (a >> 16u) * (b >> 16u) + (inner >> 16u) + (outer >> 16u));
}

fn product(a: i32, b: i32) -> Wide {
  return unsignedProduct(u32(a), u32(b)) - Wide(0u, u32((a >> 31u) & b) + u32((b >> 31u) & a));
}

fn times(a: Wide, b: u32) -> Wide {
  return unsignedProduct(a.x, b) + Wide(0u, a.y * b);
}

/** Divides, and rounds down. The dividend must not be negative, and the divisor must be below 2^31. */
fn over(dividend: Wide, divisor: u32) -> Wide {
  var rest = dividend.y % divisor;
  var low = dividend.x;
  if (rest == 0u) {
    low /= divisor;
  } else {
    // Long division: the dividend's bits leave at the top as the quotient's come in at the bottom.
    for (var bit = 0; bit < 32; bit++) {
      rest = (rest << 1u) | (low >> 31u);
      let fits = u32(rest >= divisor);
      rest -= fits * divisor;
      low = (low << 1u) | fits;
    }
  }
  return Wide(low, dividend.y / divisor);
}

/** Divides, and rounds toward zero. The result is clamped to ±2^30. */
fn quotient(dividend: Wide, divisor: i32) -> i32 {
  let size = over(select(dividend, minus(Wide(), dividend), isNegative(dividend)), u32(abs(divisor)));
  let bounded = i32(select(min(size.x, 1u << 30u), 1u << 30u, size.y != 0u));
  return select(bounded, -bounded, isNegative(dividend) != (divisor < 0));
}
