/** The kernel tells its host what happened in records of these int32 words. */
export enum RecordWord {
  Type,
  Tick,
  Slot,
  X,
  Y,
  Z,
  VelocityX,
  VelocityY,
  VelocityZ,
  /** Impact only: twice the axis, plus 1 where the face looks along the positive axis. */
  Face,
  /** Impact only: the block's index in the palette. */
  Block,
  /** Pair only: the other entity's id. */
  Other,
  // Flight records only, from here on.
  RemainderX,
  RemainderY,
  RemainderZ,
  AccelerationY,
  State,
  Count,
}

export enum RecordType {
  Impact,
  Pair,
  Rest,
  Lost,
  Removed,
  /** The state before a tick that was not free flight. */
  FlightEnd,
  /** The state after that tick. */
  FlightStart,
}
