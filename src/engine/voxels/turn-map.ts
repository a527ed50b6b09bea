// Mirrors and rotates a whole map.

import * as z from 'zod';
import { AIR, SECTION_CELLS } from '../../../assembly/abi/terrain.js';
import { choice, mapping } from '../../core/schema.js';
import { type BlockBox, boxAt, boxBetween, perAxis, sizeOf, type Vector } from '../../core/vector.js';
import { type BlockMap, sectionsOf } from './block-map.js';
import { emptyGrid, NO_GROUND_Y, VoxelGrid } from './grid.js';
import { cellOfIndex, indexOfCell, SECTION_SIZE } from './section.js';
import { type MapTurn, turnedBlock } from './turn-block.js';

export const TURN_FIELDS = {
  rotate: z
    .literal([0, 90, 180, 270], { error: 'Use 0, 90, 180 or 270 degrees, clockwise from above.' })
    .describe('degrees clockwise, seen from above')
    .optional(),
  mirror: choice(['x', 'z']).describe('the axis that is reversed, before rotating').optional(),
};

export const turnSchema = mapping(TURN_FIELDS);

/** The turn is about the corner of the block at 0, so that whole sections go to whole sections. */
function turnedCell([x, y, z]: Vector, { rotate = 0, mirror }: MapTurn): Vector {
  let cell: Vector = [mirror === 'x' ? -1 - x : x, y, mirror === 'z' ? -1 - z : z];
  for (let degrees = 0; degrees < rotate; degrees += 90) cell = [-1 - cell[2], y, cell[0]];
  return cell;
}

function turnedBox({ low, high }: BlockBox, turn: MapTurn): BlockBox {
  const last = perAxis((axis) => high[axis] - 1);
  return boxBetween(turnedCell(low, turn), turnedCell(last, turn));
}

/** A turned copy, whose lowest corner is where the map's was. */
export function turnedMap(map: BlockMap, turn: MapTurn): BlockMap {
  if (!turn.rotate && !turn.mirror) return map;
  const grid = new VoxelGrid(emptyGrid(NO_GROUND_Y, AIR));
  const sameIndices = Int32Array.from(map.palette.keys());
  const targets = Array.from({ length: SECTION_CELLS }, (_, cell) =>
    indexOfCell(...turnedCell(cellOfIndex(cell), turn)),
  );
  const turned = { size: SECTION_SIZE, blocks: new Uint16Array(SECTION_CELLS) };
  for (const { at, blocks } of sectionsOf(map)) {
    for (let cell = 0; cell < SECTION_CELLS; cell++) turned.blocks[targets[cell]] = blocks[cell];
    const corner = perAxis((axis) => map.gridCorner[axis] + at[axis]);
    grid.paste(turned, turnedBox(boxAt(corner, SECTION_SIZE), turn).low, sameIndices);
  }
  const bounds = turnedBox(boxAt(map.gridCorner, map.size), turn);
  return {
    ...map,
    size: sizeOf(bounds),
    palette: map.palette.map((block) => turnedBlock(block, turn)),
    grid,
    gridCorner: bounds.low,
    airBoxes: map.airBoxes.map((box) => turnedBox(box, turn)),
  };
}
