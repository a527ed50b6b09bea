// MagicaVoxel scenes: every instance of every model is placed, and Z up is turned to Y up.
import { InputError } from '../core/errors.js';
import { MAX_NBT_DEPTH, MAX_VOX_INSTANCES, MAX_VOX_VOXELS } from '../core/limits.js';
import { type BlockBox, boxAt, boxBetween, perAxis, sizeOf, unionOf, type Vector, ZERO } from '../core/vector.js';
import { grouped } from '../core/words.js';
import type { BlockMap } from '../voxels/block-map.js';
import { damaged } from './faults.js';
import { checkedVolume, MapBuilder } from './map-builder.js';
import { parseVox, type VoxFile, type VoxModel } from './vox-file.js';

/** A quarter turn or a mirror, and then a shift. */
type Transform = (point: Vector) => Vector;

interface Instance {
  readonly model: VoxModel;
  readonly transform: Transform;
}

/** A turn about x, and no mirror. */
const Y_UP: Transform = ([x, y, z]) => [x, z, -y];

/** The rotation byte that turns nothing. */
const UNTURNED = '4';

/** The game's dye colours. A voxel becomes concrete of the nearest. */
const DYES = Object.entries({
  white: 0xf9fffe,
  orange: 0xf9801d,
  magenta: 0xc74ebd,
  light_blue: 0x3ab3da,
  yellow: 0xfed83d,
  lime: 0x80c71f,
  pink: 0xf38baa,
  gray: 0x474f52,
  light_gray: 0x9d9d97,
  cyan: 0x169c9c,
  purple: 0x8932b8,
  blue: 0x3c44aa,
  brown: 0x835432,
  green: 0x5e7c16,
  red: 0xb02e26,
  black: 0x1d1d21,
});

function kindOf(colours: Uint8Array | undefined, colour: number): string {
  if (!colours) return 'stone';
  const distance = (rgb: number) =>
    [0, 1, 2].reduce(
      (sum, channel) => sum + (colours[4 * (colour - 1) + channel] - ((rgb >> (16 - 8 * channel)) & 255)) ** 2,
      0,
    );
  return `${DYES.reduce((best, dye) => (distance(dye[1]) < distance(best[1]) ? dye : best))[0]}_concrete`;
}

/** Two bits each give the column of the first two rows' one entry, and then a bit for each row its sign. */
function transformOf(frame: ReadonlyMap<string, string> | undefined): Transform {
  const bits = Number(frame?.get('_r') ?? UNTURNED);
  const shift = (frame?.get('_t') ?? '0 0 0').trim().split(/\s+/).map(Number);
  const columns = [bits & 3, (bits >> 2) & 3, 3 - (bits & 3) - ((bits >> 2) & 3)];
  if (columns.toSorted().join() !== '0,1,2' || shift.length !== 3 || !shift.every(Number.isSafeInteger))
    throw damaged('a transform makes no sense');
  return (point) => perAxis((axis) => ((bits >> (4 + axis)) & 1 ? -1 : 1) * point[columns[axis]] + shift[axis]);
}

/** `outer` after `inner`, as one step however deep the scene. */
function composed(outer: Transform, inner: Transform): Transform {
  const shift = outer(inner(ZERO));
  const [x, y, z] = perAxis((axis) =>
    outer(inner(perAxis((each) => Number(each === axis)))).map((value, each) => value - shift[each]),
  );
  return (point) => perAxis((axis) => shift[axis] + x[axis] * point[0] + y[axis] * point[1] + z[axis] * point[2]);
}

function instancesOf({ nodes, models }: VoxFile): Instance[] {
  if (nodes.size === 0) return [{ model: models[0], transform: Y_UP }];
  const instances: Instance[] = [];
  let visits = 0;
  const visit = (id: number, outer: Transform, depth: number) => {
    const node = nodes.get(id);
    if (!node || depth > MAX_NBT_DEPTH) throw damaged('its scene has a missing node, or one inside itself');
    if (++visits > MAX_VOX_INSTANCES)
      throw new InputError(`the scene has over ${grouped(MAX_VOX_INSTANCES)} objects. Export a part of it.`);
    const transform = node.frame ? composed(outer, transformOf(node.frame)) : outer;
    for (const child of node.children) visit(child, transform, depth + 1);
    if (node.model === undefined) return;
    if (!models[node.model]) throw damaged(`its scene shows model ${node.model}, which it lacks`);
    instances.push({ model: models[node.model], transform });
  };
  visit(0, Y_UP, 0);
  return instances;
}

/** A model turns about the corner nearest its middle, and a voxel goes where its own middle does. */
function cellOf({ model, transform }: Instance, voxel: ArrayLike<number>, at = 0): Vector {
  const middle = transform(perAxis((axis) => voxel[at + axis] + 0.5 - Math.floor(model.size[axis] / 2)));
  return perAxis((axis) => Math.floor(middle[axis]));
}

/** The least and greatest coordinates of a model's voxels. */
function extentOf({ size, voxels }: VoxModel): [Vector, Vector] {
  const [least, greatest] = [perAxis(() => 255), perAxis(() => 0)];
  for (let at = 0; at < voxels.length; at++) {
    const axis = at % 4;
    if (axis === 3 ? voxels[at] === 0 : voxels[at] >= size[axis])
      throw damaged('a voxel has no colour, or is outside its model');
    if (axis < 3)
      [least[axis], greatest[axis]] = [Math.min(least[axis], voxels[at]), Math.max(greatest[axis], voxels[at])];
  }
  return [least, greatest];
}

export function readVox(bytes: Uint8Array): BlockMap {
  const file = parseVox(bytes);
  const instances = instancesOf(file).filter(({ model }) => model.voxels.length > 0);
  if (instances.length === 0) throw new InputError('this scene holds no voxels. Use another.');
  if (instances.reduce((count, { model }) => count + model.voxels.length / 4, 0) > MAX_VOX_VOXELS) {
    throw new InputError(`the scene places over ${grouped(MAX_VOX_VOXELS)} voxels. Export a part of it.`);
  }
  const extents = new Map(file.models.map((model) => [model, extentOf(model)]));
  const boxOf = (instance: Instance): BlockBox => {
    const [least, greatest] = extents.get(instance.model) as [Vector, Vector];
    return boxBetween(cellOf(instance, least), cellOf(instance, greatest));
  };
  const bounds = instances.map(boxOf).reduce(unionOf);
  checkedVolume(sizeOf(bounds), Infinity);
  const builder = new MapBuilder();
  if (file.nodes.size === 0 && file.models.length > 1)
    builder.warnings.push(`Of its ${file.models.length} frames, the first is used.`);
  const indices: number[] = [];
  for (const instance of instances) {
    const { voxels } = instance.model;
    for (let at = 0; at < voxels.length; at += 4) {
      const [cell, colour] = [cellOf(instance, voxels, at), voxels[at + 3]];
      indices[colour] ??= builder.indexOf({ kind: kindOf(file.colours, colour), properties: {} });
      builder.grid.poke(
        perAxis((axis) => cell[axis] - bounds.low[axis]),
        indices[colour],
      );
    }
  }
  return builder.finish(`MagicaVoxel ${file.version}`, boxAt(ZERO, sizeOf(bounds)));
}
