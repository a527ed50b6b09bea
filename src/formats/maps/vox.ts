// MagicaVoxel scenes: every instance of every model is placed, and Z up is turned to Y up.

import { SECTION_CELLS, SECTION_SHIFT } from '../../../assembly/abi/terrain.js';
import { InputError } from '../../core/errors.js';
import {
  MAX_MAP_BLOCKS,
  MAX_MAP_SIDE_BLOCKS,
  MAX_NBT_DEPTH,
  MAX_VOX_INSTANCES,
  MAX_VOX_VOXELS,
} from '../../core/limits.js';
import { type BlockBox, boxAt, boxBetween, perAxis, sizeOf, unionOf, type Vector, ZERO } from '../../core/vector.js';
import { grouped } from '../../core/words.js';
import type { BlockMap } from '../../engine/voxels/block-map.js';
import { DYE_COLOURS } from '../../engine/voxels/dyes.js';
import { damaged, tooManyBlocks } from './faults.js';
import { checkedVolume, MapBuilder } from './map-builder.js';
import { parseVox, tooManyObjects, type VoxFile, type VoxModel } from './vox-file.js';

/** A quarter turn or a mirror, and then a shift. */
type Transform = (point: Vector) => Vector;

interface Instance {
  readonly model: VoxModel;
  readonly transform: Transform;
}

const UNIT_STEPS: readonly Vector[] = perAxis((axis) => perAxis((each) => Number(each === axis)));

/** This turns about the x axis, and does not mirror. */
const Y_UP: Transform = ([x, y, z]) => [x, z, -y];

/** The rotation byte that turns nothing. */
const UNTURNED = '4';

/** A voxel becomes concrete of the nearest of these colours. */
const DYES = Object.entries(DYE_COLOURS);

function kindOf(colours: Uint8Array | undefined, colour: number): string {
  if (!colours) return 'stone';
  const distance = (rgb: number) =>
    [0, 1, 2].reduce(
      (sum, channel) => sum + (colours[4 * (colour - 1) + channel] - ((rgb >> (16 - 8 * channel)) & 255)) ** 2,
      0,
    );
  return `${DYES.reduce((best, dye) => (distance(dye[1]) < distance(best[1]) ? dye : best))[0]}_concrete`;
}

/** In the rotation byte, two bits each give the non-zero column of rows 0 and 1, and three more give the signs. */
function transformOf(frame: ReadonlyMap<string, string> | undefined): Transform {
  const bits = Number(frame?.get('_r') ?? UNTURNED);
  const shift = (frame?.get('_t') ?? '0 0 0').trim().split(/\s+/).map(Number);
  const columns = [bits & 3, (bits >> 2) & 3, 3 - (bits & 3) - ((bits >> 2) & 3)];
  if (columns.toSorted().join() !== '0,1,2' || shift.length !== 3 || !shift.every(Number.isSafeInteger))
    throw damaged('a transform makes no sense');
  return (point) => perAxis((axis) => ((bits >> (4 + axis)) & 1 ? -1 : 1) * point[columns[axis]] + shift[axis]);
}

/** Applies `inner` and then `outer` in one step, so that a deep scene costs no more for each voxel. */
function composed(outer: Transform, inner: Transform): Transform {
  const shift = outer(inner(ZERO));
  const [x, y, z] = UNIT_STEPS.map((step) => outer(inner(step)).map((each, axis) => each - shift[axis]));
  return (point) => perAxis((axis) => shift[axis] + x[axis] * point[0] + y[axis] * point[1] + z[axis] * point[2]);
}

function instancesOf({ nodes, models }: VoxFile): Instance[] {
  if (nodes.size === 0) return [{ model: models[0], transform: Y_UP }];
  const instances: Instance[] = [];
  let visits = 0;
  const visit = (id: number, outer: Transform, depth: number) => {
    const node = nodes.get(id);
    if (!node || depth > MAX_NBT_DEPTH)
      throw damaged(`its scene has a missing node, one inside itself, or over ${MAX_NBT_DEPTH} levels`);
    if (++visits > MAX_VOX_INSTANCES) throw tooManyObjects();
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
function cellOf({ model, transform }: Instance, voxel: Vector): Vector {
  const middle = transform(perAxis((axis) => voxel[axis] + 0.5 - Math.floor(model.size[axis] / 2)));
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

/** Visits every placed voxel, counting from `corner`. */
function forEachVoxel(
  instances: readonly Instance[],
  corner: Vector,
  visit: (x: number, y: number, z: number, colour: number) => void,
): void {
  for (const instance of instances) {
    const { voxels } = instance.model;
    const first = cellOf(instance, ZERO);
    const [alongX, alongY, alongZ] = UNIT_STEPS.map((step) =>
      cellOf(instance, step).map((each, axis) => each - first[axis]),
    );
    const placed = (at: number, axis: number) =>
      first[axis] -
      corner[axis] +
      voxels[at] * alongX[axis] +
      voxels[at + 1] * alongY[axis] +
      voxels[at + 2] * alongZ[axis];
    for (let at = 0; at < voxels.length; at += 4) visit(placed(at, 0), placed(at, 1), placed(at, 2), voxels[at + 3]);
  }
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
    builder.warn(`Of its ${file.models.length} frames, the first is used.`);
  // A lone voxel takes a whole section, so count those before making any.
  const sections = new Set<number>();
  forEachVoxel(instances, bounds.low, (x, y, z) => {
    sections.add(
      ((y >> SECTION_SHIFT) * MAX_MAP_SIDE_BLOCKS + (z >> SECTION_SHIFT)) * MAX_MAP_SIDE_BLOCKS + (x >> SECTION_SHIFT),
    );
    if (sections.size * SECTION_CELLS > MAX_MAP_BLOCKS) throw tooManyBlocks();
  });
  const indices: number[] = [];
  forEachVoxel(instances, bounds.low, (x, y, z, colour) => {
    indices[colour] ??= builder.indexOf({ kind: kindOf(file.colours, colour), properties: {} });
    builder.grid.poke([x, y, z], indices[colour]);
  });
  return builder.finish(`MagicaVoxel ${file.version}`, boxAt(ZERO, sizeOf(bounds)));
}
