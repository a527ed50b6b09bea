// What a user may say about an entity: the one list behind spawn(), scenario files, CSV columns and flags.
import * as z from 'zod';
import {
  MAX_COORDINATE_BLOCKS,
  MAX_MASS,
  MAX_NAME_LENGTH,
  MAX_SIZE_BLOCKS,
  MAX_SPEED_BLOCKS,
  MAX_TICKS,
} from '../core/limits.js';
import { choice, flagSchema, integerIn, mapping, numberIn, text, vectorOf } from '../core/schema.js';
import { ORDERS } from '../laws/flight.js';
import { PRESET_NAMES } from '../laws/presets.js';
import { CONTACT_CODES, DIVISION_CODES, namesOf, ON_IMPACT_CODES } from './codes.js';

const shareSchema = numberIn(0, 1);
export const VECTOR_COMPONENTS = {
  position: numberIn(-MAX_COORDINATE_BLOCKS, MAX_COORDINATE_BLOCKS, 'blocks'),
  velocity: numberIn(-MAX_SPEED_BLOCKS, MAX_SPEED_BLOCKS, 'blocks per tick'),
};
export const positionSchema = vectorOf(VECTOR_COMPONENTS.position);
export const velocitySchema = vectorOf(VECTOR_COMPONENTS.velocity);
export const sensorNameSchema = text('Use a name, such as bucket.').max(MAX_NAME_LENGTH, {
  error: `Use at most ${MAX_NAME_LENGTH} characters.`,
});
const length = numberIn(0.01, MAX_SIZE_BLOCKS, 'blocks');
const speed = numberIn(0, MAX_SPEED_BLOCKS, 'blocks per tick');
const acceleration = numberIn(-MAX_SPEED_BLOCKS, MAX_SPEED_BLOCKS, 'blocks per tick²');
/** 32 bits, signed or not, so that both `~2` and `0xfffffffd` are all layers but the second. */
const layersSchema = integerIn(
  -(2 ** 31),
  2 ** 32 - 1,
  'Use one whole number of 32 bits, a bit for each layer: 5 is the first and the third.',
);
const sizeRemedy = 'Use a number, or [width, height].';
const widthAndHeight: z.ZodType<readonly [number, number]> = z.tuple([length, length], { error: sizeRemedy });

/** The fields that hold numbers, each with the form that either end of a random range takes. */
export const RANGED_FIELDS = {
  position: positionSchema,
  velocity: velocitySchema,
  speed,
  yaw: numberIn(-1e6, 1e6, 'degrees'),
  pitch: numberIn(-90, 90, 'degrees; negative is up'),
  acceleration: vectorOf(acceleration),
  gravity: acceleration,
  drag: shareSchema,
  size: length,
  restitution: shareSchema,
  bounceFriction: shareSchema,
  groundDrag: shareSchema,
  restSpeed: speed,
  mass: numberIn(0.001, MAX_MASS),
  lifetime: integerIn(1, MAX_TICKS),
};

export const ENTITY_FIELDS = {
  preset: choice(PRESET_NAMES),
  ...RANGED_FIELDS,
  drag: z.union([shareSchema, mapping({ horizontal: shareSchema.optional(), vertical: shareSchema.optional() })], {
    error: 'Use a number from 0 to 1, or one for horizontal and one for vertical.',
  }),
  size: z.union([length, widthAndHeight], { error: sizeRemedy }),
  contact: choice(namesOf(CONTACT_CODES)),
  order: choice(ORDERS),
  division: choice(namesOf(DIVISION_CODES)),
  onImpact: choice(namesOf(ON_IMPACT_CODES)),
  collideEntities: flagSchema,
  collisionLayers: layersSchema,
  collisionMask: layersSchema,
  tag: integerIn(-(2 ** 31), 2 ** 31 - 1),
  ignore: sensorNameSchema,
};

export type FieldName = keyof typeof ENTITY_FIELDS;

/** For help texts and the JSON Schema. */
export const FIELD_MEANINGS: Readonly<Record<FieldName, string>> = {
  preset: 'the kind of entity that the other fields override (default: ball)',
  position: 'the middle of the bottom face, in blocks',
  velocity: 'in blocks per tick; adds to an aimed launch',
  speed: 'of an aimed launch, in blocks per tick',
  yaw: 'of an aimed launch, in degrees: 0 faces +z and -90 faces +x',
  pitch: 'of an aimed launch, in degrees: negative is up',
  acceleration: 'in blocks per tick², in place of gravity',
  gravity: 'downward acceleration, in blocks per tick²',
  drag: 'the share of velocity lost each tick',
  size: 'the width and height of the box, in blocks (swept only)',
  restitution: 'the share of speed into a face that a bounce gives back',
  bounceFriction: 'the share of speed along a face that a bounce takes',
  groundDrag: 'the share of horizontal speed lost each tick on ordinary ground',
  restSpeed: 'a vertical bounce this slow is a landing (scoreboard only)',
  mass: 'counts in collisions with other entities, and not with terrain (swept only)',
  lifetime: 'the entity is removed after this many ticks',
  contact: 'the contact rule',
  order: 'the order of the stages Accelerate, Step and Drag in a tick',
  division: 'floor as the game does since 1.13.1, or truncate as 1.13 did (scoreboard only)',
  onImpact: 'what the first contact does (swept only)',
  collideEntities: 'whether it collides, as a sphere of its width, with others that do (swept only)',
  collisionLayers: 'the layers that it is on, as a sum of bits: 1, 2, 4 and so on (default: 1)',
  collisionMask:
    'the layers that it collides with (default: all); two meet only if each has a layer in the mask of the other',
  tag: 'an integer of your own, passed back in events',
  ignore: 'the name of a sensor that does not notice it, such as that of its shooter',
};

export const entityFieldsSchema = mapping(ENTITY_FIELDS).partial();
export const spawnSchema = entityFieldsSchema.extend({ position: positionSchema });

/** Lengths are blocks, times ticks and angles degrees. What is left out comes from the preset. */
export type EntityFields = z.output<typeof entityFieldsSchema>;
export type SpawnFields = z.output<typeof spawnSchema>;
