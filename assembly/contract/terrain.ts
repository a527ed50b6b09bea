/** Sections are cubes of 16 blocks a side, stored y, then z, then x. */
export const SECTION_SHIFT = 4;
export const SECTION_SIDE = 1 << SECTION_SHIFT;
export const SECTION_CELLS = SECTION_SIDE * SECTION_SIDE * SECTION_SIDE;

/** The palette index of air, in all its kinds. */
export const AIR = 0;

/** A cell is a block coordinate plus this, so never negative. A multiple of SECTION_SIDE. */
export const CELL_BIAS = 20480;

/**
 * A section record is a bit per cell, set unless it is air; then a cache line that starts with the
 * palette index of all those cells if they are alike, and else 0; then a uint16 palette index per cell.
 */
export const SECTION_SOLE_BLOCK_OFFSET = SECTION_CELLS / 8;
export const SECTION_BLOCKS_OFFSET = SECTION_SOLE_BLOCK_OFFSET + 64;
export const SECTION_BYTES = SECTION_BLOCKS_OFFSET + 2 * SECTION_CELLS;

/** The directory is a hash table from section coordinates to records, at most a quarter full. */
export const DIRECTORY_ENTRY_BYTES = 16;

/** An entry is a key of 64 bits, with y, z and x in it, and then an address. */
export const KEY_BITS_PER_AXIS = 12;
/** The halves of 2^64 over the golden ratio, which spreads neighbouring keys evenly. */
export const KEY_SCRAMBLER_HIGH = 0x9e3779b9;
export const KEY_SCRAMBLER_LOW = 0x7f4a7c15;

/** The int32 words of a palette entry. */
export enum MaterialWord {
  /** A bounce off the block has the entity's own restitution, kept between these two. */
  LeastRestitution,
  MostRestitution,
  Slipperiness,
  /** The address of its collision boxes. */
  Boxes,
  BoxCount,
  Count,
}

/** A box is two vectors of four int32 (x, y, z, 0), in units. Those of a shape count from its block's corner. */
export const BOX_BYTES = 32;

/** A page of terrain/box-cache.ts: a table, 256 boxes, and a cache line so that pages do not evict each other. */
export const CACHE_PAGE_BYTES = SECTION_CELLS + 256 * 32 + 64;

/** CELL_BIAS, in sections. */
export const SECTION_BIAS = CELL_BIAS >> SECTION_SHIFT;
/** The bits of a cell that count within its section. */
export const LOCAL_MASK = SECTION_SIDE - 1;
