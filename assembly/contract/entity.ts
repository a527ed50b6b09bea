/**
 * An entity is one int32 in each of these columns. A vector is three neighbours, x first.
 * The order matters: ticks change only the columns before Id, and the hash covers X to Tag.
 */
export enum Column {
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
  /** 1 once a scoreboard entity has landed. While a swept one sticks: its low sides' axes, then its high sides'. */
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
  /** The entity is removed after this tick. */
  ExpiryTick,
  Tag,

  /** `Report` bits: what the host wants to hear of this entity. */
  Reports,
  /** Kept by the kernel for speed, and 0 for a new entity. See base/marks.ts. */
  PairMarks,
  Count,
}

export const CHANGING_COLUMN_COUNT = Column.Id;
export const FIRST_HASHED_COLUMN = Column.X;
export const LAST_HASHED_COLUMN = Column.Tag;

/** Columns hold a multiple of this many entities, so that the last vector load stays inside. */
export const LANES_PER_VECTOR = 4;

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
