// The files that a scenario has read, as JSON, for threads and machines that build scenes of their own.

import { deflateSync, inflateSync } from 'node:zlib';
import * as z from 'zod';
import { AIR, SECTION_CELLS } from '../../../assembly/abi/terrain.js';
import { bytesOf } from '../../core/bytes.js';
import { InputError } from '../../core/errors.js';
import { MAX_DISTINCT_SECTIONS, MAX_SECTIONS } from '../../core/limits.js';
import { vectorOf } from '../../core/schema.js';
import type { BlockMap } from '../../engine/voxels/block-map.js';
import { emptyGrid, NO_GROUND_Y, VoxelGrid } from '../../engine/voxels/grid.js';
import { keyOf, type Section, sectionOfKey } from '../../engine/voxels/section.js';
import type { ScenarioFiles } from '../../formats/scenario/contents.js';

const SECTION_BYTES = SECTION_CELLS * Uint16Array.BYTES_PER_ELEMENT;

const vector = vectorOf(z.int());
const packedMapSchema = z.strictObject({
  format: z.string(),
  size: vector,
  corner: vector,
  warnings: z.array(z.string()),
  palette: z.array(z.strictObject({ kind: z.string(), properties: z.record(z.string(), z.string()) })),
  counts: z.array(z.number()),
  gridCorner: vector,
  airBoxes: z.array(z.object({ low: vector, high: vector })),
  /** The distinct sections, each deflated and in base64, and for each place the index of its own. */
  sections: z.array(z.string()).max(MAX_DISTINCT_SECTIONS),
  places: z.array(z.tuple([vector, z.int().min(0)])).max(MAX_SECTIONS),
});

export const packedFilesSchema = z.strictObject({
  maps: z.array(z.tuple([z.string(), packedMapSchema])),
  /** Each is a CSV file's path, and its text. */
  tables: z.array(z.tuple([z.string(), z.string()])),
});

type PackedMap = z.output<typeof packedMapSchema>;

function packedMap({ grid, ...rest }: BlockMap) {
  const indices = new Map([...new Set(grid.data.sections.values())].map((section, index) => [section, index]));
  return {
    ...rest,
    sections: Array.from(indices.keys(), ({ blocks }) => deflateSync(blocks, { level: 1 }).toString('base64')),
    places: Array.from(grid.data.sections, ([key, section]) => [sectionOfKey(key), indices.get(section)]),
  };
}

function damaged(): InputError {
  return new InputError('a map of the sweep arrived damaged. Start the sweep again.');
}

function unpackedSection(text: string, paletteLength: number): Section {
  let bytes: Uint8Array;
  try {
    bytes = inflateSync(Buffer.from(text, 'base64'), { maxOutputLength: SECTION_BYTES });
  } catch {
    throw damaged();
  }
  const blocks = new Uint16Array(SECTION_CELLS);
  bytesOf(blocks).set(bytes);
  if (bytes.length < SECTION_BYTES || blocks.some((index) => index >= paletteLength)) throw damaged();
  return { blocks, uses: 0 };
}

function unpackedMap({ sections: texts, places, ...rest }: PackedMap): BlockMap {
  const sections = texts.map((text) => unpackedSection(text, rest.palette.length));
  if (places.some(([, index]) => index >= sections.length)) throw damaged();
  const data = emptyGrid(NO_GROUND_Y, AIR);
  for (const [place, index] of places) data.sections.set(keyOf(...place), sections[index]);
  return { ...rest, grid: new VoxelGrid(data) };
}

export function packedFiles({ maps, tables }: ScenarioFiles): object {
  return {
    maps: Array.from(maps, ([key, map]) => [key, packedMap(map)]),
    tables: Array.from(tables, ([path, { text }]) => [path, text]),
  };
}

export function unpackedFiles({ maps, tables }: z.output<typeof packedFilesSchema>): ScenarioFiles {
  return {
    maps: new Map(maps.map(([key, map]) => [key, unpackedMap(map)])),
    tables: new Map(tables.map(([name, text]) => [name, { name, text }])),
  };
}
