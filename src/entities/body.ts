// The last step from what a user says to what the kernel holds: every number becomes an integer here.
import { Column, Report } from '../../assembly/contract/entity.js';
import { MAX_SPEED_UNITS, NEVER_TICK } from '../../assembly/contract/units.js';
import { InputError } from '../core/errors.js';
import { MAX_SPEED_BLOCKS } from '../core/limits.js';
import { toBlocks, toUnits } from '../core/units.js';
import { AXES, AXIS_NAMES, ZERO } from '../core/vector.js';
import { getPreset, isGamePreset, type Preset, type PresetName } from '../laws/presets.js';
import { CONTACT_CODES, DIVISION_CODES, ON_IMPACT_CODES, ORDER_CODES } from './codes.js';
import type { EntityFields, FieldName } from './fields.js';
import { launchOf, motionOf } from './motion.js';
import { sensorKey } from './sensor-fields.js';

/**
 * A new entity's value for each `Column`. Until a world takes it, its position counts from 0 and not
 * from the origin, and its expiry from now.
 */
export type Body = number[];

/** The classic engine's. */
export const DEFAULT_REST_SPEED = 0.00999;
export const DEFAULT_MASS = 1;
const DEFAULT_LAYERS = 1;
const ALL_LAYERS = -1;

const LAYER_FIELDS = ['collisionLayers', 'collisionMask'] as const;

const UNUSED_FIELDS: Record<Preset['contact'], readonly FieldName[]> = {
  swept: ['restSpeed', 'division'],
  scoreboard: ['size', 'mass', 'onImpact'],
};

const COEFFICIENTS = [
  'gravity',
  'acceleration',
  'drag',
  'restitution',
  'bounceFriction',
  'groundDrag',
  'mass',
  'size',
] as const;

const presetsByGame = new Map<string, Partial<Record<PresetName, Preset>>>();

export function presetOf({ preset = 'ball' }: Pick<EntityFields, 'preset'>, game: string): Preset {
  const presets = presetsByGame.get(game) ?? {};
  presets[preset] ??= getPreset(preset, { game });
  presetsByGame.set(game, presets);
  return presets[preset];
}

function refuseUnusedFields(fields: EntityFields, contact: Preset['contact']): void {
  for (const name of UNUSED_FIELDS[contact]) {
    if (fields[name] === undefined) continue;
    const other = contact === 'swept' ? 'scoreboard' : 'swept';
    throw new InputError(`the ${contact} rule does not use it. Remove it, or set contact: ${other}.`, {
      field: [name],
    });
  }
  if (fields.collideEntities && contact === 'scoreboard') {
    const problem = 'a scoreboard entity is a point, and cannot collide with others. Remove it, or set contact: swept.';
    throw new InputError(problem, { field: ['collideEntities'] });
  }
  for (const name of LAYER_FIELDS) {
    // A table may switch collisions off for some rows, under layers that are given for all.
    if (fields[name] === undefined || fields.collideEntities !== undefined) continue;
    throw new InputError('only entities that collide have layers. Remove it, or set collideEntities: true.', {
      field: [name],
    });
  }
}

/** The fields that `setLaunch` alone turns into columns, unless there is thrust; and the end of those columns. */
export const LAUNCH_FIELDS: readonly FieldName[] = ['position', 'velocity', 'speed', 'yaw', 'pitch'];
export const LAUNCH_COLUMNS_END = Column.VelocityZ + 1;

/** Sets the position and the velocity. */
export function setLaunch(body: Body, fields: EntityFields, preset: Preset): void {
  const launch = launchOf(fields, preset);
  const { position = ZERO, velocity: added = ZERO } = fields;
  for (let axis = 0; axis < AXES.length; axis++) {
    const velocity = toUnits(launch[axis]) + toUnits(added[axis]);
    if (Math.abs(velocity) > MAX_SPEED_UNITS) {
      const problem = `with the launch it comes to ${toBlocks(velocity)} blocks per tick on ${AXIS_NAMES[axis]}`;
      throw new InputError(`${problem}. Keep the sum within ${MAX_SPEED_BLOCKS}.`, { field: ['velocity'] });
    }
    body[Column.X + axis] = toUnits(position[axis]);
    body[Column.VelocityX + axis] = velocity;
  }
}

function setMotion(body: Body, fields: EntityFields, preset: Preset): void {
  const { order, acceleration, drag } = motionOf(fields, preset);
  setLaunch(body, fields, preset);
  for (const axis of AXES) body[Column.AccelerationX + axis] = toUnits(acceleration[axis]);
  body[Column.Order] = ORDER_CODES[order];
  body[Column.HorizontalDrag] = toUnits(drag.horizontal);
  body[Column.VerticalDrag] = toUnits(drag.vertical);
}

/** `fields` have passed their schema; this refuses the combinations that make no sense. */
export function bodyOf(fields: EntityFields, game: string): Body {
  const preset = presetOf(fields, game);
  const contact = fields.contact ?? preset.contact;
  refuseUnusedFields(fields, contact);

  const body: Body = new Array(Column.Count).fill(0);
  setMotion(body, fields, preset);
  body[Column.Contact] = CONTACT_CODES[contact];
  body[Column.Restitution] = toUnits(fields.restitution ?? preset.restitution);
  body[Column.BounceFriction] = toUnits(fields.bounceFriction ?? preset.bounceFriction);
  body[Column.GroundDrag] = toUnits(fields.groundDrag ?? preset.groundDrag);
  body[Column.ExpiryTick] = fields.lifetime ?? preset.lifetime ?? NEVER_TICK;
  body[Column.Tag] = fields.tag ?? 0;
  body[Column.Reports] = isGamePreset(fields.preset) ? Report.MovingOn : 0;
  if (contact === 'swept') {
    const [width, height] = typeof fields.size === 'number' ? [fields.size, fields.size] : (fields.size ?? preset.size);
    body[Column.HalfWidth] = toUnits(width / 2);
    body[Column.Height] = toUnits(height);
    body[Column.Mass] = toUnits(fields.mass ?? DEFAULT_MASS);
    body[Column.OnImpact] = ON_IMPACT_CODES[fields.onImpact ?? preset.onImpact];
  } else {
    body[Column.RestSpeed] = toUnits(fields.restSpeed ?? DEFAULT_REST_SPEED);
    body[Column.Division] = DIVISION_CODES[fields.division ?? 'floor'];
  }
  if (fields.ignore !== undefined) [body[Column.IgnoredLow], body[Column.IgnoredHigh]] = sensorKey(fields.ignore);
  if (fields.collideEntities) {
    body[Column.Layers] = (fields.collisionLayers ?? DEFAULT_LAYERS) | 0;
    body[Column.Mask] = (fields.collisionMask ?? ALL_LAYERS) | 0;
  }
  return body;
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
    for (const value of typeof given === 'number' ? [given] : Object.values(given)) {
      const warning = roundingWarning(value ?? 0);
      if (warning) warn(name, warning);
    }
  }
}
