// Where entities are, between the store's columns and whole units from the origin.

import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { anchorOf, middleOf } from '../../core/frames.js';
import type { Axis, UnitBox, Vector } from '../../core/vector.js';
import { COLUMN_INDEX, type Columns, POSITION } from './columns.js';

/** Anything with columns by name, be they arrays or the numbers of one body. */
type Placed<Values> = Record<'x' | 'y' | 'z' | 'anchor', Values>;

export function coordinateAt(columns: Columns, slot: number, axis: Axis): number {
  return columns[POSITION[axis]][slot] + middleOf(columns.anchor[slot], axis);
}

export function placeAt(columns: Columns, slot: number): Vector {
  const anchor = columns.anchor[slot];
  return [columns.x[slot] + middleOf(anchor, 0), columns.y[slot], columns.z[slot] + middleOf(anchor, 2)];
}

export function bodyAt(columns: Columns, slot: number): UnitBox {
  const [x, y, z] = placeAt(columns, slot);
  const halfWidth = columns.halfWidth[slot];
  return {
    low: [x - halfWidth, y, z - halfWidth],
    high: [x + halfWidth, y + columns.height[slot], z + halfWidth],
  };
}

/** Where a pearl's thrower arrives. */
export function arrivalAt({ arrivalX, arrivalY, arrivalZ, arrivalAnchor }: Columns, slot: number): Vector {
  const anchor = arrivalAnchor[slot];
  return [arrivalX[slot] + middleOf(anchor, 0), arrivalY[slot], arrivalZ[slot] + middleOf(anchor, 2)];
}

export function setPlace(columns: Placed<Int32Array>, slot: number, x: number, y: number, z: number): void {
  const anchor = anchorOf(x, z);
  columns.anchor[slot] = anchor;
  columns.x[slot] = x - middleOf(anchor, 0);
  columns.y[slot] = y;
  columns.z[slot] = z - middleOf(anchor, 2);
}

/** The same for one entity's row, which has a value for each column. `body` counts from 0, and not from the origin. */
export function placeRow(row: Int32Array, body: Placed<number>, origin: Vector): void {
  const x = body.x - origin[0] * UNITS_PER_BLOCK;
  const z = body.z - origin[2] * UNITS_PER_BLOCK;
  const anchor = anchorOf(x, z);
  row[COLUMN_INDEX.anchor] = anchor;
  row[COLUMN_INDEX.x] = x - middleOf(anchor, 0);
  row[COLUMN_INDEX.y] = body.y - origin[1] * UNITS_PER_BLOCK;
  row[COLUMN_INDEX.z] = z - middleOf(anchor, 2);
}
