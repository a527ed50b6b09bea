/**
 * An entity is one int32 in each of these columns. A vector is three neighbours, x first.
 * The order matters: lanes hold the columns before Tag, and give back those before Id. The hash covers X to IgnoredHigh.
 */
export enum Column {
  /** `Report` bits: what the host wants to hear of this entity. */
  Reports,
  // Kept by the kernel for speed; no result depends on them. See schedule/clear-box.ts.
  ClearLowX,
  ClearLowY,
  ClearLowZ,
  ClearHighX,
  ClearHighY,
  ClearHighZ,
  /** `Note` bits: what a report may point out. */
  Notes,

  X,
  Y,
  Z,
  VelocityX,
  VelocityY,
  VelocityZ,
  AccelerationX,
  AccelerationY,
  AccelerationZ,
  RemainderX,
  RemainderY,
  RemainderZ,
  State,
  /** `Attachment` bits. */
  Attached,
  Bounces,

  Id,
  HorizontalDrag,
  VerticalDrag,
  HalfWidth,
  Height,
  Restitution,
  BounceFriction,
  GroundDrag,
  RestSpeed,
  Mass,
  /** The layers that it is on, as bits. With none it passes through other entities. */
  Layers,
  /** The layers that it collides with. */
  Mask,
  Order,
  Contact,
  OnImpact,
  Division,
  /** The entity is removed after this tick. While it waits, this is the ticks that it has left. */
  ExpiryTick,
  Tag,
  /** The two halves of the key of the sensor that it ignores, or 0. */
  IgnoredLow,
  IgnoredHigh,

  /** Where it was after the last step, if the host has moved it since. Otherwise a `Sensed`, 0 and 0. */
  SensedX,
  SensedY,
  SensedZ,
  /** Unless it is moving or has ended, the last tick that changed it. What the host does counts for the next tick. */
  ChangedTick,
  /** Kept by the kernel for speed, and 0 for a new entity. See base/marks.ts. */
  PairMarks,
  Count,
}

export const CHANGING_COLUMN_COUNT = Column.Id;
export const LANE_COLUMN_COUNT = Column.Tag;
export const FIRST_HASHED_COLUMN = Column.X;
export const LAST_HASHED_COLUMN = Column.IgnoredHigh;

/** Columns hold a multiple of this many entities, so that the last vector load stays inside. */
export const LANES_PER_VECTOR = 4;

// Snapshots hold the numbers of the enums below, so a new member goes last.

export enum State {
  /** No entity has this slot. */
  Vacant,
  Moving,
  Resting,
  Buried,
  Waiting,
  Lost,
  Removed,
}

export enum Attachment {
  /** Scoreboard only. */
  Landed = 1,
  /** Swept only: the sides by which it sticks to blocks. The low sides' axes, then the high sides'. */
  Sides = 63,
  /** A sensor holds it. */
  Caught = 64,
}

/** Values that no position has. */
export enum Sensed {
  /** It is new. */
  Never = -2147483647,
  InPlace = 2147483647,
}

/** An order of the three stages is the answer to three questions. */
export enum OrderBit {
  AccelerateBeforeDrag = 1,
  AccelerateBeforeStep = 2,
  DragBeforeStep = 4,
}

export enum Contact {
  Swept,
  Scoreboard,
}

export enum OnImpact {
  Bounce,
  Stick,
  Remove,
}

export enum Division {
  Floor,
  Truncate,
}

export enum Report {
  Events = 1,
  Flights = 2,
  /** Set `Note.MovedOn`. The game's entities ask for it, as their contacts are not the game's. */
  MovingOn = 4,
}

export enum Note {
  /** Swept: still had speed after a contact. */
  MovedOn = 1,
  /** Swept: reached MAX_CONTACTS_PER_TICK. */
  ContactLimit = 2,
  /** Swept: had over MAX_CROWD others on top of it, and drifted through them. */
  Crowded = 4,
  // The rest are the faults of the scoreboard rule.
  Tunnelled = 8,
  EnteredBlock = 16,
  EndlessBounce = 32,
  HungFromCeiling = 64,
  Hovering = 128,
  EndlessSlide = 256,
  Creep = 512,
}
