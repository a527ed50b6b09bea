// Files in abi/ are compiled twice, by AssemblyScript and by TypeScript, so that the kernel and
// its host share one definition of each number. They import nothing and hold only constants.

/** This rises whenever the same input could give another result or another hash. */
export const PHYSICS_VERSION = 3;

/** Lengths and speeds are whole numbers of units, in which 0.04, 0.98 and every 1/32 of a block are exact. */
export const UNITS_PER_BLOCK = 100000;

/** This stands for the coefficient 1. Restitution, drag, friction and slipperiness count in parts of this. */
export const WHOLE = 100000;

/** A position counts from the middle of its frame: see frame.ts. This leaves room below 2^31 for one tick's motion and the largest entity. */
export const MAX_POSITION_UNITS = 20000 * UNITS_PER_BLOCK;

/** This limit is per tick and axis. It keeps every product of the contact rules inside 64 bits. */
export const MAX_SPEED_UNITS = 200 * UNITS_PER_BLOCK;

/** A swept entity that makes this many contacts gives up the rest of that tick's motion. */
export const MAX_CONTACTS_PER_TICK = 64;

/** No more colliders than this fit into a cube of five quarters of their width. More are a crowd, and drift apart. */
export const MAX_CROWD = 9;

/** The expiry of an entity without a lifetime, and the first tick that a world cannot reach. */
export const NEVER_TICK = 2147483647;

/** The slipperiness of ordinary blocks, on which `groundDrag` applies as given. */
export const DEFAULT_SLIPPERINESS = 60000;

/** Added before a division by WHOLE, this rounds to nearest with ties toward zero. */
export const JUST_UNDER_HALF = WHOLE / 2 - 1;

/**
 * Velocity is whole, so a rebound that keeps energy exactly can misplace the end of the move by 2v/g. Past this much,
 * the place is kept and the energy is not. A drop of 10 blocks stays within it at any gravity.
 */
export const MAX_MISPLACEMENT_UNITS = UNITS_PER_BLOCK / 32;

/** Two balls of the scoreboard rule are worked out in coarse steps, so that every product fits 32 bits. No length has this many. */
export const PAIR_STEPS = 10000;
