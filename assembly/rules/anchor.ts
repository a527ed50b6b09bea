// An entity that has crossed a seam in its tick moves on to the next frame: see abi/frame.ts.

import { Column } from '../abi/columns.generated';
import { MAX_POSITION_UNITS } from '../abi/units';
import { add, isWithin, xOf, zOf } from '../math/vector';
import { frame, framesBeyond, framesOf, wrapped } from '../store/frame';
import { dropClearBox, getVector, set, setVector, useFrameOf } from '../store/lane';

/** Call this once the tick has been reported. No short path crosses a seam, as clear boxes and floor boxes end before it. */
export function reanchor(lane: usize): void {
  const position = getVector(lane, Column.X);
  if (isWithin(position, MAX_POSITION_UNITS - 1)) return;
  const steps = framesBeyond(position);
  const frames = add(framesOf(frame.anchor), steps);
  setVector(lane, Column.X, wrapped(position, i32x4.neg(steps)));
  set(lane, Column.Anchor, (zOf(frames) << 16) | (xOf(frames) & 0xffff));
  dropClearBox(lane);
  useFrameOf(lane);
}
