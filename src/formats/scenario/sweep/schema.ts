// The `sweep` of a scenario as its file spells it. What depends on the key under `vary` is checked in axes.ts.

import * as z from 'zod';
import { MAX_ENTITY_IDS, MAX_REPEATS, MAX_SWEEP_LAUNCHES } from '../../../core/limits.js';
import { choice, integerIn, mapping } from '../../../core/schema.js';
import { sensorNameSchema } from '../../../engine/entities/sensor-names.js';

export const rowSchema = integerIn(0, MAX_SWEEP_LAUNCHES);

export const sweepSchema = mapping({
  vary: z
    .record(z.string(), z.unknown(), { error: 'Use a mapping from fields to values, as in speed: [1, 2].' })
    .describe(
      'fields of the watched entry, or paths such as entities.1.delay, each with a list, {from, to, count}, {from, to, step} or {min, max}',
    ),
  watch: integerIn(0, MAX_ENTITY_IDS)
    .describe('the index of the entry whose first entity the rows describe (default: 0)')
    .optional(),
  samples: integerIn(1, MAX_SWEEP_LAUNCHES)
    .describe('how many times to draw the fields that have {min, max}')
    .optional(),
  sampling: choice(['random', 'latin'])
    .describe('latin spreads the samples evenly over each field (default: random)')
    .optional(),
  target: sensorNameSchema.describe('the name of a sensor').optional(),
  goal: choice(['end', 'enter'])
    .describe(
      'a hit is ending inside the target (the default), or touching it at all; a pearl ends where its thrower arrives',
    )
    .optional(),
  repeats: integerIn(1, MAX_REPEATS)
    .describe('how many more launches each row has, under spread, for its hitRate')
    .optional(),
  spread: z
    .record(z.string(), z.unknown(), { error: 'Use a mapping from fields to errors, as in pitch: 2.' })
    .describe('the greatest error of a repeat, either way, in each of these fields')
    .optional(),
});

export type SweepData = z.output<typeof sweepSchema>;
