// The launches of a sweep. Any of them follows from its row's number alone, so any thread or machine can make it.

import { InputError, underField } from '../../../core/errors.js';
import { MAX_SWEEP_LAUNCHES } from '../../../core/limits.js';
import { AXES } from '../../../core/vector.js';
import { grouped, quoted } from '../../../core/words.js';
import { changeKey, type FieldKey, setKey } from '../../../engine/entities/field-keys.js';
import { type EntityFields, type FieldName, fieldOf } from '../../../engine/entities/fields.js';
import { rangedNames } from '../../../engine/entities/ranges.js';
import type { EntityEntry, ScenarioData } from '../schema.js';
import { type Axis, axisOf, type Spread, spreadOf } from './axes.js';
import { isFieldKey, isOffset, keyNamed, overlap, type SweepKey, withChange, withValue } from './keys.js';
import type { SweepData } from './schema.js';

/** All that makes a sweep's launches, as plain data. */
export interface VariationData {
  /** The watched entry. */
  readonly entity: EntityEntry;
  readonly sweep: SweepData;
  readonly seed: number;
  readonly game: string;
  /** It may be missing unless the sweep `changesScene`. */
  readonly scenario?: ScenarioData;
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
  for (const [index, { key }] of axes.entries()) {
    const other = axes.slice(index + 1).find((later) => overlap(key, later.key));
    if (other) refuse('vary', `has both ${key.key} and ${other.key.key}. Keep one of them.`);
  }
}

export function nothingToSpread({ key, field }: SweepKey): InputError {
  const problem = `the ${field ? 'entity' : 'scenario'} has none to spread. Give it one.`;
  return new InputError(problem, { field: ['sweep', 'spread', key] });
}

/** The key that makes an entry more than one entity with fixed fields, if any does. */
export function whyMany({ count = 1, file, ...fields }: EntityEntry): string | undefined {
  return count !== 1 ? 'count' : file !== undefined ? 'file' : rangedNames(fields)[0];
}

function makesSwept({ key }: Spread): boolean {
  const rules = key.field && fieldOf(key.field).rules;
  return rules?.includes('swept') === true && !rules.includes('game');
}

/** The game comes first, as presets depend on it. Parts come late, as the rest of their field may come from a varied preset. */
function turnOf(key: SweepKey): number {
  return key.path[0] === 'game' ? 0 : key.part !== undefined || isOffset(key) ? 2 : 1;
}

/** Ranks what a change of the key costs: pasting the maps again, copying the terrain, or neither. */
function costOf({ path: [root, part] }: SweepKey): number {
  return root === 'game' || part === 'import' || part === 'ground' ? 2 : root === 'world' ? 1 : 0;
}

/** A varied key, with the index of its axis. */
type Setting<Key = SweepKey> = readonly [key: Key, axis: number];

/**
 * A launch has a scene, which is the scenario around it. If the watched entry is one entity with fixed fields, its own keys
 * leave the scene as it is, and many launches can fly in one. Any other key makes another scene.
 */
export class Variation {
  readonly axes: readonly Axis[];
  readonly watch: number;
  /** Whether the watched entry is one entity with fixed fields in all rows. Only then does `fieldsOf` describe it. */
  readonly isSingle: boolean;
  readonly rowCount: number;
  /** Beside its own launch, each row has this many under the spread. */
  readonly repeats: number;
  readonly spreads: readonly Spread[];
  /** For each axis, after how many rows it takes its next value. */
  private readonly strides: number[] = [];
  private readonly launchSettings: readonly Setting<FieldKey>[];
  private readonly sceneSettings: readonly Setting[];
  /** The axes that make a scene, with the dearest to change first, and the place of the repeat among them. */
  private readonly sceneAxes: readonly number[];
  private readonly spreadPlace: number;
  private readonly launchSpreads: readonly Spread[];
  private readonly sceneSpreads: readonly Spread[];
  private readonly gameAxis: number;

  /** These take an entity off the game's rule. A row's own launch is given their fields too, so that it has the rule of its repeats. */
  private readonly sweptSpreads: readonly Spread[];
  private readonly launch: EntityFields;
  /** A launch adjusts these fields and does not just set them, so each launch first restores the entity's values. */
  private readonly changedFields: readonly FieldName[];

  constructor(readonly data: VariationData) {
    const { entity, sweep, seed, scenario } = data;
    const { watch = 0 } = sweep;
    const keyOf = (name: string) => keyNamed(name, { watch, scenario });
    this.watch = watch;
    this.axes = Object.entries(sweep.vary).map(([name, given]) =>
      underField(['sweep', 'vary', name], () => axisOf(keyOf(name), given, sweep, seed)),
    );
    this.spreads = Object.entries(sweep.spread ?? {}).map(([name, given]) =>
      underField(['sweep', 'spread', name], () => spreadOf(keyOf(name), given, seed)),
    );
    checkCompanions(sweep, this.axes);
    const ofWatched = ({ path }: SweepKey) => path[0] === 'entities' && (path[1] ?? watch) === watch;
    const keys = [...this.axes, ...this.spreads].map(({ key }) => key);
    this.isSingle = whyMany(entity) === undefined && keys.filter(ofWatched).every(isFieldKey);
    const ofLaunch = (key: SweepKey) => this.isSingle && ofWatched(key);
    const settings = this.axes.map(({ key }, axis): Setting => [key, axis]).sort(([a], [b]) => turnOf(a) - turnOf(b));
    this.launchSettings = settings.filter(([key]) => ofLaunch(key)) as Setting<SweepKey & FieldKey>[];
    this.sceneSettings = settings.filter(([key]) => !ofLaunch(key));
    this.launchSpreads = this.spreads.filter(({ key }) => ofLaunch(key));
    this.sceneSpreads = this.spreads.filter(({ key }) => !ofLaunch(key));
    const byCost = this.sceneSettings.toSorted(([a], [b]) => costOf(b) - costOf(a));
    const spreadCost = Math.max(0, ...this.sceneSpreads.map(({ key }) => costOf(key)));
    this.sceneAxes = byCost.map(([, axis]) => axis);
    this.spreadPlace = byCost.filter(([key]) => costOf(key) >= spreadCost).length;
    this.sweptSpreads = this.launchSpreads.filter(makesSwept);
    this.gameAxis = this.axes.findIndex(({ key }) => key.path[0] === 'game');
    const positionParts = this.launchSettings.filter(([{ field, part }]) => field === 'position' && part !== undefined);
    if (!entity.position && positionParts.length > 0 && positionParts.length < AXES.length)
      throw new InputError(
        'is missing, and the sweep gives only a part of it. Add one, such as position: [0, 10, 0].',
        { field: ['entities', watch, 'position'] },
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
    const partial = [
      ...this.launchSettings.flatMap(([{ field, part }]) => (part === undefined ? [] : field)),
      ...this.launchSpreads.map(({ key }) => key.field as FieldName),
    ];
    this.changedFields = partial.includes('acceleration') ? ['gravity', ...partial] : partial;
    this.launch = Object.fromEntries(Object.entries(entity).filter(([name]) => name !== 'count'));
  }

  get changesScene(): boolean {
    return !this.isSingle || this.sceneSettings.length + this.sceneSpreads.length > 0;
  }

  /** Whether any key lies under one of these, which are keys of the scenario itself. */
  changes(...roots: (keyof ScenarioData)[]): boolean {
    return [...this.axes, ...this.spreads].some(({ key }) => roots.includes(key.path[0] as keyof ScenarioData));
  }

  /** A search or a fit can do with ranges that make no rows, or too many. */
  checkRows(): void {
    for (const { key, gridProblem } of this.axes)
      if (gridProblem) throw new InputError(gridProblem, { field: ['sweep', 'vary', key.key] });
    const launches = this.rowCount * (1 + this.repeats);
    if (launches <= MAX_SWEEP_LAUNCHES) return;
    const problem = `this makes ${grouped(launches)} ${this.repeats ? 'launches' : 'rows'}, over the limit of ${grouped(MAX_SWEEP_LAUNCHES)}`;
    refuse('vary', `${problem}. Use fewer values, or draw samples.`);
  }

  /** Gives a row's value on each axis. The last axis changes fastest. */
  valuesOf(row: number): unknown[] {
    const { axes, strides } = this;
    const values = new Array(axes.length);
    for (let index = 0; index < axes.length; index++)
      values[index] = axes[index].valueAt(((row / strides[index]) | 0) % (axes[index].count | 0));
    return values;
  }

  gameOf(values: readonly unknown[]): string {
    return this.gameAxis < 0 ? this.data.game : (values[this.gameAxis] as string);
  }

  /** Repeat 0 has no random error added. The next call overwrites the result. */
  fieldsOf(values: readonly unknown[], repeat = 0): EntityFields {
    const game = this.gameOf(values);
    // An object that gained its fields anew for each launch would make all that reads it several times slower.
    const fields = this.launch as Record<string, unknown>;
    for (const field of this.changedFields) fields[field] = this.data.entity[field];
    for (const [key, axis] of this.launchSettings) setKey(fields, key, values[axis], game);
    for (const { key, changeAt } of repeat > 0 ? this.launchSpreads : this.sweptSpreads)
      changeKey(fields, key as FieldKey, repeat > 0 ? changeAt(repeat) : Number, game);
    return fields;
  }

  /** It is the same for launches that share a scene. In the order of these names, scenes that share terrain come together. */
  sceneNameOf(values: readonly unknown[], repeat: number): string {
    const parts = this.sceneAxes.map((axis) => values[axis]);
    if (this.sceneSpreads.length > 0) parts.splice(this.spreadPlace, 0, repeat);
    return JSON.stringify(parts);
  }

  /** The whole scenario of one launch, without the sweep. */
  scenarioOf(values: readonly unknown[], repeat = 0): ScenarioData {
    let data: ScenarioData = { ...(this.data.scenario as ScenarioData), sweep: undefined };
    for (const [key, axis] of this.sceneSettings) data = withValue(data, key, values[axis]);
    for (const spread of this.sceneSpreads) {
      const { key, changeAt } = spread;
      if (repeat === 0 && !makesSwept(spread)) continue;
      const changed = withChange(data, key, repeat > 0 ? changeAt(repeat) : Number);
      if (!changed) throw nothingToSpread(key);
      data = changed;
    }
    if (!this.isSingle) return data;
    return { ...data, entities: data.entities.with(this.watch, { ...this.fieldsOf(values, repeat) }) };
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
    if (!(error instanceof InputError) || error.place.field?.[0] === 'sweep') return error;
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
