// Java Edition's ways of naming a block in a file. Before 1.13 a block was a number and four bits of
// data, its names were others, and how it joined its neighbours was not stored.

import { type BlockName, blockFromText, parseBlockName } from '../../engine/voxels/block-name.js';
import { assumedFamilyOf, isKnownKind } from '../../engine/voxels/catalogue.js';
import { blockOfGame, modernised } from '../../engine/voxels/spelling.js';
import { LEGACY_TABLE_JSON } from './legacy-table.generated.js';
import type { MapBuilder } from './map-builder.js';
import { asCompound, asText, isCompound } from './nbt.js';

/** The first data version with today's kind of names: the snapshot 17w47a. */
const FLATTENING_DATA_VERSION = 1451;
/** The last data version in which `stone_slab` is the smooth slab. The snapshot 18w43a, for 1.14, renamed it. */
const SMOOTH_SLAB_DATA_VERSION = 1801;

const legacy: { ids: Record<string, number>; states: (Record<number, string> | null)[] } =
  JSON.parse(LEGACY_TABLE_JSON);
const LEGACY_IDS = new Map(Object.entries(legacy.ids));

function blockFromNumber(id: number, data: number): BlockName {
  const states = legacy.states[id];
  return states ? parseBlockName(states[data] ?? Object.values(states)[0]) : { kind: `legacy:${id}`, properties: {} };
}

/** A mod's block reads its data as the game's own block of the same family does. These are those blocks' numbers. */
const FAMILY_IDS = new Map(Object.entries({ slab: 126, stairs: 53, door: 64, trapdoor: 96, 'fence gate': 107 }));

function modBlockWithData(block: BlockName, data: number): BlockName {
  const id = FAMILY_IDS.get(assumedFamilyOf(block)?.name ?? '');
  if (id === undefined) return block;
  // A slab's low three bits are its material, and the corner of stairs is not in the data at all.
  const { shape, ...properties } = blockFromNumber(id, id === FAMILY_IDS.get('slab') ? data & 8 : data).properties;
  return { kind: block.kind, properties };
}

/** Whether only a file from before 1.13 could name a block so. */
function looksOld(block: BlockName): boolean {
  if (!LEGACY_IDS.has(block.kind)) return false;
  const { kind, properties } = block;
  const hasOldProperty =
    ['variant', 'contents', 'damage', 'wet'].some((key) => key in properties) ||
    (kind === 'grass' && 'snowy' in properties) ||
    (kind.endsWith('_slab') && 'half' in properties);
  return hasOldProperty || !isKnownKind(modernised(block).kind);
}

/** A palette's entry: a name, or a compound of a name and properties. */
export function blockFromTag(tag: unknown): BlockName {
  // In a list of mixed types, each that is no compound is wrapped in one, under the empty key.
  const entry = isCompound(tag) && '' in tag ? tag[''] : tag;
  if (typeof entry === 'string') return blockFromText(entry);
  const { Name, id, Properties, properties } = asCompound(entry, 'palette');
  const block = blockFromText(asText(Name ?? id, 'Name'));
  const given = Object.entries(asCompound(Properties ?? properties ?? {}, 'Properties')).map(([key, value]) => [
    key,
    String(value),
  ]);
  return { kind: block.kind, properties: { ...block.properties, ...Object.fromEntries(given) } };
}

/** Gives the builder's index for each block of a palette. If the file has no version, the names show its age. */
export function indicesOf(
  builder: MapBuilder,
  blocks: readonly BlockName[],
  dataVersion: number | undefined,
): number[] {
  const isOld = dataVersion === undefined ? blocks.some(looksOld) : dataVersion < FLATTENING_DATA_VERSION;
  builder.hasOldBlocks ||= isOld;
  const game = isOld ? '1.12' : (dataVersion ?? Infinity) <= SMOOTH_SLAB_DATA_VERSION ? '1.13' : '1.14';
  return blocks.map((block) => builder.indexOf(blockOfGame(block, game)));
}

/** Gives the builder's index for a number and its data. `names` says what numbers meant where the file was saved. */
export function numberedBlocks(
  builder: MapBuilder,
  names: ReadonlyMap<number, string> = new Map(),
): (id: number, data: number) => number {
  const indices = new Int32Array(1 << 16).fill(-1);
  const blockOf = (id: number, data: number) => {
    if (!names.has(id)) return blockFromNumber(id, data);
    const named = blockFromText(names.get(id) as string);
    const usualId = LEGACY_IDS.get(named.kind) ?? (legacy.states[id] && !named.kind.includes(':') ? id : undefined);
    return usualId === undefined ? modBlockWithData(named, data) : blockFromNumber(usualId, data);
  };
  return (id, data) => {
    const key = (id << 4) | data;
    if (indices[key] < 0) {
      indices[key] = builder.indexOf(blockOf(id, data));
      builder.hasOldBlocks = true;
    }
    return indices[key];
  };
}

/** Reads four bits from an array that has two values in each byte, with the even one in the low half. */
export function nibbleAt(bytes: Uint8Array, index: number): number {
  return (bytes[index >> 1] >> (4 * (index & 1))) & 15;
}
