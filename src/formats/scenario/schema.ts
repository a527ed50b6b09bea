import * as z from 'zod';
import { MAX_ENTITY_IDS } from '../../core/limits.js';
import { integerIn, listOf, mapping, text, ticksSchema } from '../../core/schema.js';
import { FIELDS } from '../../engine/entities/field-table.js';
import { FIELD_NAMES, type FieldName, meaningOf, simpleSchemaOf } from '../../engine/entities/fields.js';
import type { RangedFields } from '../../engine/entities/ranges.js';
import { sensorSchema } from '../../engine/entities/sensor-fields.js';
import { gameSchema, seedSchema } from '../../engine/simulation/options.js';
import { blockNameSchema, blockPositionSchema, TERRAIN_OPTIONS } from '../../engine/voxels/options.js';
import { TURN_FIELDS } from '../../engine/voxels/turn-map.js';
import { CUT_FIELDS } from '../maps/read-map.js';
import { sweepSchema } from './sweep/schema.js';

const SCENARIO_VERSION = 1;
export const DEFAULT_TICKS = 1000;

const fileSchema = text('Use a path, relative to the scenario file.');

function fieldSchema(name: FieldName): z.ZodType {
  const plain: z.ZodType = FIELDS[name].schema;
  if (!('stream' in FIELDS[name])) return plain;
  const end = simpleSchemaOf(name);
  const plainRemedy = (input: unknown) => plain.safeParse(input).error?.issues[0].message;
  // A wrong value that does not look like a range gets the remedy for the plain form.
  const range = z.strictObject(
    { min: end, max: end },
    { error: ({ input }) => `${plainRemedy(input)} A range has just min and max.` },
  );
  return z.union([plain, range], { error: ({ input }) => plainRemedy(input) });
}

export interface EntityEntry extends RangedFields {
  readonly count?: number;
  readonly file?: string;
}

export const entrySchema = mapping({
  ...Object.fromEntries(FIELD_NAMES.map((name) => [name, fieldSchema(name).describe(meaningOf(name))])),
  count: integerIn(1, MAX_ENTITY_IDS).describe('how many entities this entry makes'),
  file: fileSchema.describe('a CSV file with a row for each entity'),
}).partial() as z.ZodType<EntityEntry>;

export const scenarioSchema = mapping({
  ticks: ticksSchema.describe(`how long to run (default: ${DEFAULT_TICKS})`).optional(),
  world: mapping({
    ...TERRAIN_OPTIONS,
    import: listOf(mapping({ file: fileSchema, at: blockPositionSchema.optional(), ...CUT_FIELDS, ...TURN_FIELDS }))
      .describe('maps, each with its lowest corner at `at`')
      .optional(),
    fill: listOf(mapping({ from: blockPositionSchema, to: blockPositionSchema, block: blockNameSchema }))
      .describe('boxes of blocks, corners included, set in order after the imports')
      .optional(),
  }).nullish(),
  sensors: listOf(sensorSchema).describe('boxes that notice the entities that touch them').nullish(),
  entities: listOf(entrySchema),
  sweep: sweepSchema.describe('what the sweep command varies, and what it aims for').optional(),
  game: gameSchema.describe('the version of the game whose constants the presets take').optional(),
  seed: seedSchema.describe('all randomness is a function of the seed, the entity and the field').optional(),
  version: z
    .literal(SCENARIO_VERSION, {
      error: `This release reads version ${SCENARIO_VERSION}; a later one needs a newer tickfall.`,
    })
    .optional(),
  $schema: z.string({ error: 'Use the path of scenario.schema.json.' }).optional(),
});

/** A scenario as its file spells it. */
export type ScenarioData = z.output<typeof scenarioSchema>;

export function scenarioJsonSchema(): object {
  // Editors check the file as YAML gives it, in which an unquoted version is a number.
  const forEditors = scenarioSchema.extend({
    game: z.union([scenarioSchema.shape.game.unwrap(), z.number()]).optional(),
  });
  return z.toJSONSchema(forEditors.meta({ title: 'tickfall scenario' }), { io: 'input', target: 'draft-7' });
}
