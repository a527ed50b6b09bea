/** The int32 words that the kernel keeps about the flight of an entity that it follows. A tick that never came is 0. */
export enum MilestoneWord {
  FirstContactTick,
  LastBounceTick,
  /** The tick since which it has rested. */
  RestTick,
  /** The tick in which it first entered the target. */
  EnterTick,
  Apex,
  /** The gap between its box and the target: the least after any tick, and the last. `finishMilestones` writes these. */
  LeastMiss,
  LastMiss,
  /** Only the kernel reads these: the count of bounces so far, and the two halves of the square of the least gap. */
  Bounces,
  LeastSquare,
  Count = LeastSquare + 2,
}

export const NO_TARGET = -1;
