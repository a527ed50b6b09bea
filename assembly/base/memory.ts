// The kernel has no heap and no static data. It works in these fixed regions, and in those that the
// host allocates from HOST_MEMORY_START on.
import { Column, LANES_PER_VECTOR } from '../contract/entity';
import { SECTION_BYTES } from '../contract/terrain';
import { GROUP_BYTES } from './lane';

/** The columns that a tick of free flight reads then fit a 32 KiB cache, beside some terrain. */
export const TILE_LANES = 128;
const TILE_GROUPS = TILE_LANES / LANES_PER_VECTOR;

/** Entities share a tile when they share a kind of flight: see schedule/cruise.ts. */
export const FLIGHT_KINDS = 16;

export const SUSPECT_BYTES = 8;
export const SUSPECT_CAPACITY = 512;
export const LEAVER_BYTES = 80;
export const LEAVER_CAPACITY = 32;
export const MOST_PART_BITS = 8;

/** The optimizer folds offsets into loads only if the first KiB stays unused. */
export const TILE: usize = 1024;
/** The groups with lanes that left their clear boxes in this round. */
export const LEAVING_GROUPS: usize = TILE + TILE_GROUPS * GROUP_BYTES;
export const SPARE_GROUPS: usize = LEAVING_GROUPS + (TILE_GROUPS + 16) * 4;
/** Four lists of lanes for schedule/leavers.ts. */
export const LANE_LISTS: usize = SPARE_GROUPS + (TILE_GROUPS + 16) * 4;
export const LANE_LIST_BYTES = (TILE_LANES + 16) * 4;
/** The lane in which rules/border.ts tries a tick. */
export const TRIAL_LANE: usize = LANE_LISTS + 4 * LANE_LIST_BYTES;
/** Two of base/box-index.ts. */
export const SENSOR_INDEX: usize = TRIAL_LANE + GROUP_BYTES;
export const EDIT_INDEX: usize = SENSOR_INDEX + 64;
/** For each kind of flight, the slots that wait for a tile. */
export const QUEUES: usize = EDIT_INDEX + 64;
export const QUEUE_LENGTHS: usize = QUEUES + FLIGHT_KINDS * TILE_LANES * 4;
/** For each set of axes, the greatest restitution of the blocks that a sweep met on just those. */
export const TIED_RESTITUTIONS: usize = QUEUE_LENGTHS + FLIGHT_KINDS * 4;
/** The address of each of the store's columns. */
export const COLUMN_STARTS: usize = TIED_RESTITUTIONS + 64;
/** What pairs/kinds.ts knows of each kind of collider. */
export const COLLIDER_KINDS: usize = COLUMN_STARTS + ((Column.Count * 4 + 63) & ~63);
/** A table of pairs/cover.ts, one of pairs/nodes.ts, and two lists of pairs/search.ts. */
export const CELL_OFFSETS: usize = COLLIDER_KINDS + 32 * 16;
export const PART_ENDS: usize = CELL_OFFSETS + 8 * 64;
export const SUSPECTS: usize = PART_ENDS + (4 << MOST_PART_BITS);
export const MATCHES: usize = SUSPECTS + SUSPECT_CAPACITY * SUSPECT_BYTES;
/** Those that wait for a next clear box in schedule/hops.ts. */
export const LEAVERS: usize = MATCHES + SUSPECT_CAPACITY * SUSPECT_BYTES;
/** Never written, so all air. */
export const AIR_SECTION: usize = LEAVERS + LEAVER_CAPACITY * LEAVER_BYTES;
export const HOST_MEMORY_START: usize = AIR_SECTION + SECTION_BYTES;
