// A simulation's sensors, and the kernel's table of them.

import { SensorWord } from '../../../assembly/abi/sensor.js';
import { MAX_SPEED_UNITS } from '../../../assembly/abi/units.js';
import { InputError } from '../../core/errors.js';
import { COARSE_STEP_UNITS, coarseOf } from '../../core/frames.js';
import { MAX_SENSORS } from '../../core/limits.js';
import { AXES, type UnitBox, type Vector } from '../../core/vector.js';
import { grouped, quoted } from '../../core/words.js';
import { ON_ENTER_CODES } from '../entities/codes.js';
import type { OnEnterName, SensorFields } from '../entities/sensor-fields.js';
import { sensorKey, unknownSensor } from '../entities/sensor-names.js';
import type { Kernel } from '../kernel/kernel.js';
import { Workspace } from '../kernel/workspace.js';
import { solidBox } from '../voxels/terrain.js';

/** Plain data, which is never changed, so checkpoints and threads may share it. */
export interface Sensor {
  readonly name: string;
  readonly onEnter: OnEnterName;
  /** A sensor that was removed has none. It then stays for one more step, in which entities leave it. */
  readonly box?: UnitBox;
  /** Where it was at the last step. A new sensor has none. */
  readonly former?: UnitBox;
  /** If it has one, it travels from there to `box` through the next tick. */
  readonly start?: UnitBox;
  /** Default: all layers. */
  readonly mask?: number;
}

type WritableBox = Record<keyof UnitBox, [number, number, number]>;

/** A sensor as the set keeps it. A server moves hundreds in every tick, so these are changed in place. */
export type LiveSensor = { -readonly [Key in keyof Sensor]: Sensor[Key] } & {
  readonly key: readonly [number, number];
  /** The boxes that no plain copy of it shares, which may be written again once it has left them. */
  readonly ownBoxes: WritableBox[];
};

const MAX_INT32 = 2 ** 31 - 1;
const FAR = MAX_INT32 * COARSE_STEP_UNITS;
const NOWHERE: UnitBox = { low: [FAR, MAX_INT32, FAR], high: [-FAR, -MAX_INT32, -FAR] };

export function plainSensor({ name, onEnter, box, former, start, mask }: Sensor): Sensor {
  return { name, onEnter, box, former, start, mask };
}

const liveSensor = (sensor: Sensor): LiveSensor => ({
  ...plainSensor(sensor),
  key: sensorKey(sensor.name),
  ownBoxes: [],
});

/** A box to fill in and move the sensor to. */
export function spareBoxOf({ ownBoxes, box, former, start }: LiveSensor): WritableBox {
  for (let index = 0; index < ownBoxes.length; index++) {
    const spare = ownBoxes[index];
    if (spare !== box && spare !== former && spare !== start) return spare;
  }
  ownBoxes.push({ low: [FAR, FAR, FAR], high: [FAR, FAR, FAR] });
  return ownBoxes[ownBoxes.length - 1];
}

/** Writes a corner as `SensorWord` describes it. */
function putCorner(words: Int32Array, at: number, corner: Vector): void {
  const x = coarseOf(corner[0]);
  const z = coarseOf(corner[2]);
  words[at] = x;
  words[at + 1] = corner[1];
  words[at + 2] = z;
  words[at + 3] = (corner[0] - x * COARSE_STEP_UNITS) | ((corner[2] - z * COARSE_STEP_UNITS) << 16);
}

function putCorners(words: Int32Array, at: number, { low, high }: UnitBox): void {
  putCorner(words, at, low);
  putCorner(words, at + SensorWord.High - SensorWord.Low, high);
}

/** Whether a box can get to another in a tick, at the greatest speed of an entity. */
function canTravel(from: UnitBox, to: UnitBox): boolean {
  for (const axis of AXES)
    if (Math.max(Math.abs(to.low[axis] - from.low[axis]), Math.abs(to.high[axis] - from.high[axis])) > MAX_SPEED_UNITS)
      return false;
  return true;
}

function byName(a: Sensor, b: Sensor): number {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}

export class SensorSet {
  /** Whether any has come, gone or moved since the last step. */
  hasMoved = false;
  /** It rises whenever the kernel's table must be written anew. */
  revision = 0;
  private readonly present = new Map<string, LiveSensor>();
  private departed: LiveSensor[] = [];
  private sorted: readonly LiveSensor[] | undefined;
  private frozen: readonly Sensor[] | undefined;

  /** In the order of their names, which is that of the kernel's rows. It is another list once any has come or gone. */
  get inOrder(): readonly LiveSensor[] {
    this.sorted ??= [...this.departed, ...this.present.values()].sort(byName);
    return this.sorted;
  }

  /** The same as plain data. */
  get rows(): readonly Sensor[] {
    if (this.frozen) return this.frozen;
    for (const { ownBoxes } of this.inOrder) ownBoxes.length = 0;
    this.frozen = this.inOrder.map(plainSensor);
    return this.frozen;
  }

  has(name: string): boolean {
    return this.present.has(name);
  }

  /** `field` is the one to blame if no sensor has this name. */
  named(name: string, field?: string): LiveSensor {
    const sensor = this.present.get(name);
    if (!sensor) throw unknownSensor(name, this.present.keys(), field);
    return sensor;
  }

  add({ name, min, max, onEnter = 'report', mask }: SensorFields, origin: Vector): void {
    if (this.present.has(name))
      throw new InputError(`another sensor is named ${quoted(name)}. Give each its own name.`, { field: ['name'] });
    if (this.present.size === MAX_SENSORS)
      throw new InputError(`a world has at most ${grouped(MAX_SENSORS)} sensors. Use fewer.`);
    const sensor = liveSensor({ name, onEnter, mask });
    this.move(sensor, solidBox(min, max, origin));
    this.present.set(name, sensor);
    this.sorted = undefined;
  }

  /** With `sweeps` it travels there through the next tick, unless that is too far. Otherwise it jumps. */
  move(sensor: LiveSensor, box: UnitBox | undefined, sweeps = false): void {
    const start = sensor.start ?? sensor.box;
    sensor.start = sweeps && start && box && canTravel(start, box) ? start : undefined;
    sensor.box = box;
    this.frozen = undefined;
    this.hasMoved = true;
    this.revision++;
  }

  remove(sensor: LiveSensor): void {
    this.move(sensor, undefined);
    this.present.delete(sensor.name);
    if (sensor.former) this.departed.push(sensor);
    this.sorted = undefined;
  }

  /** Call this once the entities have heard of the moves. */
  settle(): void {
    if (!this.hasMoved) return;
    if (this.departed.splice(0).length > 0) this.sorted = undefined;
    for (const sensor of this.inOrder) {
      sensor.former = sensor.box;
      sensor.start = undefined;
    }
    this.frozen = undefined;
    this.hasMoved = false;
    this.revision++;
  }

  replace(rows: readonly Sensor[]): void {
    if (rows === this.frozen) return;
    const sensors = rows.map(liveSensor);
    this.present.clear();
    for (const sensor of sensors) if (sensor.box) this.present.set(sensor.name, sensor);
    this.departed = sensors.filter(({ box }) => !box);
    this.sorted = undefined;
    this.frozen = undefined;
    this.hasMoved = rows.some(({ box, former }) => box !== former);
    this.revision++;
  }
}

export class SensorMirror {
  /** The sensors that the kernel has, to which its events refer. Only their names stay as they were. */
  rows: readonly Pick<Sensor, 'name'>[] = [];
  private revision = 0;
  private readonly table: Workspace;

  constructor(private readonly kernel: Kernel) {
    this.table = new Workspace(kernel);
  }

  /** The kernel's table. */
  get words(): Int32Array<ArrayBuffer> {
    return this.table.take(this.rows.length * SensorWord.Count) as Int32Array<ArrayBuffer>;
  }

  copy({ inOrder, revision }: SensorSet): void {
    if (revision === this.revision) return;
    const words = this.table.take(inOrder.length * SensorWord.Count);
    for (let row = 0, at = 0; row < inOrder.length; row++, at += SensorWord.Count) {
      const { onEnter, box = NOWHERE, former = NOWHERE, start, mask = -1, key } = inOrder[row];
      putCorners(words, at + SensorWord.Low, box);
      putCorners(words, at + SensorWord.FormerLow, former);
      if (start) putCorners(words, at + SensorWord.StartLow, start);
      words[at + SensorWord.Sweeps] = start ? 1 : 0;
      words[at + SensorWord.Mask] = mask;
      words[at + SensorWord.KeyLow] = key[0];
      words[at + SensorWord.KeyHigh] = key[1];
      words[at + SensorWord.OnEnter] = ON_ENTER_CODES[onEnter];
    }
    this.kernel.exports.useSensors(words.byteOffset, inOrder.length);
    this.rows = inOrder;
    this.revision = revision;
  }
}
