// The numbers of the game's rule, for the kernel, its host and the shader.

/** Which of the game's ticks an entity has. Snapshots hold these numbers, so a new member goes last. */
export enum Kind {
  None,
  Living,
  Item,
  Orb,
  Tnt,
  FallingBlock,
  Minecart,
  Boat,
  Bobber,
  // The kinds from here on travel as a ray.
  Thrown,
  Pearl,
  WindCharge,
  Spit,
  Arrow,
  Trident,
}

/** The bits of `Column.Switches`. Those that go by the game's version are described in src/analytic/game/rules.ts. */
export enum Switch {
  FineCutoff = 1 << 0,
  WeakerBounce = 1 << 1,
  ModernBoats = 1 << 2,
  BedsBounce = 1 << 3,
  Aquatic = 1 << 4,
  ModernMove = 1 << 5,
  SpeedFactors = 1 << 6,
  NetherUpdate = 1 << 7,
  CavesUpdate = 1 << 8,
  FineReach = 1 << 9,
  SupportingBlock = 1 << 10,
  StepsToTops = 1 << 11,
  SweptEffects = 1 << 12,
  OrbsBounce = 1 << 13,
  SpringUpdate = 1 << 14,
  Restitution = 1 << 15,
  /** It loses a velocity that is under the cutoff, as the living do. */
  HasCutoff = 1 << 29,
  /** Its gravity is a player's while it moves up. */
  SlowFalling = 1 << 30,
}

/** The living lose a velocity under the first of these, or before 1.9 under the second. */
export const CUTOFF_UNITS = 300;
export const OLD_CUTOFF_UNITS = 500;

/** Before 1.13, an entity felt water with its box made this much lower at the top and higher at the bottom. */
export const OLD_FLUID_MARGIN_UNITS = 40000;

/** The bits of `Column.Stance`: what an entity remembers of its last tick, and its controls. All are 0 in free flight. */
export enum Stance {
  OnGround = 1,
  InWater = 2,
  /** A bobber has reached water. */
  Bobbing = 4,
  /** A boat began its last tick in water or on land. */
  Borne = 8,
  /** The `Effect` that slows its next move. */
  Caught = 3 << 4,
  /** It was stuck, and its block has gone. The game takes a tick to notice that. */
  Loosened = 64,
  /** Two signed bytes: how many cells from its own, on x and on z, the block is that holds it up. */
  Support = 0xffff << 8,
  /** The ticks until it may jump again. */
  JumpDelay = 15 << 24,

  // The host sets these.
  /** It has `Column.Steering`. */
  Walks = 128,
  Jumps = 1 << 28,
  Sprints = 1 << 29,
}

export const CONTROLS = Stance.Walks | Stance.Jumps | Stance.Sprints;

/** `Column.Steering` and `Column.Heading` are each two int16, for x and for z, in parts of this. */
export const STEERING_WHOLE = 30000;

export const CAUGHT_SHIFT = 4;
export const SUPPORT_X_SHIFT = 8;
export const SUPPORT_Z_SHIFT = 16;
export const JUMP_DELAY_SHIFT = 24;

/** What a block does to an entity that is in it. Slime acts on one that stands on it. */
export enum Effect {
  None,
  // These three slow the next move.
  Cobweb,
  PowderSnow,
  BerryBush,
  BubblesUp,
  BubblesDown,
  Honey,
  SoulSand,
  Slime,
}

export enum Fluid {
  None,
  Water,
  Lava,
}

/** The bits of `MaterialWord.Facts`. They are described in src/analytic/game/blocks.ts. */
export enum BlockFact {
  HidesFooting = 1,
  IsClimbable = 2,
  StopsFlow = 4,
  IsWall = 8,
}
