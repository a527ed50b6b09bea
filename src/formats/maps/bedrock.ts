// Bedrock Edition's structure files (.mcstructure): little-endian NBT, with names and states of its own.

import { viewOf } from '../../core/bytes.js';
import { boxAt, ZERO } from '../../core/vector.js';
import { type BlockMap, UNSAID } from '../../engine/voxels/block-map.js';
import { type BlockName, blockFromText, parseBlockName } from '../../engine/voxels/block-name.js';
import { allPropertiesOf, isKnownKind } from '../../engine/voxels/catalogue.js';
import { AIR_KINDS, VOID_KIND } from '../../engine/voxels/materials.js';
import { modernised } from '../../engine/voxels/spelling.js';
import { BEDROCK_TABLE_JSON } from './bedrock-table.generated.js';
import { connectBlocks } from './connect.js';
import { damaged, tooNew } from './faults.js';
import { checkedVolume, MapBuilder } from './map-builder.js';
import { asBytes, asCompound, asInteger, asList, asText, asVector, type Compound, numberOf } from './nbt.js';
import { notInPalette } from './packed.js';

const NEWEST_VERSION = 2;
const VOID_INDEX = -1;

interface Table {
  /** For each set of state keys that a name has had, newest first: its usual Java kind, and a rule. */
  readonly names: Record<string, [kind: string, rule: number][]>;
  /** From the values of the states `by` to Java properties, after a kind where that is not the usual one. */
  readonly rules: { by: string[]; states: Record<string, string> }[];
}

const table: Table = JSON.parse(BEDROCK_TABLE_JSON);
const NAMES = new Map(Object.entries(table.names));

/** What minecraft-data has no Java block for. */
const OTHER_KINDS = new Map([
  ['frame', 'item_frame'],
  ['glow_frame', 'glow_item_frame'],
  ['invisible_bedrock', 'barrier'],
  ['invisiblebedrock', 'barrier'],
]);

/** By the value of a `facing_direction` state. */
const FACINGS = ['down', 'up', 'north', 'south', 'west', 'east'];

const MATERIAL_AND_FAMILY = /^(.+?)_(double_slab|slab|stairs|fence_gate|door|trapdoor|shelf|wall|standing_sign)$/;

function javaBlockOf(entry: Compound): BlockName {
  const { kind: name } = blockFromText(asText(entry.name, 'name'));
  const states = asCompound(entry.states ?? {}, 'states');
  // The table has only those signs whose two directions agree, and on a wall only this one counts.
  if (name.endsWith('_hanging_sign') && states.hanging === 0) {
    const facing = FACINGS[numberOf(states.facing_direction) ?? 0];
    return { kind: name.replace('_hanging', '_wall_hanging'), properties: { facing } };
  }
  const [, material, family] = (!NAMES.has(name) && MATERIAL_AND_FAMILY.exec(name)) || [];
  if (family) {
    // A block that is newer than the table has the states of an older one of its family.
    const older = family === 'wall' ? 'tuff' : 'cherry';
    const { kind, properties } = javaBlockOf({ name: `${older}_${family}`, states });
    return { kind: kind.replace(older, material), properties };
  }
  const variants = NAMES.get(name) ?? [];
  // The rule that tests the most states is the likeliest to be for this file's version.
  for (const [kind, rule] of variants.toSorted(([, a], [, b]) => table.rules[b].by.length - table.rules[a].by.length)) {
    const key = table.rules[rule].by.map((state) => states[state]).join();
    if (!Object.hasOwn(table.rules[rule].states, key)) continue;
    const java = table.rules[rule].states[key];
    return parseBlockName(/^\w/.test(java) ? java : kind + java);
  }
  return { kind: variants[0]?.[0] ?? OTHER_KINDS.get(name) ?? name, properties: {} };
}

/** These blocks have no `waterlogged` in Java Edition, and lose nothing by that. */
const NEVER_WATERLOGGED = new Set([
  'water',
  'bubble_column',
  'kelp',
  'kelp_plant',
  'seagrass',
  'tall_seagrass',
  VOID_KIND,
]);

/** Java Edition has corals, conduits and sea pickles in water unless they say otherwise. */
function dry(block: BlockName): BlockName {
  if (allPropertiesOf(block).waterlogged !== 'true') return block;
  return { kind: block.kind, properties: { ...block.properties, waterlogged: 'false' } };
}

function waterlogged(block: BlockName, builder: MapBuilder): BlockName {
  const { kind, properties } = block;
  if (AIR_KINDS.has(kind)) return { kind: 'water', properties: {} };
  if (isKnownKind(kind) && !allPropertiesOf(block).waterlogged && !NEVER_WATERLOGGED.has(kind))
    builder.warn(`${kind} cannot hold water in Java Edition, so those blocks are dry.`);
  return { kind, properties: { ...properties, waterlogged: 'true' } };
}

/** A layer is a list of ints, or an int array. */
function layerOf(tag: unknown): { length: number; at(index: number): number } {
  if (Array.isArray(tag)) return { length: tag.length, at: (index) => asInteger(tag[index], 'block_indices') };
  const view = viewOf(asBytes(tag, 'block_indices'));
  return { length: view.byteLength / 4, at: (index) => view.getInt32(4 * index, true) };
}

export function readBedrock(root: Compound): BlockMap {
  const version = asInteger(root.format_version, 'format_version');
  if (version > NEWEST_VERSION) throw tooNew('mcstructure', version, NEWEST_VERSION);
  const size = asVector(root.size, 'size');
  const volume = checkedVolume(size);
  const structure = asCompound(root.structure, 'structure');
  // The second layer holds the water of waterlogged blocks. Some tools leave it out, or empty.
  const [first, second = []] = asList(structure.block_indices, 'block_indices');
  const [layer, waterLayer] = [layerOf(first), layerOf(second)];
  if (layer.length !== volume || ![0, volume].includes(waterLayer.length))
    throw damaged('its size and its block data disagree');
  // A structure that is all void has no palette.
  const { block_palette = [] } = asCompound(asCompound(structure.palette, 'palette').default ?? {}, 'default palette');
  const entries = asList(block_palette, 'block_palette').map((tag) => asCompound(tag, 'block_palette'));
  const builder = new MapBuilder();
  if (entries.some(({ states, val }) => states === undefined && numberOf(val))) {
    builder.warn(
      'Some blocks have data values in place of states, and are read in their default shapes. Export it again.',
    );
  }
  const javaBlocks = entries.map((entry) => modernised(javaBlockOf(entry)));
  const palette = javaBlocks.map((block) => builder.indexOf(dry(block)));
  const wetPalette: number[] = [];
  const indexAt = (cell: number) => {
    const [index, other] = [layer.at(cell), waterLayer.length > 0 ? waterLayer.at(cell) : VOID_INDEX];
    if (index === VOID_INDEX) return UNSAID;
    if (!javaBlocks[index]) throw notInPalette(index);
    if (other === VOID_INDEX) return palette[index];
    if (!javaBlocks[other]) throw notInPalette(other);
    if (javaBlocks[other].kind !== 'water') return palette[index];
    wetPalette[index] ??= builder.indexOf(waterlogged(javaBlocks[index], builder));
    return wetPalette[index];
  };
  const [width, height, length] = size;
  const blocks = new Uint16Array(volume);
  // The file runs through z fastest, then y, then x.
  for (let from = 0; from < volume; from++) {
    const [x, y, z] = [Math.floor(from / (length * height)), Math.floor(from / length) % height, from % length];
    blocks[(y * length + z) * width + x] = indexAt(from);
  }
  builder.add({ size, blocks }, ZERO);
  connectBlocks(builder, { storesWalls: true });
  return builder.finish('Bedrock structure', boxAt(ZERO, size));
}
