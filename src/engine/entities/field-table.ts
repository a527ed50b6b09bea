// The one table of entity fields. The schemas of `spawn` and of scenarios, random ranges, CSV columns, flags, the kernel's
// columns, snapshots, the hash and the GPU's layout all follow from it. A new field is one row here, and its use in a rule.
// Its column must hold 0 while the field has its default, so that neither hashes nor old snapshots notice it.

import * as z from 'zod';
import { ORDERS } from '../../analytic/flight.js';
import { PRESET_NAMES, type Preset } from '../../analytic/presets.js';
import {
  MAX_BUOYANCY,
  MAX_COORDINATE_BLOCKS,
  MAX_MASS,
  MAX_POWER,
  MAX_SIZE_BLOCKS,
  MAX_SPEED_BLOCKS,
  MAX_TICKS,
} from '../../core/limits.js';
import { choice, flagSchema, integerIn, mapping, numberIn, vectorOf } from '../../core/schema.js';
import { toUnits } from '../../core/units.js';
import { DIVISION_CODES, namesOf, ON_IMPACT_CODES, ORDER_CODES, RULE_CODES, type RuleName } from './codes.js';
import { sensorKey, sensorNameSchema } from './sensor-names.js';
import { ANY_INT32, type ColumnKind, type ColumnSpec } from './state-columns.js';

export interface Field {
  readonly schema: z.ZodType;
  /** For help texts and the JSON Schema. */
  readonly meaning: string;
  /** The contact rules that use it. Default: all. */
  readonly rules?: readonly RuleName[];
  /** Its value where neither the entity nor its preset gives one. */
  readonly fallback?: unknown;
  /**
   * A field with a stream of randomness may be given as a range. A vector takes three streams. Changing a stream would
   * change every seeded run.
   */
  readonly stream?: number;
  /** The form of either end of a range, and of a CSV cell, if that is narrower than `schema`. */
  readonly simple?: z.ZodType;
  /** Whether it is worth a warning if rounding changes it. */
  readonly isCoefficient?: true;
  /** Whether free flight depends on it. */
  readonly isFlight?: true;
  /** The fields of the launch have no columns of their own: motion.ts combines them. */
  readonly columns?: Readonly<Record<string, FieldColumn>>;
}

export interface FieldColumn extends ColumnSpec {
  /** `value` is the field's, or else the preset's or the fallback. */
  encode(value: never, fields: { readonly collideEntities?: boolean }, preset: Preset): number;
}

const column = <Value>(range: ColumnSpec['range'], encode: (value: Value) => number, kind: ColumnKind = 'setting') => ({
  kind,
  range,
  encode,
});
const unitsUpTo = (greatest: number) => column([0, toUnits(greatest)], toUnits);
const codeColumn = <Name extends string>(codes: Readonly<Record<Name, number>>) =>
  column([0, Math.max(...Object.values<number>(codes))], (name: Name) => codes[name]);

export const VECTOR_COMPONENTS = {
  position: numberIn(-MAX_COORDINATE_BLOCKS, MAX_COORDINATE_BLOCKS, 'blocks'),
  velocity: numberIn(-MAX_SPEED_BLOCKS, MAX_SPEED_BLOCKS, 'blocks per tick'),
  acceleration: numberIn(-MAX_SPEED_BLOCKS, MAX_SPEED_BLOCKS, 'blocks per tick²'),
};
const share = numberIn(0, 1);
const speed = numberIn(0, MAX_SPEED_BLOCKS, 'blocks per tick');

type Drag = number | { readonly horizontal?: number; readonly vertical?: number };
const dragColumn = (part: 'horizontal' | 'vertical'): FieldColumn => ({
  ...unitsUpTo(1),
  encode: (drag: Drag, _, preset) => toUnits(typeof drag === 'number' ? drag : (drag[part] ?? preset.drag[part])),
});

type Size = number | readonly [width: number, height: number];
const SIZE_REMEDY = 'Use a number, or [width, height].';
const length = numberIn(0.01, MAX_SIZE_BLOCKS, 'blocks');
const widthAndHeight: z.ZodType<readonly [number, number]> = z.tuple([length, length], { error: SIZE_REMEDY });
const sideColumn = (part: number, scale: number) =>
  column([0, toUnits(MAX_SIZE_BLOCKS * scale)], (size: Size) =>
    toUnits((typeof size === 'number' ? size : size[part]) * scale),
  );

/** 32 bits, signed or not, so that both `~2` and `0xfffffffd` are all layers but the second. */
export const layersSchema = integerIn(
  -(2 ** 31),
  2 ** 32 - 1,
  'Use one whole number of 32 bits, a bit for each layer: 5 is the first and the third.',
);
const layersColumn: FieldColumn = {
  kind: 'setting',
  range: ANY_INT32,
  encode: (bits: number, { collideEntities }) => (collideEntities ? bits | 0 : 0),
};

const keyColumn = (half: number) => column(ANY_INT32, (name: string) => sensorKey(name)[half], 'cold');

export const FIELDS = {
  preset: {
    schema: choice(PRESET_NAMES),
    meaning: 'the kind of entity that the other fields override (default: ball)',
  },
  position: {
    schema: vectorOf(VECTOR_COMPONENTS.position),
    meaning: 'the middle of the bottom face, in blocks',
    stream: 0,
    isFlight: true,
  },
  velocity: {
    schema: vectorOf(VECTOR_COMPONENTS.velocity),
    meaning: 'in blocks per tick; adds to an aimed launch',
    stream: 3,
    isFlight: true,
  },
  speed: { schema: speed, meaning: 'of an aimed launch, in blocks per tick', stream: 9, isFlight: true },
  yaw: {
    schema: numberIn(-1e6, 1e6, 'degrees'),
    meaning: 'of an aimed launch, in degrees: 0 faces +z and -90 faces +x',
    fallback: 0,
    stream: 10,
    isFlight: true,
  },
  pitch: {
    schema: numberIn(-90, 90, 'degrees; negative is up'),
    meaning: 'of an aimed launch, in degrees: negative is up',
    fallback: 0,
    stream: 11,
    isFlight: true,
  },
  acceleration: {
    schema: vectorOf(VECTOR_COMPONENTS.acceleration),
    meaning: 'in blocks per tick², in place of gravity',
    stream: 6,
    isCoefficient: true,
    isFlight: true,
  },
  gravity: {
    schema: VECTOR_COMPONENTS.acceleration,
    meaning: 'downward acceleration, in blocks per tick²',
    stream: 12,
    isCoefficient: true,
    isFlight: true,
  },
  drag: {
    schema: z.union([share, mapping({ horizontal: share.optional(), vertical: share.optional() })], {
      error: 'Use a number from 0 to 1, or one for horizontal and one for vertical.',
    }),
    meaning: 'the share of velocity lost each tick',
    stream: 13,
    isCoefficient: true,
    simple: share,
    isFlight: true,
    columns: { horizontalDrag: dragColumn('horizontal'), verticalDrag: dragColumn('vertical') },
  },
  size: {
    schema: z.union([length, widthAndHeight], { error: SIZE_REMEDY }),
    meaning:
      'the width and height of the box, in blocks; under the scoreboard rule, the width with which it meets other balls',
    stream: 14,
    isCoefficient: true,
    simple: length,
    columns: { halfWidth: sideColumn(0, 0.5), height: sideColumn(1, 1) },
  },
  restitution: {
    schema: share,
    meaning: 'the share of speed into a face that a bounce gives back',
    rules: ['swept', 'scoreboard'],
    stream: 15,
    isCoefficient: true,
    columns: { restitution: unitsUpTo(1) },
  },
  bounceFriction: {
    schema: share,
    meaning: 'the share of speed along a face that a bounce takes',
    rules: ['swept', 'scoreboard'],
    stream: 16,
    isCoefficient: true,
    columns: { bounceFriction: unitsUpTo(1) },
  },
  groundDrag: {
    schema: share,
    meaning: 'the share of horizontal speed lost each tick on ordinary ground',
    rules: ['swept', 'scoreboard'],
    stream: 17,
    isCoefficient: true,
    columns: { groundDrag: unitsUpTo(1) },
  },
  restSpeed: {
    schema: speed,
    meaning: 'a vertical bounce this slow is a landing',
    rules: ['scoreboard'],
    fallback: 0.00999,
    stream: 18,
    columns: { restSpeed: unitsUpTo(MAX_SPEED_BLOCKS) },
  },
  mass: {
    schema: numberIn(0.001, MAX_MASS),
    meaning: 'counts in collisions with other entities, and not with terrain',
    rules: ['swept', 'game'],
    fallback: 1,
    stream: 19,
    isCoefficient: true,
    columns: { mass: unitsUpTo(MAX_MASS) },
  },
  lifetime: {
    schema: integerIn(1, MAX_TICKS),
    meaning: 'the entity is removed after this many ticks',
    stream: 20,
    isFlight: true,
  },
  delay: {
    schema: integerIn(0, MAX_TICKS),
    meaning: 'it waits, untouched, for this many ticks before its first, and its lifetime starts then',
    stream: 21,
  },
  power: {
    schema: numberIn(0, MAX_POWER),
    meaning: 'it explodes with this power when its lifetime ends, or at an impact that removes it; 0 is none',
    stream: 22,
    isCoefficient: true,
    columns: { power: { ...unitsUpTo(MAX_POWER), kind: 'cold' } },
  },
  stepHeight: {
    schema: numberIn(0, MAX_SIZE_BLOCKS, 'blocks'),
    meaning: 'on the ground, it steps up onto what is no higher than this, in blocks',
    rules: ['game'],
    stream: 23,
    isCoefficient: true,
    columns: { stepHeight: { ...unitsUpTo(MAX_SIZE_BLOCKS), kind: 'cold' } },
  },
  buoyancy: {
    schema: numberIn(0, MAX_BUOYANCY),
    meaning: 'the share of its acceleration that a fluid cancels when it is wholly under; over 1 it floats',
    rules: ['swept'],
    fallback: 0,
    stream: 24,
    isCoefficient: true,
    columns: { buoyancy: { ...unitsUpTo(MAX_BUOYANCY), kind: 'cold' } },
  },
  contact: {
    schema: choice(namesOf(RULE_CODES)),
    meaning: 'the contact rule',
    columns: { contact: codeColumn(RULE_CODES) },
  },
  order: {
    schema: choice(ORDERS),
    meaning: 'the order of the stages Accelerate, Step and Drag in a tick',
    isFlight: true,
    columns: { order: codeColumn(ORDER_CODES) },
  },
  division: {
    schema: choice(namesOf(DIVISION_CODES)),
    meaning: 'floor as the game does since 1.13.1, or truncate as 1.13 did',
    rules: ['scoreboard'],
    columns: { division: codeColumn(DIVISION_CODES) },
  },
  onImpact: {
    schema: choice(namesOf(ON_IMPACT_CODES)),
    meaning: 'what the first contact does',
    rules: ['swept', 'game'],
    columns: { onImpact: codeColumn(ON_IMPACT_CODES) },
  },
  collideEntities: {
    schema: flagSchema,
    meaning: 'whether it collides, as a sphere or an upright capsule, with others of its contact rule that do',
    rules: ['swept', 'scoreboard'],
  },
  collisionLayers: {
    schema: layersSchema,
    meaning:
      'the layers that it is on, for collisions and for the masks of sensors, as a sum of bits: 1, 2, 4 and so on (default: 1)',
    fallback: 1,
    columns: {
      layers: layersColumn,
      // One that collides with nothing has its layers here, for sensors. The default of 1 is stored as 0.
      loneLayers: {
        kind: 'cold',
        range: ANY_INT32,
        encode: (bits: number, { collideEntities }: { collideEntities?: boolean }) =>
          collideEntities && bits !== 0 ? 0 : bits ^ 1,
      },
    },
  },
  collisionMask: {
    schema: layersSchema,
    meaning:
      'the layers that it collides with (default: all); two meet only if each has a layer in the mask of the other',
    fallback: -1,
    columns: { mask: layersColumn },
  },
  tag: {
    schema: integerIn(...ANY_INT32),
    meaning: 'an integer of your own, passed back in events',
    columns: { tag: column(ANY_INT32, Number, 'cold') },
  },
  ignore: {
    schema: sensorNameSchema,
    meaning: 'the name of a sensor that does not notice it, such as that of its shooter',
    columns: { ignoredLow: keyColumn(0), ignoredHigh: keyColumn(1) },
  },
  ignoreTicks: {
    schema: integerIn(0, MAX_TICKS),
    meaning: 'for how many ticks that sensor does not notice it (default: for ever)',
    stream: 25,
    // The ages from 0 up to this value.
    columns: { ignoringAges: column([0, ANY_INT32[1]], (ticks: number) => ticks + 1, 'cold') },
  },
} as const satisfies Record<string, Field>;
