// The checks on what users say about terrain, in a scenario or to the library.

import * as z from 'zod';
import { MAX_COORDINATE_BLOCKS, MAX_ORIGIN_BLOCKS } from '../../core/limits.js';
import { choice, integerIn, listOf, mapping, numberIn, text, vectorOf } from '../../core/schema.js';
import { toUnits } from '../../core/units.js';
import { AXES } from '../../core/vector.js';
import { BLOCK_NAME_REMEDY } from './block-name.js';
import type { ShapeBox } from './catalogue.js';

const MAX_SHAPE_BOXES = 64;
const BOX_REMEDY = 'Use [x0, y0, z0, x1, y1, z1], with each high corner above its low one.';

/** The kernel looks at most one block further for a shape that overhangs its own. */
const edge = numberIn(-1, 2, 'blocks');

const shapeBox: z.ZodType<ShapeBox> = z
  .tuple([edge, edge, edge, edge, edge, edge], { error: BOX_REMEDY })
  .refine((box) => AXES.every((axis) => toUnits(box[axis]) < toUnits(box[axis + 3])), { error: BOX_REMEDY });

const shapeBoxes = listOf(shapeBox).refine((boxes) => boxes.length <= MAX_SHAPE_BOXES, {
  error: `Use at most ${MAX_SHAPE_BOXES} boxes.`,
});

const blockOverride = mapping({
  shape: z.union([choice(['cube', 'none']), shapeBoxes], { error: 'Use cube, none, or a list of boxes.' }),
  restitution: numberIn(0, 1),
  slipperiness: numberIn(0, 1),
  damping: numberIn(0, 1),
}).partial();

const blockCoordinate = integerIn(-MAX_COORDINATE_BLOCKS, MAX_COORDINATE_BLOCKS);

export const blockPositionSchema = vectorOf(blockCoordinate);
export const blockNameSchema = text(BLOCK_NAME_REMEDY);

export const TERRAIN_OPTIONS = {
  ground: blockCoordinate.describe('everything below this y is stone').optional(),
  origin: vectorOf(integerIn(-MAX_ORIGIN_BLOCKS, MAX_ORIGIN_BLOCKS))
    .describe('heights, and entities of the scoreboard rule, stay within 20,000 blocks of it')
    .optional(),
  blocks: z
    .record(z.string(), blockOverride, { error: 'Use a mapping from block names to overrides.' })
    .describe(
      "overrides of blocks' shape, restitution, slipperiness and damping. With no_collision: { shape: none }, scoreboard entities pass through grass, torches and the like",
    )
    .optional(),
};
