// Large inputs, written as bytes: a library's objects for them would take more memory than reading them does.
import { closeSync, openSync, writeSync } from 'node:fs';

/** Exactly `bytes` long: `head`, as many of `row` as fit, spaces, and `tail`. */
export function writeRepeated(path, bytes, head, row, tail = '') {
  const descriptor = openSync(path, 'w');
  const room = bytes - head.length - tail.length;
  writeSync(descriptor, head);
  for (let left = Math.floor(room / row.length); left > 0; left -= 1 << 16)
    writeSync(descriptor, row.repeat(Math.min(left, 1 << 16)));
  writeSync(descriptor, ' '.repeat(room % row.length) + tail);
  closeSync(descriptor);
}

const joined = (...parts) => Buffer.concat(parts.flat());
const littleInts = (values) => Buffer.from(Int32Array.from(values).buffer);
const bigInts = (...values) => littleInts(values).swap32();
const bigShort = (value) => Buffer.of(value >> 8, value);
const sized = (text) => joined(bigShort(text.length), Buffer.from(text));

/** An NBT tag is its type and its payload. */
export const tag = {
  short: (value) => [2, bigShort(value)],
  int: (value) => [3, bigInts(value)],
  bytes: (bytes) => [7, joined(bigInts(bytes.length), bytes)],
  text: (text) => [8, sized(text)],
  list: (items) => [
    9,
    joined(
      Buffer.of(items[0][0]),
      bigInts(items.length),
      items.map(([, payload]) => payload),
    ),
  ],
  compound: (tags) => [
    10,
    joined(
      Object.entries(tags).flatMap(([name, [type, payload]]) => [Buffer.of(type), sized(name), payload]),
      Buffer.of(0),
    ),
  ],
  longs: (bytes) => [12, joined(bigInts(bytes.length / 8), bytes)],
};

export const nbtFile = (tags) => joined(Buffer.of(10, 0, 0), tag.compound(tags)[1]);

export const sizeTags = ([x, y, z]) => ({ Width: tag.short(x), Height: tag.short(y), Length: tag.short(z) });

/** Stone and dirt, so mixed that no section is of one block. */
export function schematic(size, more = {}) {
  return nbtFile({
    Version: tag.int(2),
    ...sizeTags(size),
    Palette: tag.compound({ 'minecraft:stone': tag.int(0), 'minecraft:dirt': tag.int(1) }),
    BlockData: tag.bytes(Buffer.alloc(size[0] * size[1] * size[2], Buffer.of(0, 1, 1, 0, 1, 0, 0))),
    ...more,
  });
}

function voxChunk(type, content, children = Buffer.alloc(0)) {
  return joined(Buffer.from(type), littleInts([content.length, children.length]), content, children);
}

export const voxNode = {
  group: (id, children) => voxChunk('nGRP', littleInts([id, 0, children.length].concat(children))),
  shape: (id) => voxChunk('nSHP', littleInts([id, 0, 1, 0, 0])),
  move: (id, child) => voxChunk('nTRN', littleInts([id, 0, child, -1, 0, 1, 0])),
};

/** One model, a solid cube, and a scene of `nodes`. */
export function voxFile(side, nodes) {
  const cells = Array.from({ length: side ** 3 }, (_, at) => {
    return (at % side) | ((Math.floor(at / side) % side) << 8) | (Math.floor(at / side ** 2) << 16) | (1 << 24);
  });
  const model = [
    voxChunk('SIZE', littleInts([side, side, side])),
    voxChunk('XYZI', littleInts([side ** 3].concat(cells))),
  ];
  return joined(Buffer.from('VOX '), littleInts([200]), voxChunk('MAIN', Buffer.alloc(0), joined(model, nodes)));
}
