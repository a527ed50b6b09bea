// An entity that has crossed a seam in its tick moves on to the next frame.

fn reanchor() {
  let steps = framesBeyond(position);
  frames += steps;
  // The width of a frame does not fit 32 bits, but the difference does.
  position -= (steps * FRAME_COARSE_STEPS) << vec3(COARSE_SHIFT);
}
