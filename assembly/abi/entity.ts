// What the numbers in an entity's columns mean. The columns themselves are in columns.generated.ts.

/** Columns hold a multiple of this many entities, so that the last vector load stays inside. */
export const LANES_PER_VECTOR = 4;

/** A store has at least this many slots, so that the body sets fit into one column's memory. */
export const LEAST_CAPACITY = 512;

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
  Count,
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
