// The launches of a sweep. Any of them follows from its row's number alone, so any thread or machine can make it.

import { InputError, underField } from '../../../core/errors.js';
import { MAX_SWEEP_LAUNCHES } from '../../../core/limits.js';
import { AXES } from '../../../core/vector.js';
import { grouped, quoted } from '../../../core/words.js';
import { changeKey, setKey } from '../../../engine/entities/field-keys.js';
import { type EntityFields, type FieldName, fieldOf } from '../../../engine/entities/fields.js';
import { type Axis, axisOf, type Spread, spreadOf } from './axes.js';
import type { SweepData } from './schema.js';

/** All that makes a sweep's launches, as plain data. */
export interface VariationData {
  /** The fields of the first entity. */
  readonly entity: EntityFields;
  readonly sweep: SweepData;
  readonly seed: number;
  readonly game: string;
}

function refuse(field: string, problem: string): never {
  throw new InputError(problem, { field: ['sweep', field] });
}

function checkCompanions({ samples, sampling, target, goal, repeats, spread }: SweepData, axes: readonly Axis[]): void {
  if ((samples ?? sampling) !== undefined && !axes.some(({ isDrawn }) => isDrawn))
    refuse(samples ? 'samples' : 'sampling', 'nothing is drawn. Give a field under vary {min, max}, or remove this.');
  if ((goal ?? repeats) !== undefined && target === undefined)
    refuse(goal ? 'goal' : 'repeats', 'needs a target. Add one that names a sensor.');
  if (spread && repeats === undefined) refuse('spread', 'needs repeats. Add some, such as repeats: 100.');
  if (repeats && Object.keys(spread ?? {}).length === 0)
    refuse('repeats', 'would all be alike. Add a spread, such as spread: { pitch: 2 }.');
  const vector = axes.find(({ key }) => key.part !== undefined && axes.some((other) => other.key.key === key.field));
  if (vector) refuse('vary', `has both ${vector.key.field} and ${vector.key.key}. Keep one of them.`);
}

function makesSwept({ key }: Spread): boolean {
  const { rules } = fieldOf(key.field);
  return rules?.includes('swept') === true && !rules.includes('game');
}

export class Variation {
  readonly axes: readonly Axis[];
  readonly rowCount: number;
  /** Beside its own launch, each row has this many under the spread. */
  readonly repeats: number;
  readonly spreads: readonly Spread[];
  /** For each axis, after how many rows it takes its next value. */
  private readonly strides: number[] = [];
  /** Parts come last, as the rest of their field may come from a varied preset. */
  private readonly settingOrder: readonly number[];

  /** These take an entity off the game's rule. A row's own launch is given their fields too, so that it has the rule of its repeats. */
  private readonly sweptSpreads: readonly Spread[];
  private readonly launch: EntityFields;
  /** A launch adjusts these fields and does not just set them, so each launch first restores the entity's values. */
  private readonly changedFields: readonly FieldName[];

  constructor(readonly data: VariationData) {
    const { sweep, seed } = data;
    this.axes = Object.entries(sweep.vary).map(([name, given]) =>
      underField(['sweep', 'vary', name], () => axisOf(name, given, sweep, seed)),
    );
    this.spreads = Object.entries(sweep.spread ?? {}).map(([name, given]) =>
      underField(['sweep', 'spread', name], () => spreadOf(name, given, seed)),
    );
    this.sweptSpreads = this.spreads.filter(makesSwept);
    checkCompanions(sweep, this.axes);
    const positionParts = this.axes.filter(({ key }) => key.field === 'position' && key.part !== undefined).length;
    if (!data.entity.position && positionParts > 0 && positionParts < AXES.length)
      throw new InputError(
        'is missing, and the sweep gives only a part of it. Add one, such as position: [0, 10, 0].',
        { field: ['entities', 0, 'position'] },
      );
    const lastDrawn = this.axes.findLastIndex(({ isDrawn }) => isDrawn);
    let rows = 1;
    for (let index = this.axes.length - 1; index >= 0; index--) {
      const follows = this.axes[index].isDrawn && index < lastDrawn;
      this.strides[index] = follows ? this.strides[lastDrawn] : rows;
      if (!follows) rows *= this.axes[index].count;
    }
    this.rowCount = rows;
    this.repeats = sweep.repeats ?? 0;
    const launches = rows * (1 + this.repeats);
    if (launches > MAX_SWEEP_LAUNCHES) {
      const problem = `this makes ${grouped(launches)} ${this.repeats ? 'launches' : 'rows'}, over the limit of ${grouped(MAX_SWEEP_LAUNCHES)}`;
      refuse('vary', `${problem}. Use fewer values, or draw samples.`);
    }
    const partial = [...this.axes.filter(({ key }) => key.part !== undefined), ...this.spreads].map(
      ({ key }) => key.field,
    );
    this.changedFields = partial.includes('acceleration') ? ['gravity', ...partial] : partial;
    this.launch = Object.fromEntries(Object.entries(data.entity));
    const isPart = (index: number) => Number(this.axes[index].key.part !== undefined);
    this.settingOrder = [...this.axes.keys()].sort((a, b) => isPart(a) - isPart(b));
  }

  /** Gives a row's value on each axis. The last axis changes fastest. */
  valuesOf(row: number): unknown[] {
    const { axes, strides } = this;
    const values = new Array(axes.length);
    for (let index = 0; index < axes.length; index++)
      values[index] = axes[index].valueAt(((row / strides[index]) | 0) % (axes[index].count | 0));
    return values;
  }

  /** Repeat 0 has no random error added. The next call overwrites the result. */
  fieldsOf(values: readonly unknown[], repeat = 0): EntityFields {
    const { entity, game } = this.data;
    // An object that gained its fields anew for each launch would make all that reads it several times slower.
    const fields = this.launch as Record<string, unknown>;
    for (const field of this.changedFields) fields[field] = entity[field];
    for (const index of this.settingOrder) setKey(fields, this.axes[index].key, values[index], game);
    if (repeat > 0) for (const { key, changeAt } of this.spreads) changeKey(fields, key, changeAt(repeat), game);
    else for (const { key } of this.sweptSpreads) changeKey(fields, key, Number, game);
    return fields;
  }

  /** A few sets of values that between them show nearly any fault: each axis's extremes, with the others at either end. */
  *extremes(): Generator<unknown[]> {
    for (const end of [0, -1]) {
      const others = this.axes.map(({ extremes }) => extremes.at(end));
      yield others;
      for (const [index, { extremes }] of this.axes.entries())
        for (const value of extremes) yield others.with(index, value);
    }
  }

  /** Rewords the error of the launch with these values as an error of the sweep. */
  faultAt(values: readonly unknown[], error: unknown, repeat = 0): unknown {
    if (!(error instanceof InputError)) return error;
    const shown = (value: unknown) =>
      Array.isArray(value)
        ? `[${value.join(', ')}]`
        : typeof value === 'object'
          ? JSON.stringify(value)
          : quoted(value);
    const where = this.axes.map(({ key }, index) => `${key.key} ${shown(values[index])}`).join(', ');
    return new InputError(`with ${where || 'no values'}, ${error.message}`, {
      field: ['sweep', repeat > 0 ? 'spread' : 'vary'],
    });
  }
}
