// The last step from what a user says to what the kernel holds. Every number becomes an integer here.

import { Kind } from '../../../assembly/abi/game.js';
import { MAX_SPEED_UNITS, NEVER_TICK } from '../../../assembly/abi/units.js';
import { getPreset, type Preset, type PresetName } from '../../analytic/presets.js';
import { InputError } from '../../core/errors.js';
import { MAX_SPEED_BLOCKS } from '../../core/limits.js';
import { toBlocks, toUnits } from '../../core/units.js';
import { AXES, AXIS_NAMES, type Axis, perAxis, type Vector, ZERO } from '../../core/vector.js';
import { RULES, type RuleName } from './codes.js';
import { ACCELERATION, type ColumnName, type ColumnVector, perColumn } from './columns.js';
import type { FieldColumn } from './field-table.js';
import { defaultOf, type EntityFields, FIELD_NAMES, type FieldName, fieldOf } from './fields.js';
import { KIND_CODES, switchesOf } from './game-codes.js';
import { launchOf, motionOf } from './motion.js';

/**
 * A new entity's value for each column. Until a world takes it, its position counts from 0 and not from the origin, and
 * its birth and its expiry count from now. Its keys are in the order of the columns.
 */
export type Body = Record<ColumnName, number>;

export const BLANK_BODY: Readonly<Body> = perColumn(() => 0);

const COEFFICIENTS = FIELD_NAMES.filter((name) => fieldOf(name).isCoefficient);

const presetsByGame = new Map<string, Partial<Record<PresetName, Preset>>>();

export function presetOf({ preset = 'ball' }: Pick<EntityFields, 'preset'>, game: string): Preset {
  const presets = presetsByGame.get(game) ?? {};
  presets[preset] ??= getPreset(preset, { game });
  presetsByGame.set(game, presets);
  return presets[preset];
}

function unusedField(name: FieldName, contact: RuleName, [other]: readonly RuleName[]): InputError {
  const remedy = other === 'game' ? 'use a preset of the game under contact: game' : `set contact: ${other}`;
  return new InputError(`the ${contact} rule does not use it. Remove it, or ${remedy}.`, { field: [name] });
}

function refuseUnusedMask({ collideEntities, collisionMask }: EntityFields): void {
  // A table may switch collisions off for some rows, under a mask that is given for all.
  if (collideEntities !== undefined || collisionMask === undefined) return;
  throw new InputError('only entities that collide have a mask. Remove it, or set collideEntities: true.', {
    field: ['collisionMask'],
  });
}

/** A point has a size only for the others that it collides with. */
function pointRadiusOf({ collideEntities, size }: EntityFields, { halfWidth }: Body): number {
  if (collideEntities === undefined && size !== undefined)
    throw new InputError(
      'a scoreboard entity is a point, unless it collides. Remove this, or set collideEntities: true.',
      { field: ['size'] },
    );
  return collideEntities ? halfWidth || toUnits(getPreset('ball').size[0] / 2) : 0;
}

/** The fields that `setLaunch` alone turns into columns, unless there is thrust. */
export const LAUNCH_FIELDS: readonly FieldName[] = ['position', 'velocity', 'speed', 'yaw', 'pitch'];

function addVelocity(body: Body, added: Vector): void {
  body.velocityX = sumOn(0, body.velocityX, added);
  body.velocityY = sumOn(1, body.velocityY, added);
  body.velocityZ = sumOn(2, body.velocityZ, added);
}

function sumOn(axis: Axis, launchUnits: number, added: Vector): number {
  const velocity = launchUnits + toUnits(added[axis]);
  if (Math.abs(velocity) <= MAX_SPEED_UNITS) return velocity;
  const problem = `with the launch it comes to ${toBlocks(velocity)} blocks per tick on ${AXIS_NAMES[axis]}`;
  throw new InputError(`${problem}. Keep the sum within ${MAX_SPEED_BLOCKS}.`, { field: ['velocity'] });
}

/** Sets the velocity. A launch alone cannot pass the speed limit, as its schema has the same one. */
export function setStartVelocity(body: Body, fields: EntityFields, preset: Preset): void {
  const launch = launchOf(fields, preset);
  body.velocityX = toUnits(launch[0]);
  body.velocityY = toUnits(launch[1]);
  body.velocityZ = toUnits(launch[2]);
  if (fields.velocity) addVelocity(body, fields.velocity);
}

/** Sets the position and the velocity. */
export function setLaunch(body: Body, fields: EntityFields, preset: Preset): void {
  const { position = ZERO } = fields;
  body.x = toUnits(position[0]);
  body.y = toUnits(position[1]);
  body.z = toUnits(position[2]);
  setStartVelocity(body, fields, preset);
}

const ENCODED_FIELDS = FIELD_NAMES.map((name) => ({
  name,
  rules: fieldOf(name).rules,
  columns: Object.entries(fieldOf(name).columns ?? {}) as [ColumnName, FieldColumn][],
})).filter(({ rules, columns }) => rules || columns.length > 0);

/** The game has no such settings, so an entity of a game preset that is given one is swept. */
const SWEPT_FIELDS = ['restitution', 'bounceFriction', 'groundDrag', 'collideEntities', 'buoyancy'] as const;

/** A field counts as given whatever its value is, be that a range. */
export function contactOf(
  fields: { readonly contact?: RuleName } & Partial<Record<FieldName, unknown>>,
  preset: Preset,
): RuleName {
  if (fields.contact === 'game' && !preset.kind) {
    const problem = "the game's rule needs a preset of the game. Add one, such as preset: item.";
    throw new InputError(problem, { field: ['contact'] });
  }
  const isSwept = preset.contact === 'game' && SWEPT_FIELDS.some((name) => fields[name] !== undefined);
  return fields.contact ?? (isSwept ? 'swept' : preset.contact);
}

/** `fields` have passed their schema. This refuses the combinations that make no sense. */
export function bodyOf(fields: EntityFields, game: string): Body {
  const preset = presetOf(fields, game);
  const contact = contactOf(fields, preset);
  const body = { ...BLANK_BODY };
  for (const { name, rules, columns } of ENCODED_FIELDS) {
    const given = name === 'contact' ? contact : fields[name];
    if (rules && !rules.includes(contact)) {
      if (given !== undefined && given !== false) throw unusedField(name, contact, rules);
      continue;
    }
    const value = given ?? defaultOf(name, preset);
    if (value !== undefined)
      for (const [column, { encode }] of columns) body[column] = encode(value as never, fields, preset);
  }
  refuseUnusedMask(fields);
  if (RULES[contact].isPoint)
    Object.assign(body, { pointRadius: pointRadiusOf(fields, body), halfWidth: 0, height: 0 });
  const { acceleration } = motionOf(fields, preset);
  for (const axis of AXES) body[ACCELERATION[axis]] = toUnits(acceleration[axis]);
  setLaunch(body, fields, preset);
  body.expiryTick = fields.lifetime ?? preset.lifetime ?? NEVER_TICK;
  body.birthTick = fields.delay ?? 0;
  body.kind = preset.kind ? KIND_CODES[preset.kind] : Kind.None;
  if (contact === 'game') body.switches = switchesOf(fields, preset, game);
  return body;
}

export function vectorIn(body: Body, vector: ColumnVector): Vector {
  return perAxis((axis) => body[vector[axis]]);
}

/** Says so where rounding to a unit changes a coefficient. */
function roundingWarning(value: number): string | undefined {
  const rounded = toBlocks(toUnits(value));
  // Arithmetic such as 1 - 0.98 misses its decimal by far less than anyone means.
  if (Math.abs(rounded - value) < 1e-15) return undefined;
  return `${value} is rounded to ${rounded}, as the kernel counts in steps of ${toBlocks(1)}.`;
}

/** Calls `warn` for each coefficient that the kernel cannot hold as given. */
export function warnOfRounding(fields: EntityFields, warn: (field: FieldName, warning: string) => void): void {
  for (const name of COEFFICIENTS) {
    const given = fields[name];
    if (given === undefined) continue;
    for (const value of typeof given === 'number' ? [given] : Object.values<number | undefined>(Object(given))) {
      const warning = roundingWarning(value ?? 0);
      if (warning) warn(name, warning);
    }
  }
}
