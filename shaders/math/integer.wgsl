/** `size * share / WHOLE` rounded down, in parts that fit 32 bits. */
fn scaleSize(size: u32, share: u32) -> u32 {
  let rest = size % WHOLE;
  return (size / WHOLE) * share + (rest * (share / 1000u) + rest * (share % 1000u) / 1000u) / (WHOLE / 1000u);
}

/** `value * share / WHOLE`, rounded toward zero. */
fn scale(value: i32, share: i32) -> i32 {
  return sign(value) * sign(share) * i32(scaleSize(u32(abs(value)), u32(abs(share))));
}

/** Returns the remainder that `scale` drops. The products may wrap, but their difference does not. */
fn leftByScale(value: i32, share: i32) -> i32 {
  return value * share - scale(value, share) * WHOLE;
}

fn scaleWide(value: Wide, share: i32) -> Wide {
  let wholes = over(value, WHOLE);
  return plus(times(wholes, u32(share)), Wide(scaleSize(value.x - wholes.x * WHOLE, u32(share)), 0u));
}

/** The value must be below 2^62. The root is rounded down. */
fn squareRoot(value: Wide) -> i32 {
  var root = 0;
  for (var bit = 1i << 30u; bit > 0; bit >>= 1u) {
    root = select(root | bit, root, isBelow(value, product(root | bit, root | bit)));
  }
  return root;
}
