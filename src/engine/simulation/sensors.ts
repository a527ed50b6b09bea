// A simulation's sensors, and the kernel's table of them.

import { SensorWord } from '../../../assembly/abi/sensor.js';
import { InputError } from '../../core/errors.js';
import { MAX_SENSORS } from '../../core/limits.js';
import type { UnitBox, Vector } from '../../core/vector.js';
import { grouped, quoted } from '../../core/words.js';
import { ON_ENTER_CODES } from '../entities/codes.js';
import type { OnEnterName, SensorFields } from '../entities/sensor-fields.js';
import { sensorKey, unknownSensor } from '../entities/sensor-names.js';
import { putBox } from '../kernel/boxes.js';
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
}

/** A sensor as the set keeps it. A server moves hundreds in every tick, so these are changed in place. */
export type LiveSensor = { -readonly [Key in keyof Sensor]: Sensor[Key] } & { readonly key: readonly [number, number] };

const FAR = 2 ** 31 - 1;
const NOWHERE: UnitBox = { low: [FAR, FAR, FAR], high: [-FAR, -FAR, -FAR] };

const liveSensor = ({ name, onEnter, box, former }: Sensor): LiveSensor => ({
  name,
  onEnter,
  box,
  former,
  key: sensorKey(name),
});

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
    this.frozen ??= this.inOrder.map(({ name, onEnter, box, former }) => ({ name, onEnter, box, former }));
    return this.frozen;
  }

  /** `field` is the one to blame if no sensor has this name. */
  named(name: string, field: string): LiveSensor {
    const sensor = this.present.get(name);
    if (!sensor) throw unknownSensor(name, this.present.keys(), field);
    return sensor;
  }

  add({ name, min, max, onEnter = 'report' }: SensorFields, origin: Vector): void {
    if (this.present.has(name))
      throw new InputError(`another sensor is named ${quoted(name)}. Give each its own name.`, { field: ['name'] });
    if (this.present.size === MAX_SENSORS)
      throw new InputError(`a world has at most ${grouped(MAX_SENSORS)} sensors. Use fewer.`);
    const sensor = liveSensor({ name, onEnter });
    this.move(sensor, solidBox(min, max, origin));
    this.present.set(name, sensor);
    this.sorted = undefined;
  }

  move(sensor: LiveSensor, box: UnitBox | undefined): void {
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
    for (const sensor of this.inOrder) sensor.former = sensor.box;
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
      const { onEnter, box = NOWHERE, former = NOWHERE, key } = inOrder[row];
      putBox(words, at + SensorWord.Low, box);
      putBox(words, at + SensorWord.FormerLow, former);
      words[at + SensorWord.KeyLow] = key[0];
      words[at + SensorWord.KeyHigh] = key[1];
      words[at + SensorWord.OnEnter] = ON_ENTER_CODES[onEnter];
    }
    this.kernel.exports.useSensors(words.byteOffset, inOrder.length);
    this.rows = inOrder;
    this.revision = revision;
  }
}
