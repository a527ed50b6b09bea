// What a user may say about a sensor, in a scenario or to the library.

import type * as z from 'zod';
import { choice, flagSchema, mapping } from '../../core/schema.js';
import type { WithVectorsLike } from '../../core/vector-like.js';
import { namesOf, ON_ENTER_CODES } from './codes.js';
import { layersSchema } from './field-table.js';
import { positionSchema } from './fields.js';
import { sensorNameSchema } from './sensor-names.js';

export const onEnterSchema = choice(namesOf(ON_ENTER_CODES));

const CORNERS_REMEDY = 'Use min and max, which are points: the block at [0, 4, 0] is min: [0, 4, 0], max: [1, 5, 1].';

export const sensorSchema = mapping(
  {
    name: sensorNameSchema,
    min: positionSchema.describe('the low corner, in blocks'),
    max: positionSchema.describe('the high corner: unlike a fill, [0, 0, 0] to [1, 1, 1] is one block'),
    onEnter: onEnterSchema.describe('what becomes of an entity that comes to touch it (default: report)').optional(),
    mask: layersSchema.describe('it notices only entities with one of these collisionLayers (default: all)').optional(),
  },
  new Map(['from', 'to'].map((key) => [key, CORNERS_REMEDY])),
);

export type SensorFields = z.output<typeof sensorSchema>;
/** The same as a live world takes them. */
export type SensorFieldsLike = WithVectorsLike<SensorFields, 'min' | 'max'>;
export type OnEnterName = z.output<typeof onEnterSchema>;

export const sensorMoveSchema = mapping({ sweep: flagSchema }).partial();
export type SensorMoveOptions = z.output<typeof sensorMoveSchema>;
