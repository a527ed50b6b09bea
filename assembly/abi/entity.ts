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
  /** A scoreboard entity has landed, and lost its gravity. */
  Landed = 1,
  /** A swept entity sticks to blocks by these sides. Three bits for the low sides come first, then three for the high. */
  Sides = 63,
  /** A sensor holds it. */
  Caught = 64,
}

/** The `Sensed` columns hold where sensors last saw an entity, or one of these values, which no position has. */
export enum Sensed {
  /** The entity is new. */
  Never = -2147483647,
  /** The host has not moved it since the last step. */
  InPlace = 2147483647,
}

/** An order of the three stages of a tick is stored as a bit for each pair of stages. */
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
  /** A swept entity still had speed after a contact. */
  MovedOn = 1,
  /** A swept entity reached MAX_CONTACTS_PER_TICK. */
  ContactLimit = 2,
  /** A collider had over MAX_CROWD others on top of it, and drifted through them. */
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
