/** The int32 words that the kernel keeps about the flight of an entity that it follows. A tick that never came is 0. */
export enum MilestoneWord {
  FirstContactTick,
  LastBounceTick,
  /** The tick since which it has rested. */
  RestTick,
  /** The tick in which it first entered the target. */
  EnterTick,
  /** The tick in which it was removed or lost, unless its lifetime ended. */
  EndTick,
  /** Where it was at its first contact, and the frame of that place. */
  ContactX,
  ContactY,
  ContactZ,
  ContactAnchor,
  /** One more than the palette index of the block that it first met. An entity counts as air. */
  ContactBlock,
  /** The velocity with which it met the block or the sensor that has stopped it, and one more than that sensor's row. */
  ArrivingX,
  ArrivingY,
  ArrivingZ,
  StoppingSensor,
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
