// A position is 32 bits, which reach 20,000 blocks either way. So on x and z the world is cut into frames of 40,000 blocks.
// An entity's anchor says which frame it is in, and its position counts from the middle of that. The origin's frame has the
// anchor 0. A seam belongs to the frame that is nearer to the origin, so each place has just one anchor.

export const FRAME_BLOCKS = 40000;

/** An anchor is two int16: the frame on x in the low half, and on z in the high. They go this far either way. */
export const MOST_FRAMES = 750;

/** A coarse coordinate counts units in steps of 2 to this power, from the origin. It is an int32 for any place in the world. */
export const COARSE_SHIFT = 11;
export const FRAME_COARSE_STEPS = 1953125;
