// The chunks of a MagicaVoxel file (.vox), which is little-endian, with Z up.

import { viewOf } from '../../core/bytes.js';
import { InputError } from '../../core/errors.js';
import { MAX_VOX_INSTANCES } from '../../core/limits.js';
import type { Vector } from '../../core/vector.js';
import { grouped } from '../../core/words.js';
import { damaged } from './faults.js';
import { hasMagic } from './unpack.js';
import { unsupported } from './unsupported.js';

export interface VoxModel {
  readonly size: Vector;
  /** Four bytes each: x, y, z and a colour from 1 to 255. */
  readonly voxels: Uint8Array;
}

/** A node of the scene graph. A transform has one child, a group has many, and a shape has a model. */
export interface VoxNode {
  readonly children: readonly number[];
  readonly model?: number;
  /** A transform's `_r` and `_t`, at its first frame. */
  readonly frame?: ReadonlyMap<string, string>;
}

export interface VoxFile {
  readonly version: number;
  readonly models: VoxModel[];
  readonly nodes: Map<number, VoxNode>;
  /** Four bytes for each colour, from colour 1 on. */
  colours?: Uint8Array;
}

const MAGIC = 'VOX ';

export function tooManyObjects(): InputError {
  const problem = `the scene has over ${grouped(MAX_VOX_INSTANCES)} objects, groups and transforms`;
  return new InputError(`${problem}. Export a part of it.`);
}

class Cursor {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get isDone(): boolean {
    return this.at === this.bytes.length;
  }

  take(count: number): Uint8Array {
    if (count < 0 || this.at + count > this.bytes.length) throw damaged('a chunk ends early');
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }

  rest(): Uint8Array {
    return this.take(this.bytes.length - this.at);
  }

  integer(): number {
    return viewOf(this.take(4)).getInt32(0, true);
  }

  text(length = this.integer()): string {
    return new TextDecoder().decode(this.take(length));
  }

  list<Item>(item: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.integer(); left > 0; left--)
      if (items.push(item()) > MAX_VOX_INSTANCES) throw tooManyObjects();
    return items;
  }

  dictionary(): Map<string, string> {
    return new Map(this.list(() => [this.text(), this.text()] as const));
  }
}

export function isVox(bytes: Uint8Array): boolean {
  return hasMagic(bytes, MAGIC);
}

function nodeOf(type: string, content: Cursor): VoxNode {
  if (type === 'nGRP') return { children: content.list(() => content.integer()) };
  if (type === 'nSHP') {
    // Further models are the later frames of an animation.
    const [first] = content.list(() => ({ model: content.integer(), attributes: content.dictionary() }));
    return { children: [], model: first?.model ?? -1 };
  }
  const [child] = [content.integer(), content.integer(), content.integer()];
  return { children: [child], frame: content.list(() => content.dictionary())[0] };
}

export function parseVox(bytes: Uint8Array): VoxFile {
  const whole = new Cursor(bytes);
  whole.take(MAGIC.length);
  const file: VoxFile = { version: whole.integer(), models: [], nodes: new Map() };
  const chunkOf = (cursor: Cursor) => {
    const [type, contentBytes, childBytes] = [cursor.text(4), cursor.integer(), cursor.integer()];
    return { type, content: new Cursor(cursor.take(contentBytes)), children: new Cursor(cursor.take(childBytes)) };
  };
  const main = chunkOf(whole);
  if (main.type !== 'MAIN' || whole.rest().some(Boolean)) throw damaged('it is not one MAIN chunk');
  let size: Vector | undefined;
  while (!main.children.isDone) {
    const { type, content } = chunkOf(main.children);
    if (type === 'TDCZ') throw unsupported('teardown');
    if (type === 'SIZE') size = [content.integer(), content.integer(), content.integer()];
    else if (type === 'RGBA') file.colours = content.take(4 * 255);
    else if (type === 'XYZI') {
      if (!size) throw damaged('a model has no size');
      file.models.push({ size, voxels: content.take(4 * content.integer()) });
      size = undefined;
    } else if (['nTRN', 'nGRP', 'nSHP'].includes(type)) {
      const id = content.integer();
      content.dictionary();
      file.nodes.set(id, nodeOf(type, content));
    }
    if (Math.max(file.nodes.size, file.models.length) > MAX_VOX_INSTANCES) throw tooManyObjects();
  }
  if (size || file.models.length === 0) throw damaged('a model has no voxels');
  return file;
}
