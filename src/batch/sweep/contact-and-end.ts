// The last columns of a sweep's table, which say where a launch first met something and how it ended.

import { Attachment, Note, State } from '../../../assembly/abi/entity.js';
import { MilestoneWord } from '../../../assembly/abi/milestone.js';
import { AIR } from '../../../assembly/abi/terrain.js';
import { middleOf } from '../../core/frames.js';
import { AXES, type Vector } from '../../core/vector.js';
import type { Columns } from '../../engine/entities/columns.js';
import { FIRST_SLOT } from '../../engine/simulation/entity-store.js';
import type { SweepSurvey } from '../../formats/scenario/sweep/check.js';
import {
  blocksColumn,
  integerColumn,
  labelColumn,
  NULL_CELL,
  orNull,
  type TableColumn,
} from '../../formats/tables/table.js';
import type { Flights } from './launcher.js';

export function contactAndEndColumns(origin: Vector, { blockKinds, stoppingSensors }: SweepSurvey): TableColumn[] {
  return [
    ...AXES.map((axis) => orNull(blocksColumn(`firstContact${'XYZ'[axis]}`, origin[axis]))),
    orNull(labelColumn('firstContactBlock', blockKinds)),
    blocksColumn('range'),
    blocksColumn('endSpeed'),
    orNull(integerColumn('endTick')),
    orNull(labelColumn('stoppedBy', stoppingSensors)),
  ];
}

export function isStoppedBySensor(columns: Columns, slot: number): boolean {
  return (columns.notes[slot] & Note.RemovedBySensor) !== 0 || (columns.attached[slot] & Attachment.Caught) !== 0;
}

const roundedLength = (x: number, y: number, z: number) => Math.round(Math.sqrt(x * x + y * y + z * z));

export class ContactAndEnd {
  private readonly blockCells: ReadonlyMap<string, number>;
  private readonly sensorCells: ReadonlyMap<string, number>;
  /** By the names that a palette has, which include a block's state. */
  private readonly blockStateCells = new Map<string, number>();

  constructor({ blockKinds, stoppingSensors }: SweepSurvey) {
    this.blockCells = new Map(blockKinds.map((kind, cell) => [kind, cell]));
    this.sensorCells = new Map(stoppingSensors.map((name, cell) => [name, cell]));
  }

  /** Writes the cells of `contactAndEndColumns` from `rows[at]` on. */
  write({ columns, milestones, starts, stage, sensors }: Flights, slot: number, rows: Float64Array, at: number): void {
    const own = slot * MilestoneWord.Count;
    const hasMet = milestones[own + MilestoneWord.FirstContactTick] !== 0;
    const anchor = milestones[own + MilestoneWord.ContactAnchor];
    const block = milestones[own + MilestoneWord.ContactBlock] - 1;
    rows[at] = hasMet ? milestones[own + MilestoneWord.ContactX] + middleOf(anchor, 0) : NULL_CELL;
    rows[at + 1] = hasMet ? milestones[own + MilestoneWord.ContactY] : NULL_CELL;
    rows[at + 2] = hasMet ? milestones[own + MilestoneWord.ContactZ] + middleOf(anchor, 2) : NULL_CELL;
    rows[at + 3] = hasMet && block > AIR ? this.cellOfBlock(stage.terrain.materials[block].name) : NULL_CELL;
    const launch = slot - FIRST_SLOT;
    const endAnchor = columns.anchor[slot];
    const startAnchor = starts.anchor[launch];
    rows[at + 4] = roundedLength(
      columns.x[slot] - starts.x[launch] + middleOf(endAnchor, 0) - middleOf(startAnchor, 0),
      0,
      columns.z[slot] - starts.z[launch] + middleOf(endAnchor, 2) - middleOf(startAnchor, 2),
    );
    const arriving = own + MilestoneWord.ArrivingX;
    rows[at + 5] =
      roundedLength(milestones[arriving], milestones[arriving + 1], milestones[arriving + 2]) ||
      roundedLength(columns.velocityX[slot], columns.velocityY[slot], columns.velocityZ[slot]);
    const expiryTick = columns.state[slot] === State.Removed ? columns.expiryTick[slot] : NULL_CELL;
    rows[at + 6] = milestones[own + MilestoneWord.EndTick] || expiryTick;
    const sensor = isStoppedBySensor(columns, slot) && sensors[milestones[own + MilestoneWord.StoppingSensor] - 1];
    rows[at + 7] = sensor ? (this.sensorCells.get(sensor.name) ?? NULL_CELL) : NULL_CELL;
  }

  private cellOfBlock(name: string): number {
    let cell = this.blockStateCells.get(name);
    if (cell === undefined) {
      cell = this.blockCells.get(name.split('[')[0]) ?? NULL_CELL;
      this.blockStateCells.set(name, cell);
    }
    return cell;
  }
}
