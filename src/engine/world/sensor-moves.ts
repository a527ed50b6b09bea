// Moves sensors. A server does that to hundreds in every tick, so the call for many makes no object for each.

import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { InputError, underField } from '../../core/errors.js';
import { RANGE_BLOCKS, REACH_BLOCKS } from '../../core/limits.js';
import { quickCheckOf } from '../../core/quick-check.js';
import { checked } from '../../core/schema.js';
import { toUnits } from '../../core/units.js';
import { perAxis, type Vector } from '../../core/vector.js';
import { type VectorLike, vectorCheckOf } from '../../core/vector-like.js';
import { quoted } from '../../core/words.js';
import { VECTOR_COMPONENTS } from '../entities/field-table.js';
import { positionSchema } from '../entities/fields.js';
import { type SensorMoveOptions, sensorMoveSchema } from '../entities/sensor-fields.js';
import { sensorNameSchema } from '../entities/sensor-names.js';
import { type SensorSet, spareBoxOf } from '../simulation/sensors.js';
import { solidBox } from '../voxels/terrain.js';
import { checkNumbers } from './lists.js';
import type { WorldState } from './state.js';

const BOX_NUMBERS = 6;
const BOXES_REMEDY = 'Give x, y and z of min, and then of max, for each sensor in turn.';

export const checkSensorName = quickCheckOf(sensorNameSchema, 'name');
const checkMin = vectorCheckOf(positionSchema, 'min');
const checkMax = vectorCheckOf(positionSchema, 'max');
const checkOptions = quickCheckOf(sensorMoveSchema.optional(), 'options');

export function moveSensor(
  { simulation: { sensors }, terrain }: WorldState,
  name: string,
  min: VectorLike,
  max: VectorLike,
  options?: SensorMoveOptions,
): void {
  const sensor = sensors.named(checkSensorName(name), 'name');
  sensors.move(sensor, solidBox(checkMin(min), checkMax(max), terrain.origin), checkOptions(options)?.sweep);
}

/** In units from the origin. This loop stands alone so that V8 inlines the rounding, and need not box each number for it. */
function unitsOf(boxes: ArrayLike<number>, origin: Vector): Float64Array {
  const units = new Float64Array(boxes.length);
  for (let at = 0; at < units.length; at++) units[at] = toUnits(boxes[at]) - origin[at % 3] * UNITS_PER_BLOCK;
  return units;
}

/** Whether `solidBox` is sure to take the box that starts at `units[at]`. */
function isSolid(units: Float64Array, at: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    const low = units[at + axis];
    const high = units[at + 3 + axis];
    const reach = (axis === 1 ? RANGE_BLOCKS : REACH_BLOCKS) * UNITS_PER_BLOCK;
    if (low <= -reach || high >= reach || low >= high) return false;
  }
  return true;
}

function refuseName(sensors: SensorSet, name: string, index: number): void {
  checked(sensorNameSchema, name, 'names', index);
  underField(['names', index], () => sensors.named(name));
}

function checkBox(boxes: ArrayLike<number>, at: number, origin: Vector): void {
  const cornerAt = (start: number) => perAxis((axis) => boxes[start + axis]);
  underField(['boxes', at], () => solidBox(cornerAt(at), cornerAt(at + 3), origin));
}

export function moveSensors(
  { simulation: { sensors }, terrain: { origin } }: WorldState,
  names: readonly string[],
  boxes: ArrayLike<number>,
  options?: SensorMoveOptions,
): void {
  if (!Array.isArray(names))
    throw new InputError(`cannot be ${quoted(names)}. Use a list of sensors' names.`, { field: ['names'] });
  checkNumbers(boxes, 'boxes', BOX_NUMBERS * names.length, VECTOR_COMPONENTS.position, BOXES_REMEDY);
  const sweeps = checkOptions(options)?.sweep;
  const units = unitsOf(boxes, origin);
  for (let index = 0; index < names.length; index++) {
    if (!sensors.has(names[index])) refuseName(sensors, names[index], index);
    if (!isSolid(units, BOX_NUMBERS * index)) checkBox(boxes, BOX_NUMBERS * index, origin);
  }
  for (let index = 0, at = 0; index < names.length; index++, at += BOX_NUMBERS) {
    const sensor = sensors.named(names[index]);
    const box = spareBoxOf(sensor);
    for (let axis = 0; axis < 3; axis++) {
      box.low[axis] = units[at + axis];
      box.high[axis] = units[at + 3 + axis];
    }
    sensors.move(sensor, box, sweeps);
  }
}
