// Java Edition's ways of naming a block in a file. Before 1.13 a block was a number and four bits of
// data, its names were others, and how it joined its neighbours was not stored.
import { type BlockName, blockFromText, parseBlockName } from '../voxels/block-name.js';
import { isKnownKind, modernised } from '../voxels/catalogue.js';
import { LEGACY_TABLE_JSON } from './legacy-table.generated.js';
import type { MapBuilder } from './map-builder.js';
import { asCompound, asText, isCompound } from './nbt.js';

/** The first data version with today's kind of names: the snapshot 17w47a. */
const FLATTENING_DATA_VERSION = 1451;

const legacy: { ids: Record<string, number>; states: (Record<number, string> | null)[] } =
  JSON.parse(LEGACY_TABLE_JSON);
const LEGACY_IDS = new Map(Object.entries(legacy.ids));

function blockFromNumber(id: number, data: number): BlockName {
  const states = legacy.states[id];
  return states ? parseBlockName(states[data] ?? Object.values(states)[0]) : { kind: `legacy:${id}`, properties: {} };
}

/** Keeps the shape, and loses a colour or a kind of wood, which an old name gave as a property. */
function blockFromOldName(block: BlockName): BlockName {
  const id = LEGACY_IDS.get(block.kind);
  if (id === undefined) return block;
  const { kind, properties } = blockFromNumber(id, 0);
  const slabHalf = kind.endsWith('_slab') && block.properties.half ? { type: block.properties.half } : undefined;
  return { kind, properties: { ...properties, ...block.properties, ...slabHalf } };
}

/** Whether only a file from before 1.13 could name a block so. */
function looksOld(block: BlockName): boolean {
  if (!LEGACY_IDS.has(block.kind)) return false;
  const { kind, properties } = block;
  const hasOldProperty =
    'variant' in properties ||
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

/** The builder's index for each block of a palette. Where the file does not say its version, the names do. */
export function indicesOf(
  builder: MapBuilder,
  blocks: readonly BlockName[],
  dataVersion: number | undefined,
): number[] {
  const isOld = dataVersion === undefined ? blocks.some(looksOld) : dataVersion < FLATTENING_DATA_VERSION;
  builder.hasOldBlocks ||= isOld;
  return blocks.map((block) => builder.indexOf(isOld ? blockFromOldName(block) : block));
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
    return usualId === undefined ? named : blockFromNumber(usualId, data);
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

/** Four bits of an array that has two to a byte, the even one's lowest. */
export function nibbleAt(bytes: Uint8Array, index: number): number {
  return (bytes[index >> 1] >> (4 * (index & 1))) & 15;
}
