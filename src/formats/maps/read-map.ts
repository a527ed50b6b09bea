// The entry to the map readers, which load only when there is a map to read.

import * as z from 'zod';
import { InputError } from '../../core/errors.js';
import { checked, mapping } from '../../core/schema.js';
import { type BlockBox, boxBetween, type Vector } from '../../core/vector.js';
import type { BlockMap } from '../../engine/voxels/block-map.js';
import { blockPositionSchema } from '../../engine/voxels/options.js';
import type { RegionFolder } from './anvil.js';

/** For Anvil: opposite corners of the box to cut, in the world's coordinates, both included. */
export interface MapCut {
  readonly from?: Vector;
  readonly to?: Vector;
}

export interface ReadMapOptions extends MapCut {
  /** For a region with oversized chunks, which the game keeps in files beside it. */
  readonly folder?: RegionFolder;
  /** The file's name. It tells where a region lies if all its chunks are oversized. */
  readonly name?: string;
  /** For a zip archive with several worlds, dimensions or maps: the path in it of the one to read. */
  readonly entry?: string;
}

export const CUT_FIELDS = {
  from: blockPositionSchema.describe('for an Anvil region or world folder: a corner of the box to cut').optional(),
  to: blockPositionSchema.describe('the opposite corner').optional(),
};

const folderSchema = z.custom((value) => typeof value === 'function', {
  error: "Use a function from a file's name to its bytes.",
});
const optionsSchema = mapping({
  ...CUT_FIELDS,
  folder: folderSchema.optional(),
  name: z.string({ error: "Use the file's name." }).optional(),
  entry: z.string({ error: 'Use a path in the zip archive.' }).optional(),
});

function boxOf({ from, to }: MapCut): BlockBox | undefined {
  if (from && to) return boxBetween(from, to);
  if (from || to) throw new InputError('is missing. Give both corners of the box.', { field: [from ? 'to' : 'from'] });
  return undefined;
}

export function checkedBox(cut: MapCut): BlockBox | undefined {
  return boxOf(checked(mapping(CUT_FIELDS), cut));
}

/** Reads a map file's bytes, in any of the formats, whatever the file was called. */
export async function readMap(bytes: Uint8Array | ArrayBuffer, options: ReadMapOptions = {}): Promise<BlockMap> {
  checked(optionsSchema, options);
  const view = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (!(view instanceof Uint8Array))
    throw new InputError("must be the file's bytes. Use a Uint8Array.", { field: ['bytes'] });
  const { isZip, readFile, readZip } = await import('./recognise.js');
  if (!isZip(view)) return readFile(view, boxOf(options), options.folder, options.name);
  const read = async (start: number, length: number) => view.subarray(start, start + length);
  return readZip({ size: view.length, read }, boxOf(options), options.entry);
}

/** Cuts a box from the regions of an Anvil world. */
export async function readAnvilFolder(folder: RegionFolder, cut: Required<MapCut>): Promise<BlockMap> {
  checked(folderSchema, folder, 'folder');
  return (await import('./recognise.js')).readRegions(folder, checkedBox(cut));
}
