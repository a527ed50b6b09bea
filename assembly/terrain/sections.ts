// The sparse voxel grid is a hash table of the sections that the host has stored. Any other section is ground below a
// certain height, and sky above it. The sky is air, or the block that stands for unloaded terrain.

import { Counter } from '../abi/counters';
import {
  AIR,
  BITMAP_BYTES,
  CELL_BIAS,
  CellTrait,
  DIRECTORY_ENTRY_BYTES,
  KEY_BIAS,
  KEY_BITS_PER_AXIS,
  KEY_SCRAMBLER_HIGH,
  KEY_SCRAMBLER_LOW,
  MaterialWord,
  NOT_FETCHED,
  SECTION_BIAS,
  SECTION_BLOCKS_OFFSET,
  SECTION_CELLS,
  SECTION_INDEXED_OFFSET,
  SECTION_SHIFT,
  SECTION_SIDE,
  SECTION_SOLE_BLOCK_OFFSET,
  SECTION_TRAITS_OFFSET,
} from '../abi/terrain';
import { both, either, unionOfEight, xOf, yOf, zero, zOf } from '../math/vector';
import { tally } from '../store/counters';
import { frame } from '../store/frame';
import { fetchSection } from '../store/host';
import { cellsOf, indexInSection } from './cells';
import { closeWindow } from './cube-window';
import { materialOf } from './palette';

const KEY_SCRAMBLER: u64 = (u64(KEY_SCRAMBLER_HIGH) << 32) | KEY_SCRAMBLER_LOW;

@unmanaged
export class VoxelGrid {
  directory: usize;
  directoryBits: i32;
  /** The y of the first cell above the ground. */
  groundCell: i32;
  /** What a section that is not stored holds: below the one with `groundCell`, in that one, and above it. */
  buriedSection: usize;
  surfaceSection: usize;
  skySection: usize;
}

export const voxels = changetype<VoxelGrid>(memory.data(offsetof<VoxelGrid>(), 16));

/**
 * A direct-mapped cache of the directory, for 16 by 8 by 16 sections. It holds unstored sections too, so nearly every
 * lookup takes the same branch, and neighbours share its cache lines.
 */
const RECENT_BYTES = 16 * 8 * 16 * DIRECTORY_ENTRY_BYTES;
const RECENT = memory.data(RECENT_BYTES, 64);

function recentEntry(sectionX: i32, sectionY: i32, sectionZ: i32): usize {
  return RECENT + (((sectionY & 7) << 8) | ((sectionZ & 15) << 4) | (sectionX & 15)) * DIRECTORY_ENTRY_BYTES;
}

/** `address` holds 2^`bits` entries, all zero. */
export function useDirectory(address: usize, bits: i32): void {
  memory.fill(RECENT, 0, RECENT_BYTES);
  voxels.directory = address;
  voxels.directoryBits = bits;
}

export function useGround(y: i32, buried: usize, surface: usize, sky: usize): void {
  closeWindow();
  memory.fill(RECENT, 0, RECENT_BYTES);
  voxels.groundCell = y + CELL_BIAS;
  voxels.buriedSection = buried;
  voxels.surfaceSection = surface;
  voxels.skySection = sky;
}

function keyOf(sectionX: i32, sectionY: i32, sectionZ: i32): u64 {
  return (((u64(sectionY) << KEY_BITS_PER_AXIS) | u64(sectionZ)) << KEY_BITS_PER_AXIS) | u64(sectionX);
}

/** The entry that holds `key`, or else the empty one where it belongs. No section has the key 0. */
function entryFor(key: u64): usize {
  let entry = voxels.directory + i32((key * KEY_SCRAMBLER) >> u64(64 - voxels.directoryBits)) * DIRECTORY_ENTRY_BYTES;
  while (load<u64>(entry) !== key && load<u64>(entry) !== 0) entry = entryAfter(entry);
  return entry;
}

function entryAfter(entry: usize): usize {
  const offset = entry + DIRECTORY_ENTRY_BYTES - voxels.directory;
  return voxels.directory + (offset & ((DIRECTORY_ENTRY_BYTES << voxels.directoryBits) - 1));
}

/** A gap would hide the entries that follow it from a search, so each of those is put in again. */
function removeEntry(gap: usize): void {
  v128.store(gap, zero());
  for (let entry = entryAfter(gap); load<u64>(entry) !== 0; entry = entryAfter(entry)) {
    const held = v128.load(entry);
    v128.store(entry, zero());
    v128.store(entryFor(i64x2.extract_lane(held, 0)), held);
  }
}

/** The coordinates count sections from the origin. A `section` of 0 takes one out. */
export function putSection(x: i32, y: i32, z: i32, section: usize): void {
  const key = keyOf(x + KEY_BIAS, y + SECTION_BIAS, z + KEY_BIAS);
  const entry = entryFor(key);
  closeWindow();
  store<u64>(recentEntry(x + KEY_BIAS, y + SECTION_BIAS, z + KEY_BIAS), 0);
  store<u64>(entry, key);
  store<usize>(entry, section, 8);
  if (section === 0) removeEntry(entry);
}

function traitsOfLane(blocks: usize, lane: i32): i8 {
  return i8(materialOf(load<u16>(blocks + 2 * lane), MaterialWord.Traits));
}

/** The traits of a row of 16 blocks, as a byte for each. */
function traitsOfRow(blocks: usize): v128 {
  const first = i16x8.splat(load<u16>(blocks));
  if (i16x8.all_true(both(i16x8.eq(v128.load(blocks), first), i16x8.eq(v128.load(blocks, 16), first))))
    return i8x16.splat(traitsOfLane(blocks, 0));
  for (let x = 0; x < SECTION_SIDE; x++) store<i8>(ROW_TRAITS + x, traitsOfLane(blocks, x));
  return v128.load(ROW_TRAITS);
}

const ROW_TRAITS = memory.data(SECTION_SIDE, 16);

/** Derives the rest of a section's record from its blocks. */
export function indexSection(section: usize): void {
  let sectionTraits = 0;
  for (let row = 0; row < SECTION_CELLS / SECTION_SIDE; row++) {
    const traits = traitsOfRow(section + SECTION_BLOCKS_OFFSET + row * 2 * SECTION_SIDE);
    for (let trait = 0; trait < CellTrait.Count; trait++) {
      const cells = i8x16.bitmask(i8x16.shl(traits, 7 - trait));
      store<u16>(section + trait * BITMAP_BYTES + 2 * row, cells);
      sectionTraits |= i32(cells !== 0) << trait;
    }
  }
  store<u16>(section, 1, SECTION_INDEXED_OFFSET);
  store<u16>(section, sectionTraits, SECTION_TRAITS_OFFSET);
  store<u16>(section, soleBlockOf(section), SECTION_SOLE_BLOCK_OFFSET);
}

/** Blocks are all alike when no bit is set in some of them and clear in others. */
function soleBlockOf(section: usize): i32 {
  let everyBit = i16x8.splat(-1);
  let anyBit = zero();
  for (let eight = 0; eight < SECTION_CELLS / 8; eight++) {
    const blocks = v128.load(section + eight * 16, SECTION_BLOCKS_OFFSET);
    everyBit = both(everyBit, either(blocks, i16x8.eq(blocks, zero())));
    anyBit = either(anyBit, blocks);
  }
  const block = unionOfEight(anyBit);
  return (block & unionOfEight(v128.not(everyBit))) === 0 ? block : 0;
}

/** The coordinates count sections from the origin. */
export function fetch(x: i32, y: i32, z: i32): usize {
  const section = fetchSection(x, y, z);
  if (load<u16>(section, SECTION_INDEXED_OFFSET) === 0) indexSection(section);
  putSection(x, y, z, section);
  return section;
}

function unstoredSection(sectionY: i32): usize {
  const surfaceY = voxels.groundCell >> SECTION_SHIFT;
  if (sectionY > surfaceY) return voxels.skySection;
  return sectionY === surfaceY ? voxels.surfaceSection : voxels.buriedSection;
}

function lookUp(sectionX: i32, sectionY: i32, sectionZ: i32): usize {
  const key = keyOf(sectionX, sectionY, sectionZ);
  let section = load<usize>(entryFor(key), 8) || unstoredSection(sectionY);
  if (section === NOT_FETCHED) section = fetch(sectionX - KEY_BIAS, sectionY - SECTION_BIAS, sectionZ - KEY_BIAS);
  store<u64>(recentEntry(sectionX, sectionY, sectionZ), key);
  store<usize>(recentEntry(sectionX, sectionY, sectionZ), section, 8);
  return section;
}

/** The record of the section that holds a cell. */
export function sectionAt(x: i32, y: i32, z: i32): usize {
  tally(Counter.TerrainLookups);
  const sectionX = ((x + frame.blocksX) >> SECTION_SHIFT) + (KEY_BIAS - SECTION_BIAS);
  const sectionY = y >> SECTION_SHIFT;
  const sectionZ = ((z + frame.blocksZ) >> SECTION_SHIFT) + (KEY_BIAS - SECTION_BIAS);
  const entry = recentEntry(sectionX, sectionY, sectionZ);
  if (load<u64>(entry) === keyOf(sectionX, sectionY, sectionZ)) return load<usize>(entry, 8);
  return lookUp(sectionX, sectionY, sectionZ);
}

/** Whether any of a section's cells has the trait. */
export function sectionHas(section: usize, trait: CellTrait): bool {
  return ((i32(load<u16>(section, SECTION_TRAITS_OFFSET)) >> trait) & 1) !== 0;
}

export function cellHas(section: usize, index: i32, trait: CellTrait): bool {
  return ((i32(load<u8>(section + trait * BITMAP_BYTES + (index >> 3))) >> (index & 7)) & 1) !== 0;
}

export function isOccupiedAt(point: v128): bool {
  const cell = cellsOf(point);
  const section = sectionAt(xOf(cell), yOf(cell), zOf(cell));
  return cellHas(section, indexInSection(xOf(cell), yOf(cell), zOf(cell)), CellTrait.Occupied);
}

/** The palette index of an occupied cell. The blocks themselves are read last, as they tend to miss the cache. */
export function blockIn(section: usize, index: i32): i32 {
  return load<u16>(section, SECTION_SOLE_BLOCK_OFFSET) || load<u16>(section + index * 2, SECTION_BLOCKS_OFFSET);
}

/** The palette index of a cell's block. A passable block reads as air. */
export function blockAt(x: i32, y: i32, z: i32): i32 {
  const section = sectionAt(x, y, z);
  const index = indexInSection(x, y, z);
  return select<i32>(blockIn(section, index), AIR, cellHas(section, index, CellTrait.Occupied));
}

export function blockAddressOf(cell: v128): usize {
  const section = sectionAt(xOf(cell), yOf(cell), zOf(cell));
  return section + SECTION_BLOCKS_OFFSET + 2 * indexInSection(xOf(cell), yOf(cell), zOf(cell));
}

/** The palette index of a cell's block, whether it is passable or not. */
export function blockOfCell(cell: v128): i32 {
  return load<u16>(blockAddressOf(cell));
}
