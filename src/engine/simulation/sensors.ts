// A simulation's sensors, and the kernel's table of them.

import { SensorWord } from '../../../assembly/abi/sensor.js';
import { InputError } from '../../core/errors.js';
import { MAX_SENSORS } from '../../core/limits.js';
import { type UnitBox, unionOf, type Vector } from '../../core/vector.js';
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
  /** None once it is removed. It then stays for one more step, in which entities leave it. */
  readonly box?: UnitBox;
  /** As of the last step. None if it is new. */
  readonly former?: UnitBox;
}

const FAR = 2 ** 31 - 1;
const NOWHERE: UnitBox = { low: [FAR, FAR, FAR], high: [-FAR, -FAR, -FAR] };

function byName(a: Sensor, b: Sensor): number {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}

export class SensorSet {
  private readonly present = new Map<string, Sensor>();
  private departed: Sensor[] = [];
  private sorted: readonly Sensor[] | undefined;
  /** Whether any has come, gone or moved since the last step. */
  hasJumped = false;

  /** In the order of their names, which is that of the kernel's rows. Another list after each change. */
  get rows(): readonly Sensor[] {
    this.sorted ??= [...this.departed, ...this.present.values()].sort(byName);
    return this.sorted;
  }

  has(name: string): boolean {
    return this.present.has(name);
  }

  /** `field` is that to blame if there is none of this name. */
  named(name: string, field: string): Sensor {
    const sensor = this.present.get(name);
    if (!sensor) throw unknownSensor(name, this.present.keys(), field);
    return sensor;
  }

  add({ name, min, max, onEnter = 'report' }: SensorFields, origin: Vector): void {
    if (this.present.has(name))
      throw new InputError(`another sensor is named ${quoted(name)}. Give each its own name.`, { field: ['name'] });
    if (this.present.size === MAX_SENSORS)
      throw new InputError(`a world has at most ${grouped(MAX_SENSORS)} sensors. Use fewer.`);
    this.present.set(name, { name, onEnter, box: solidBox(min, max, origin) });
    this.noteJump();
  }

  move({ name, onEnter, former }: Sensor, box: UnitBox): void {
    this.present.set(name, { name, onEnter, box, former });
    this.noteJump();
  }

  remove({ name, onEnter, former }: Sensor): void {
    this.present.delete(name);
    if (former) this.departed.push({ name, onEnter, former });
    this.noteJump();
  }

  /** Once entities have heard of the jumps. */
  settle(): void {
    if (!this.hasJumped) return;
    const staying = this.rows.filter(({ box }) => box);
    this.replace(staying.map((sensor) => (sensor.box === sensor.former ? sensor : { ...sensor, former: sensor.box })));
  }

  replace(rows: readonly Sensor[]): void {
    if (rows === this.sorted) return;
    this.present.clear();
    for (const sensor of rows) if (sensor.box) this.present.set(sensor.name, sensor);
    this.departed = rows.filter(({ box }) => !box);
    this.sorted = undefined;
    this.hasJumped = rows.some(({ box, former }) => box !== former);
  }

  private noteJump(): void {
    this.sorted = undefined;
    this.hasJumped = true;
  }
}

export class SensorMirror {
  /** Those that the kernel has, to which its events refer. */
  rows: readonly Sensor[] = [];
  private readonly table: Workspace;

  constructor(private readonly kernel: Kernel) {
    this.table = new Workspace(kernel);
  }

  /** The kernel's table. */
  get words(): Int32Array<ArrayBuffer> {
    return this.table.take(this.rows.length * SensorWord.Count) as Int32Array<ArrayBuffer>;
  }

  copy(rows: readonly Sensor[]): void {
    if (rows === this.rows) return;
    const words = this.table.take(rows.length * SensorWord.Count);
    for (const [row, { name, onEnter, box = NOWHERE, former = NOWHERE }] of rows.entries()) {
      const at = row * SensorWord.Count;
      putBox(words, at + SensorWord.BoundsLow, unionOf(box, former));
      putBox(words, at + SensorWord.Low, box);
      putBox(words, at + SensorWord.FormerLow, former);
      [words[at + SensorWord.KeyLow], words[at + SensorWord.KeyHigh]] = sensorKey(name);
      words[at + SensorWord.OnEnter] = ON_ENTER_CODES[onEnter];
    }
    this.kernel.exports.useSensors(words.byteOffset, rows.length);
    this.rows = rows;
  }
}
