// The faces of a block's shape, and which of them a neighbour hides. Lengths are blocks from the block's corner.

import { Fluid } from '../../../../../assembly/abi/game.js';
import { AIR } from '../../../../../assembly/abi/terrain.js';
import { toBlocks } from '../../../../core/units.js';
import { AXES, type Axis } from '../../../../core/vector.js';
import type { Material } from '../../../../engine/voxels/materials.js';
import { type Look, lookOf } from './colours.js';

/** The low corner, then the high. */
type Box = readonly number[];

/** Blocks that stop nothing are drawn all the same: a plant or a torch is a peg, and a fluid has a model of its own. */
const CELL_BOX: Box = [0, 0, 0, 1, 1, 1];
const PEG_BOX: Box = [0.42, 0, 0.42, 0.58, 0.36, 0.58];
const UNSEEN = /^(light|structure_void|moving_piston|water|lava|bubble_column)(\[|$)/;
/** A source is 8 ninths high, and each level is a ninth lower. From this level on, the fluid is falling, and as high as a source. */
const FALLING_LEVEL = 8;

export interface Face {
  readonly axis: Axis;
  /** 0 where it looks toward lower coordinates, and 1 toward higher. */
  readonly side: number;
  readonly box: Box;
  readonly isOnBorder: boolean;
}

export interface Model {
  readonly look: Look;
  readonly boxes: readonly Box[];
  readonly faces: readonly Face[];
  /** It fills its cell, and lets no light through. */
  readonly isSolidCube: boolean;
}

/** Whether one of `boxes`, moved by `shift` along the face's axis, lies against all of the face. */
function isCovered({ axis, side, box }: Face, boxes: readonly Box[], shift: number): boolean {
  const plane = box[3 * side + axis] - shift;
  const isAgainst = (other: Box) =>
    side === 1 ? other[axis] <= plane && other[3 + axis] > plane : other[axis] < plane && other[3 + axis] >= plane;
  const spans = (other: Box, each: Axis) =>
    each === axis || (other[each] <= box[each] && other[3 + each] >= box[3 + each]);
  return boxes.some((other) => isAgainst(other) && AXES.every((each) => spans(other, each)));
}

function boxesOf({ name, boxes }: Material, index: number): Box[] {
  if (boxes.length > 0) return boxes.map((box) => box.map((edge) => toBlocks(edge)));
  return index === AIR || UNSEEN.test(name) ? [] : [PEG_BOX];
}

function modelFrom(boxes: readonly Box[], look: Look): Model {
  const faces = boxes
    .flatMap((box) =>
      AXES.flatMap((axis) => [0, 1].map((side) => ({ axis, side, box, isOnBorder: box[3 * side + axis] === side }))),
    )
    .filter((face) => !isCovered(face, boxes, 0));
  return {
    look,
    boxes,
    faces,
    isSolidCube: look.opacity === 1 && boxes.some((box) => String(box) === String(CELL_BOX)),
  };
}

export function modelOf(material: Material, index: number): Model {
  return modelFrom(boxesOf(material, index), lookOf(material.name));
}

/** The fluid in a block, be that waterlogged. It fills its cell only under more of the same fluid. */
export interface FluidModel {
  readonly fluid: Fluid;
  readonly surface: Model;
  readonly submerged: Model;
}

export function fluidModelOf({ fluid, fluidLevel }: Material): FluidModel | undefined {
  if (fluid === Fluid.None) return undefined;
  const look = lookOf(fluid === Fluid.Water ? 'water' : 'lava');
  const height = (8 - (fluidLevel < FALLING_LEVEL ? fluidLevel : 0)) / 9;
  return { fluid, surface: modelFrom([CELL_BOX.with(4, height)], look), submerged: modelFrom([CELL_BOX], look) };
}

export function isHidden(face: Face, own: Model, neighbour: Model): boolean {
  if (!face.isOnBorder || neighbour.boxes.length === 0) return false;
  if (neighbour.isSolidCube) return face.box[4] <= 1 || face.axis === 1;
  const isOpaqueEnough = neighbour.look.opacity === 1 || (own.look.opacity < 1 && own.look.top === neighbour.look.top);
  return isOpaqueEnough && isCovered(face, neighbour.boxes, 2 * face.side - 1);
}
