// The sparse voxel grid: a hash table of the sections that the host has stored, over a default of
// ground below and sky above. The sky is air, or the block that stands for what is not loaded.

import { AIR_SECTION } from '../base/memory';
import { both, either, unionOfEight, zero } from '../base/vector';
import {
  AIR,
  CELL_BIAS,
  DIRECTORY_ENTRY_BYTES,
  KEY_BITS_PER_AXIS,
  KEY_SCRAMBLER_HIGH,
  KEY_SCRAMBLER_LOW,
  SECTION_BIAS,
  SECTION_BLOCKS_OFFSET,
  SECTION_CELLS,
  SECTION_SHIFT,
  SECTION_SOLE_BLOCK_OFFSET,
} from '../contract/terrain';
import { cellOf, indexInSection } from './cells';

const KEY_SCRAMBLER: u64 = (u64(KEY_SCRAMBLER_HIGH) << 32) | KEY_SCRAMBLER_LOW;

let directory: usize = 0;
let directoryBits = 0;
let buriedSection: usize = 0;
let surfaceSection: usize = 0;
let skySection: usize = 0;

/** The first cell above the ground. */
export let groundCell = 0;

/** `address` holds 2^`bits` entries, all zero. */
export function useDirectory(address: usize, bits: i32): void {
  directory = address;
  directoryBits = bits;
}

/** Sections that are not stored read as `buried` below the one that holds `y`, `surface` in it, and `sky` above. */
export function useGround(y: i32, buried: usize, surface: usize, sky: usize): void {
  groundCell = y + CELL_BIAS;
  buriedSection = buried;
  surfaceSection = surface;
  skySection = load<u16>(sky, SECTION_BLOCKS_OFFSET) === AIR ? AIR_SECTION : sky;
}

export function isSkyAir(): bool {
  return skySection === AIR_SECTION;
}

function keyOf(sectionX: i32, sectionY: i32, sectionZ: i32): u64 {
  return (u64((sectionY << KEY_BITS_PER_AXIS) | sectionZ) << KEY_BITS_PER_AXIS) | u64(sectionX);
}

/** The entry that holds `key`, or else the empty one where it belongs. No section has the key 0. */
function entryFor(key: u64): usize {
  let index = i32((key * KEY_SCRAMBLER) >> u64(64 - directoryBits));
  let entry = directory + index * DIRECTORY_ENTRY_BYTES;
  while (load<u64>(entry) !== key && load<u64>(entry) !== 0) {
    index = (index + 1) & ((1 << directoryBits) - 1);
    entry = directory + index * DIRECTORY_ENTRY_BYTES;
  }
  return entry;
}

/** Coordinates count sections from the origin. A `section` of 0 takes one out, and leaves its entry taken. */
export function putSection(x: i32, y: i32, z: i32, section: usize): void {
  const key = keyOf(x + SECTION_BIAS, y + SECTION_BIAS, z + SECTION_BIAS);
  const entry = entryFor(key);
  store<u64>(entry, key);
  store<usize>(entry, section, 8);
}

/** Derives the rest of a record from its blocks. */
export function indexSection(section: usize): void {
  let everyBit = i16x8.splat(-1);
  let anyBit = zero();
  for (let eight = 0; eight < SECTION_CELLS / 8; eight++) {
    const blocks = v128.load(section + eight * 16, SECTION_BLOCKS_OFFSET);
    const isAir = i16x8.eq(blocks, zero());
    store<u8>(section + eight, ~i16x8.bitmask(isAir));
    everyBit = both(everyBit, either(blocks, isAir));
    anyBit = either(anyBit, blocks);
  }
  // Blocks are all alike when no bit is set in some and clear in others.
  const block = unionOfEight(anyBit);
  store<u16>(section, (block & unionOfEight(v128.not(everyBit))) === 0 ? block : 0, SECTION_SOLE_BLOCK_OFFSET);
}

/** The record of the section that holds a cell. */
export function sectionAt(x: i32, y: i32, z: i32): usize {
  const sectionY = y >> SECTION_SHIFT;
  const section = load<usize>(entryFor(keyOf(x >> SECTION_SHIFT, sectionY, z >> SECTION_SHIFT)), 8);
  if (section !== 0) return section;
  const surfaceY = groundCell >> SECTION_SHIFT;
  if (sectionY > surfaceY) return skySection;
  return sectionY === surfaceY ? surfaceSection : buriedSection;
}

function isOccupiedIn(section: usize, index: i32): bool {
  return ((i32(load<u8>(section + (index >> 3))) >> (index & 7)) & 1) !== 0;
}

/** Whether a cell holds anything but air. */
export function isOccupied(x: i32, y: i32, z: i32): bool {
  return isOccupiedIn(sectionAt(x, y, z), indexInSection(x, y, z));
}

export function isOccupiedAtUnits(x: i32, y: i32, z: i32): bool {
  return isOccupied(cellOf(x), cellOf(y), cellOf(z));
}

/** The palette index of a cell's block. The blocks themselves are the last resort, as they miss the cache. */
export function blockAt(x: i32, y: i32, z: i32): i32 {
  const section = sectionAt(x, y, z);
  const index = indexInSection(x, y, z);
  if (!isOccupiedIn(section, index)) return AIR;
  return load<u16>(section, SECTION_SOLE_BLOCK_OFFSET) || load<u16>(section + index * 2, SECTION_BLOCKS_OFFSET);
}
