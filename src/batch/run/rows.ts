// The three tables of a run: their columns, and their rows for one chunk.

import { Note, State } from '../../../assembly/abi/entity.js';
import { RecordType, RecordWord } from '../../../assembly/abi/record.js';
import { middleOf } from '../../core/frames.js';
import { MAX_TICKS } from '../../core/limits.js';
import { AXES, AXIS_NAMES, type Axis, type Vector } from '../../core/vector.js';
import { CAUSE_NAMES, EVENT_TYPES, FACE_NAMES, STATE_NAMES, stateIndex } from '../../engine/entities/codes.js';
import { ARRIVAL, type Columns } from '../../engine/entities/columns.js';
import { hasPearls, hasPower, mayEndBy } from '../../engine/entities/groups.js';
import { arrivalAt } from '../../engine/entities/places.js';
import { coordinateOfRecord, type EventLog, speedOfEvent } from '../../engine/simulation/events.js';
import type { ScenarioContent } from '../../engine/simulation/scene.js';
import type { Simulation } from '../../engine/simulation/simulation.js';
import type { Span } from '../../engine/simulation/spawn-groups.js';
import {
  blocksColumn,
  integerColumn,
  labelColumn,
  NULL_CELL,
  orNull,
  type TableColumn,
} from '../../formats/tables/table.js';

export const TABLE_NAMES = ['out', 'trace', 'events'] as const;
export type TableName = (typeof TABLE_NAMES)[number];

/** id, position, velocity and state. */
const ENTITY_WIDTH = 8;
const OUT_WIDTH = ENTITY_WIDTH + 1;
const TRACE_WIDTH = 1 + ENTITY_WIDTH;
const EVENT_WIDTH = 14;

/** These columns come last, and only in the tables of a scenario that can give them values. */
export interface OptionalColumns {
  readonly cause: boolean;
  readonly power: boolean;
  readonly arrival: boolean;
}

export function optionalColumnsOf({ groups, sensors }: ScenarioContent): OptionalColumns {
  return {
    cause: sensors.some(({ onEnter }) => onEnter === 'remove') || groups.some((group) => mayEndBy(group, MAX_TICKS)),
    power: groups.some(hasPower),
    arrival: groups.some(hasPearls),
  };
}

export function arrivalColumns(origin: Vector): TableColumn[] {
  return AXES.map((axis) => orNull(blocksColumn(ARRIVAL[axis], origin[axis])));
}

export function columnsOf(table: TableName, scenario: ScenarioContent): TableColumn[] {
  const { terrain, sensors } = scenario;
  const optional = optionalColumnsOf(scenario);
  const { origin, materials } = terrain;
  const namesOf = (named: readonly { name: string }[]) => named.map(({ name }) => name);
  const position = AXES.map((axis) => blocksColumn(AXIS_NAMES[axis], origin[axis]));
  const velocity = AXES.map((axis) => blocksColumn(`v${AXIS_NAMES[axis]}`));
  const entity = [integerColumn('id'), ...position, ...velocity, labelColumn('state', STATE_NAMES)];
  const arrival = optional.arrival ? arrivalColumns(origin) : [];
  if (table === 'out') return [...entity, integerColumn('bounces'), ...arrival];
  if (table === 'trace') return [integerColumn('tick'), ...entity];
  const contact = [
    orNull(labelColumn('face', FACE_NAMES)),
    orNull(labelColumn('block', namesOf(materials))),
    blocksColumn('speed'),
  ];
  return [
    integerColumn('tick'),
    integerColumn('id'),
    labelColumn('type', EVENT_TYPES),
    ...position,
    ...contact,
    orNull(integerColumn('other')),
    ...velocity,
    orNull(labelColumn('sensor', namesOf(sensors))),
    ...(optional.cause ? [orNull(labelColumn('cause', CAUSE_NAMES))] : []),
    ...(optional.power ? [orNull(blocksColumn('power'))] : []),
    ...arrival,
  ];
}

function putEntity(rows: Float64Array, at: number, columns: Columns, slot: number): void {
  rows[at] = columns.id[slot];
  rows[at + 1] = columns.x[slot] + middleOf(columns.anchor[slot], 0);
  rows[at + 2] = columns.y[slot];
  rows[at + 3] = columns.z[slot] + middleOf(columns.anchor[slot], 2);
  rows[at + 4] = columns.velocityX[slot];
  rows[at + 5] = columns.velocityY[slot];
  rows[at + 6] = columns.velocityZ[slot];
  rows[at + ENTITY_WIDTH - 1] = stateIndex(columns.state[slot]);
}

export function outRows(
  { store: { columns } }: Simulation,
  { firstSlot, count }: Span,
  optional: OptionalColumns,
): Float64Array {
  const width = OUT_WIDTH + (optional.arrival ? AXES.length : 0);
  const rows = new Float64Array(count * width);
  for (let index = 0; index < count; index++) {
    const slot = firstSlot + index;
    putEntity(rows, index * width, columns, slot);
    rows[index * width + ENTITY_WIDTH] = columns.bounces[slot];
    if (!optional.arrival) continue;
    for (const axis of AXES)
      rows[index * width + OUT_WIDTH + axis] =
        columns.notes[slot] & Note.Arrived ? arrivalAt(columns, slot)[axis] : NULL_CELL;
  }
  return rows;
}

export function eventRows(log: EventLog, { cause, power, arrival }: OptionalColumns): Float64Array {
  const width = EVENT_WIDTH + Number(cause) + Number(power) + (arrival ? AXES.length : 0);
  const rows = new Float64Array(log.count * width);
  const words = log.data;
  for (const [row, index] of log.sortedBy(RecordWord.Id, RecordWord.Tick).entries()) {
    const word = (offset: number) => words[index * log.width + offset];
    const wordOf = (offset: number, ...types: RecordType[]) =>
      types.includes(word(RecordWord.Type)) ? word(offset) : NULL_CELL;
    const coordinate = (wordX: RecordWord, axis: Axis) => coordinateOfRecord(words, index * log.width, wordX, axis);
    const hasArrived = wordOf(RecordWord.Block, RecordType.Removed) === 1;
    rows.set(
      [
        ...[RecordWord.Tick, RecordWord.Id, RecordWord.Type].map(word),
        ...AXES.map((axis) => coordinate(RecordWord.X, axis)),
        wordOf(RecordWord.Face, RecordType.Impact),
        wordOf(RecordWord.Block, RecordType.Impact, RecordType.Splash),
        speedOfEvent(words, index * log.width),
        wordOf(RecordWord.Other, RecordType.Pair, RecordType.Pushed),
        ...[RecordWord.VelocityX, RecordWord.VelocityY, RecordWord.VelocityZ].map(word),
        wordOf(RecordWord.Other, RecordType.Enter, RecordType.Leave),
        ...(cause ? [wordOf(RecordWord.Other, RecordType.Removed)] : []),
        ...(power ? [wordOf(RecordWord.Other, RecordType.Explode)] : []),
        ...(arrival ? AXES.map((axis) => (hasArrived ? coordinate(RecordWord.PointX, axis) : NULL_CELL)) : []),
      ],
      row * width,
    );
  }
  return rows;
}

/** Collects states tick by tick, and gives them out entity by entity. An entity's rows stop when it ends. */
export class Trace {
  private readonly rows: Float64Array;
  private readonly lengths: Int32Array;

  constructor(
    private readonly simulation: Simulation,
    private readonly span: Span,
    private readonly ticks: number,
  ) {
    this.rows = new Float64Array(span.count * (ticks + 1) * TRACE_WIDTH);
    this.lengths = new Int32Array(span.count).fill(ticks + 1);
    this.record();
  }

  record(): void {
    const { tick, store } = this.simulation;
    for (let index = 0; index < this.span.count; index++) {
      if (tick >= this.lengths[index]) continue;
      const slot = this.span.firstSlot + index;
      const at = (index * (this.ticks + 1) + tick) * TRACE_WIDTH;
      this.rows[at] = tick;
      putEntity(this.rows, at + 1, store.columns, slot);
      if (store.columns.state[slot] >= State.Lost) this.lengths[index] = tick + 1;
    }
  }

  finish(): Float64Array {
    let end = 0;
    for (const [index, length] of this.lengths.entries()) {
      const start = index * (this.ticks + 1) * TRACE_WIDTH;
      this.rows.copyWithin(end, start, start + length * TRACE_WIDTH);
      end += length * TRACE_WIDTH;
    }
    return this.rows.subarray(0, end);
  }
}
