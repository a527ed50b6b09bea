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
  /** The sides by which it sticks to blocks: the axes of the low sides, then of the high. The game's rule sets all. */
  Sides = 63,
  /** A sensor holds it. */
  Caught = 64,
  /** It waits for the end of its delay. */
  Delayed = 128,
}

/** What a collider remembers of its last tick among others. */
export enum Pile {
  /** It has no deep overlap with another. One that is new, or that the host has moved, is not yet known to be so. */
  Spaced = 1,
  Member = 2,
  /** It had too many impacts, so the solver takes all its contacts, however fast they are. */
  Jammed = 4,
  Crowded = 8,
  /** The bits from here on count the ticks for which it has been still, or if it is not spaced, for which it has overlapped. */
  Tick = 16,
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
  Game,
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
  /** The entity comes from a snapshot of format 1, whose swept rule knew no fluids. */
  IgnoresFluids = 4,
  /** The lane is a copy on which a tick is only tried, so sensors do not see it and nothing is reported. */
  IsTrial = 8,
}

export enum Note {
  /** It has met a block that does something to it in the game, but not here. */
  Unmodelled = 1,
  /** A swept entity reached MAX_CONTACTS_PER_TICK. */
  ContactLimit = 2,
  /** A collider was in a crowd of over MAX_CROWD, and drifted through the others. */
  Crowded = 4,
  // The rest are the faults of the scoreboard rule.
  Tunnelled = 8,
  EnteredBlock = 16,
  EndlessBounce = 32,
  HungFromCeiling = 64,
  Hovering = 128,
  EndlessSlide = 256,
  Creep = 512,
  /** A report counts the entities with each of the notes above. Those below only carry facts to an event or a table. */
  Counted = 1023,
  RemovedBySensor = 1 << 16,
  RemovedByPair = 1 << 17,
  NewlyBuried = 1 << 18,
  /** A pearl has hit, and the columns of its arrival are set. */
  Arrived = 1 << 19,
}
