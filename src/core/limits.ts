// The limits on input. docs/limits.md lists them, together with the kernel's own from assembly/abi/units.ts.

import { FRAME_BLOCKS, MOST_FRAMES } from '../../assembly/abi/frame.js';
import { MAX_POSITION_UNITS, MAX_SPEED_UNITS, NEVER_TICK, UNITS_PER_BLOCK } from '../../assembly/abi/units.js';

/** An entity may be this far from the origin on y. One of the scoreboard rule may be this far on any axis. */
export const RANGE_BLOCKS = MAX_POSITION_UNITS / UNITS_PER_BLOCK;
/** Everything else may be this far from the origin on x and z. */
export const REACH_BLOCKS = MOST_FRAMES * FRAME_BLOCKS + RANGE_BLOCKS;
export const MAX_SPEED_BLOCKS = MAX_SPEED_UNITS / UNITS_PER_BLOCK;

/** The game's world border. */
export const MAX_ORIGIN_BLOCKS = 30_000_000;
export const MAX_COORDINATE_BLOCKS = MAX_ORIGIN_BLOCKS + RANGE_BLOCKS;

export const MAX_SIZE_BLOCKS = 16;
export const MAX_MASS = 1000;
export const MAX_BUOYANCY = 100;
/** The game's own greatest is 127. */
export const MAX_POWER = 128;

export const MAX_TICKS = NEVER_TICK - 1;

/** Ids are int32. */
export const MAX_ENTITY_IDS = 2_000_000_000;

/** One world holds this many at once. Its columns then take 0.7 GB, and half as much again while they grow. */
export const MAX_LIVE_ENTITIES = 4_000_000;

/** This many entities may collide with each other. A tick in which all of them touch takes 0.5 GB. */
export const MAX_COLLIDERS = 1_000_000;
/** The same under the scoreboard rule, where each ball of a crowd is held against every other. */
export const MAX_COLLIDING_POINTS = 10_000;
/** Each explosion of a tick is held against every other entity with a power. */
export const MAX_EXPLODERS = 100_000;

export const MAX_SENSORS = 16_384;
export const MAX_NAME_LENGTH = 256;

/** One call of `step` keeps this many events, at 80 bytes each. */
export const MAX_EVENTS_PER_STEP = 4_000_000;
export const MAX_PREVIEW_TICKS = 100_000;

/** The radius and the strength of a radial impulse stay below 2^30 units. */
export const MAX_BLAST_BLOCKS = 10_000;

/** This limits a sweep's rows times the launches of each row, since row numbers are int32. */
export const MAX_SWEEP_LAUNCHES = 1_000_000_000;
/** The combinations of the varied keys that name a file, or cut a map as it is read. */
export const MAX_VARIED_FILES = 64;
/** Of a search or a fit. */
export const MAX_BUDGET_LAUNCHES = 100_000_000;
export const MAX_SEARCHED_KEYS = 32;
/** A fit tries every combination of its lists. */
export const MAX_FITTED_CHOICES = 1024;
export const MAX_FITTED_TICKS = 72_000;
export const MAX_OBSERVED_ROWS = 10_000;
export const MAX_OBSERVED_BYTES = 16 << 20;
export const MAX_REPEATS = 100_000;
export const MAX_BEST_ROWS = 100_000;
/** A yaw has no limit of its own, but a table must show a varied one exactly. This also limits a spread. */
export const MAX_VARIED_YAW = 20_000;

/** This is far more than the game can tick. Each entity needs a function of its own. */
export const MAX_DATAPACK_ENTITIES = 10_000;
/** A pack builds at most this many blocks, air included, in this many columns of 32 by 32, with this many commands. */
export const MAX_BUILT_BLOCKS = 16_000_000;
export const MAX_BUILT_COLUMNS = 4096;
export const MAX_BUILD_COMMANDS = 500_000;

/** The viewer's page steps all of them in one world. */
export const MAX_VIEW_ENTITIES = 1_000_000;

/** This limits the page's packed terrain and CSV files. Twice as much would not fit V8's longest string. */
export const MAX_VIEW_DATA_BYTES = 256 << 20;

/** The shader tests every sensor on every move. */
export const MAX_GPU_SENSORS = 256;

export const MAX_THREADS = 256;
export const MAX_CHUNK_ENTITIES = 1_000_000;

/** Palette indices are uint16. */
export const MAX_BLOCK_KINDS = 65_536;

/** A world holds this many sections, of which fewer may be distinct, since each of those takes 8.5 KiB. */
export const MAX_SECTIONS = 1 << 20;
export const MAX_DISTINCT_SECTIONS = 1 << 17;

export const MAX_MAP_BLOCKS = 1 << 28;
export const MAX_MAP_SIDE_BLOCKS = RANGE_BLOCKS;
export const MAX_MAP_BYTES = 512 << 20;
/** Twice as much text would not fit V8's longest string. */
export const MAX_SNBT_BYTES = 256 << 20;
/** A zip archive's list of files takes about 100 bytes for each file. */
export const MAX_ZIP_DIRECTORY_BYTES = 32 << 20;

/** This is the game's own limit on nesting. It holds for the scene of a .vox file too. */
export const MAX_NBT_DEPTH = 512;
/** This limits an estimate of the memory that the parsed tags take, without the contents of arrays. */
export const MAX_NBT_TAG_BYTES = 512 << 20;
/** Some blocks take their shape from their neighbours. This limits how many different surroundings they have. */
export const MAX_NEIGHBOURHOODS = 1_000_000;
/** This limits the objects, groups and transforms of a .vox file, both as stored and as placed. */
export const MAX_VOX_INSTANCES = 1_000_000;
export const MAX_VOX_VOXELS = 1 << 26;

export const MAX_SCENARIO_BYTES = 16 << 20;
/** Parsing takes up to a thousand times this in memory, so a longer scenario must be JSON. */
export const MAX_YAML_CHARACTERS = 1 << 20;
/** All the aliases of a scenario together may stand for this many values, far more than a person writes. */
export const MAX_ALIASED_VALUES = 1_000_000;
export const MAX_CSV_BYTES = 500 << 20;
/** Blank lines count too, since each line under the header takes room in every column. */
export const MAX_CSV_LINES = 10_000_000;

/** Tables are sorted by entity, so all the trace or event rows of one chunk are in memory at once. */
export const MAX_ROWS_PER_CHUNK = 5_000_000;
