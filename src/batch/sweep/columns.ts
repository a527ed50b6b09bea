// A sweep's table: its columns, and how a launch becomes a row of cells.

import * as z from 'zod';
import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { toUnits } from '../../core/units.js';
import { AXES, AXIS_NAMES, type Vector } from '../../core/vector.js';
import { type EntityState, STATE_NAMES } from '../../engine/entities/codes.js';
import { partNamesOf, partOf } from '../../engine/entities/field-keys.js';
import type { Axis } from '../../formats/scenario/sweep/axes.js';
import type { SweepSurvey } from '../../formats/scenario/sweep/check.js';
import type { Variation } from '../../formats/scenario/sweep/variation.js';
import {
  blocksColumn,
  type Cell,
  cellValue,
  flagColumn,
  integerColumn,
  labelColumn,
  orNull,
  type TableColumn,
} from '../../formats/tables/table.js';
import { arrivalColumns } from '../run/rows.js';
import { contactAndEndColumns } from './contact-and-end.js';

/** One column of a varied field. A vector has three, and a pair two. */
export interface VariedColumn {
  readonly column: TableColumn;
  readonly axis: number;
  cellOf(value: unknown): number;
}

/** A row by the names of its columns, as the table shows it. Null is a tick that never came. */
export interface SweepRow {
  readonly run: number;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly state: EntityState;
  readonly bounces: number;
  readonly firstContactTick: number | null;
  readonly lastBounceTick: number | null;
  readonly restTick: number | null;
  readonly apex: number;
  /** This and the next three are there with a target. */
  readonly hit?: boolean;
  readonly enterTick?: number | null;
  readonly endedInside?: boolean;
  readonly miss?: number;
  /** With repeats. */
  readonly hitRate?: number;
  /** These three are there where a pearl is launched. They give where its thrower arrives, or null until it hits. */
  readonly arrivalX?: number | null;
  readonly arrivalY?: number | null;
  readonly arrivalZ?: number | null;
  /** Its position at its first contact, and the kind of block that it met there, which is null for an entity. */
  readonly firstContactX: number | null;
  readonly firstContactY: number | null;
  readonly firstContactZ: number | null;
  readonly firstContactBlock: string | null;
  /** The horizontal distance from its start to its end. */
  readonly range: number;
  /** If a block or a sensor has stopped it, this is the speed with which it arrived. */
  readonly endSpeed: number;
  /** When it was removed or lost. */
  readonly endTick: number | null;
  /** The sensor that holds it or has removed it. */
  readonly stoppedBy: string | null;
  readonly [variedColumn: string]: Cell | undefined;
}

const isVector = (value: unknown) => Array.isArray(value) && value.length === 3 && typeof value[0] === 'number';
const labelOf = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

function variedColumns({ key, extremes }: Axis, axis: number, origin: Vector): VariedColumn[] {
  const { field } = key;
  const numeric = (name: string, part: number | undefined, read: (value: unknown) => number): VariedColumn => {
    const originBlocks = field === 'position' ? origin[part ?? 0] : 0;
    return {
      column: blocksColumn(name, originBlocks),
      axis,
      cellOf: (value) => toUnits(read(value)) - originBlocks * UNITS_PER_BLOCK,
    };
  };
  // A column of integers is an int32 in Parquet, so every format shows 32 bits of layers with a sign.
  if (key.isWhole) return [{ column: integerColumn(key.key), axis, cellOf: (value) => Number(value) | 0 }];
  if (extremes.every((value) => typeof value === 'number')) return [numeric(key.key, key.part, Number)];
  if (field && partNamesOf(field).length > 0)
    return partNamesOf(field).map((name, part) =>
      numeric(`${key.key}.${name}`, part, (value) => partOf(field, value, part)),
    );
  if (extremes.every(isVector))
    return AXES.map((part) => numeric(`${key.key}.${AXIS_NAMES[part]}`, part, (value) => (value as Vector)[part]));
  if (key.schema instanceof z.ZodBoolean) return [{ column: flagColumn(key.key), axis, cellOf: Number }];
  const labels = extremes.map(labelOf);
  const cells = new Map(labels.map((label, cell) => [label, cell] as const).reverse());
  return [{ column: labelColumn(key.key, labels), axis, cellOf: (value) => cells.get(labelOf(value)) as number }];
}

export class SweepColumns {
  readonly varied: readonly VariedColumn[];
  readonly all: readonly TableColumn[];

  constructor(
    variation: Variation,
    origin: Vector,
    readonly survey: SweepSurvey,
  ) {
    const { axes } = variation;
    const { sweep } = variation.data;
    this.varied = axes.flatMap((axis, index) => variedColumns(axis, index, origin));
    const ofTarget = [
      flagColumn('hit'),
      orNull(integerColumn('enterTick')),
      flagColumn('endedInside'),
      blocksColumn('miss'),
    ];
    this.all = [
      integerColumn('run'),
      ...this.varied.map(({ column }) => column),
      ...AXES.map((axis) => blocksColumn(AXIS_NAMES[axis], origin[axis])),
      labelColumn('state', STATE_NAMES),
      integerColumn('bounces'),
      ...['firstContactTick', 'lastBounceTick', 'restTick'].map(integerColumn).map(orNull),
      blocksColumn('apex', origin[1]),
      ...(sweep.target === undefined ? [] : ofTarget),
      ...(sweep.repeats === undefined ? [] : [blocksColumn('hitRate')]),
      ...(survey.hasPearls ? arrivalColumns(origin) : []),
      ...contactAndEndColumns(origin, survey),
    ];
  }

  get width(): number {
    return this.all.length;
  }

  /** Or -1. */
  indexOf(name: string): number {
    return this.all.findIndex((column) => column.name === name);
  }

  *objectsOf(rows: Float64Array): Generator<SweepRow> {
    for (let at = 0; at < rows.length; ) {
      const row: Record<string, Cell> = {};
      for (const column of this.all) row[column.name] = cellValue(column, rows[at++]);
      yield row as SweepRow;
    }
  }
}
