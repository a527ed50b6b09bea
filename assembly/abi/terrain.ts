/** Sections are cubes of 16 blocks a side. Their cells are stored by y, then z, then x. */
export const SECTION_SHIFT = 4;
export const SECTION_SIDE = 1 << SECTION_SHIFT;
export const SECTION_CELLS = SECTION_SIDE * SECTION_SIDE * SECTION_SIDE;
/** The bits of a cell's coordinate that count within its section. */
export const LOCAL_MASK = SECTION_SIDE - 1;

/** The palette index of air, in all its kinds. */
export const AIR = 0;

/** A cell's coordinate is its block's coordinate within the frame plus this, and so is never negative. */
export const CELL_BIAS = 20480;
export const SECTION_BIAS = CELL_BIAS >> SECTION_SHIFT;

/** A section has a bitmap for each of these, with a bit for each cell whose block has the trait. */
export enum CellTrait {
  /** The block is neither air nor passable. To the scoreboard rule it is a cube. */
  Occupied,
  /** The block can act on an entity that has a size. A flower cannot. */
  Obstacle,
  /** It has a collision shape. */
  Solid,
  /** Its shape reaches out of its cell, as a fence's does. */
  Overhanging,
  /** A bounce off it is not an ordinary one: it has a restitution of its own, or stands for unloaded terrain. */
  Special,
  /** It acts on what is inside its cell, as a fluid or a cobweb does. */
  Medium,
  /** It is a medium, and more than plain fluid to the game's rule. */
  Acting,
  /** It is neither like air nor a plain cube. Stone is a plain cube, and a slab or ice is not. */
  Unusual,
  Count,
}

/**
 * A section's record starts with those bitmaps. A cache line follows, with three uint16: the palette index of all
 * occupied cells if they are alike (or else 0), a bit for each trait that any cell has, and 1 once all that is derived. Then come the blocks, as a
 * uint16 palette index for each cell.
 */
export const BITMAP_BYTES = SECTION_CELLS / 8;
export const SECTION_SOLE_BLOCK_OFFSET = CellTrait.Count * BITMAP_BYTES;
export const SECTION_TRAITS_OFFSET = SECTION_SOLE_BLOCK_OFFSET + 2;
export const SECTION_INDEXED_OFFSET = SECTION_SOLE_BLOCK_OFFSET + 4;
export const SECTION_BLOCKS_OFFSET = SECTION_SOLE_BLOCK_OFFSET + 64;
export const SECTION_BYTES = SECTION_BLOCKS_OFFSET + 2 * SECTION_CELLS;

/** The directory is a hash table from a section's coordinates to its record. It is at most a quarter full. */
export const DIRECTORY_ENTRY_BYTES = 16;

/** An entry has this for an address until the section is first needed. Most sections of a map never are. */
export const NOT_FETCHED = 1;

/** An entry is a key of 64 bits, and then an address. The key holds y, z and x in sections from the origin, y plus SECTION_BIAS and the others plus KEY_BIAS. */
export const KEY_BITS_PER_AXIS = 22;
export const KEY_BIAS = 1 << (KEY_BITS_PER_AXIS - 1);
/** These are the halves of 2^64 over the golden ratio, which spreads neighbouring keys evenly. */
export const KEY_SCRAMBLER_HIGH = 0x9e3779b9;
export const KEY_SCRAMBLER_LOW = 0x7f4a7c15;

/** The int32 words of a palette entry. */
export enum MaterialWord {
  /** A bit for each `CellTrait`. */
  Traits,
  /** A bounce off the block has the entity's own restitution, kept between these two. */
  LeastRestitution,
  MostRestitution,
  Slipperiness,
  /** The address of its collision boxes. */
  Boxes,
  BoxCount,
  /** The share of velocity that a swept entity loses in each tick inside the block. */
  Damping,
  /** The rest are for fluids and for the game's rule, whose enums are in game.ts. */
  Fluid,
  FluidLevel,
  LivingBounce,
  OtherBounce,
  SpeedFactor,
  Effect,
  Facts,
  /** A bit for each `Kind` to which the block does something that is not modelled. */
  UnmodelledKinds,
  Count,
}

/** A box is two vectors of four int32 (x, y, z, 0), in units. The boxes of a shape count from its block's corner. */
export const BOX_BYTES = 32;
