// Checks a sweep while its scenario is read, so that a mistake is found before any work starts.

import { AIR } from '../../../../assembly/abi/terrain.js';
import { DEFAULT_GAME } from '../../../analytic/game-version.js';
import { InputError } from '../../../core/errors.js';
import { MAX_VARIED_FILES } from '../../../core/limits.js';
import type { Vector } from '../../../core/vector.js';
import { counted } from '../../../core/words.js';
import { changeKey } from '../../../engine/entities/field-keys.js';
import { hasPearls } from '../../../engine/entities/groups.js';
import { unknownSensor } from '../../../engine/entities/sensor-names.js';
import type { ScenarioContent } from '../../../engine/simulation/scene.js';
import { checkIgnored } from '../groups.js';
import type { ScenarioData } from '../schema.js';
import { isFieldKey, type SweepKey } from './keys.js';
import { launchBody, launchesPearls } from './launch.js';
import type { Scenes } from './scenes.js';
import type { SweepData } from './schema.js';
import { nothingToSpread, Variation } from './variation.js';

const CHECKED_REPEATS = 32;

/** What holds over all the scenes of a sweep, and decides its columns and its shards. */
export interface SweepSurvey {
  /** Whether any launch is a pearl under the game's rule, which has an arrival. */
  readonly hasPearls: boolean;
  /** The kinds of block, in the order of their names. */
  readonly blockKinds: readonly string[];
  /** The names of the sensors that may stop a launch, in order. */
  readonly stoppingSensors: readonly string[];
}

export class SweepCheck {
  readonly variation: Variation;

  constructor(
    private readonly data: ScenarioData,
    sweep: SweepData,
  ) {
    const { seed = 0, game = DEFAULT_GAME, entities } = data;
    const sensorNames = new Set(data.sensors?.map(({ name }) => name));
    if (sweep.target !== undefined && !sensorNames.has(sweep.target))
      throw unknownSensor(sweep.target, sensorNames, 'target').under('sweep');
    if (entities.length === 0) throw new InputError('is empty. Add the entity to launch.', { field: ['entities'] });
    const entity = entities[sweep.watch ?? 0];
    if (!entity) {
      const problem = `entities has ${counted(entities.length, 'entry', 'entries')}, counted from 0`;
      throw new InputError(`${problem}. Use at most ${entities.length - 1}.`, { field: ['sweep', 'watch'] });
    }
    this.variation = new Variation({ entity, sweep, seed, game, scenario: data });
  }

  /** The scenario as a plain run has it: as written, and with the first row's values for what its entries leave to the sweep. */
  get plain(): ScenarioData {
    const { variation, data } = this;
    const first = variation.scenarioOf(variation.valuesOf(0)).entities;
    const fieldKeys = [...variation.axes, ...variation.spreads].map(({ key }) => key).filter(isFieldKey);
    const entities = data.entities.map((entry, index) => {
      if (!fieldKeys.some(({ path }) => path[1] === index)) return entry;
      // Varying a part of the acceleration takes the place of gravity.
      const keepsGravity = entry.gravity !== undefined && !entry.acceleration;
      return { ...first[index], ...entry, ...(keepsGravity && { acceleration: undefined }) };
    });
    return { ...data, entities, sweep: undefined };
  }

  get positions(): Vector[] {
    const { variation } = this;
    if (!variation.isSingle) return [];
    return [...variation.extremes()].flatMap((values) => {
      const { position } = variation.fieldsOf(values);
      return position ? [position] : [];
    });
  }

  /** Scenarios that between them name every file, and every cut of one, that a row does. */
  *readers(): Generator<ScenarioData> {
    const { variation } = this;
    const readsFile = ({ path }: SweepKey) =>
      path[0] === 'entities'
        ? path.length < 3 || path[2] === 'file'
        : path[1] === 'import' && ['file', 'from', 'to'].includes(String(path[3] ?? 'file'));
    const spread = variation.spreads.find(({ key }) => readsFile(key));
    if (spread)
      throw new InputError('cannot have a spread. Remove it.', { field: ['sweep', 'spread', spread.key.key] });
    let rows = [variation.valuesOf(0)];
    for (const [axis, { key, count, bounds, valueAt }] of variation.axes.entries()) {
      if (!readsFile(key)) continue;
      if (rows.length * (bounds ? bounds[1] - bounds[0] + 1 : count) > MAX_VARIED_FILES) {
        const problem = `a sweep reads its files in at most ${MAX_VARIED_FILES} ways`;
        throw new InputError(`${problem}. Give a shorter list.`, { field: ['sweep', 'vary', key.key] });
      }
      const values = bounds
        ? Array.from({ length: bounds[1] - bounds[0] + 1 }, (_, index) => bounds[0] + index)
        : Array.from({ length: count }, (_, index) => valueAt(index));
      rows = rows.flatMap((row) => values.map((value) => row.with(axis, value)));
    }
    for (const values of rows) yield variation.scenarioOf(values);
  }

  survey(scenes: Scenes, plain: ScenarioContent): SweepSurvey {
    const { variation } = this;
    // The extremes may miss a cut of a map, and with it some of its blocks.
    const blockKinds = new Set(
      [...scenes.files.maps.values()].flatMap(({ palette }) => palette.map(({ kind }) => kind)),
    );
    const stoppingSensors = new Set<string>();
    const surveyed = new Set<unknown>();
    let pearls = variation.isSingle && launchesPearls(variation);
    const surveyScene = ({ terrain, groups, sensors }: ScenarioContent) => {
      for (const { name, onEnter } of sensors)
        if (onEnter !== 'report' || variation.changes('sensors')) stoppingSensors.add(name);
      pearls ||= !variation.isSingle && hasPearls(groups[variation.watch]);
      if (!surveyed.has(terrain.materials))
        for (const { name } of terrain.materials) blockKinds.add(name.split('[')[0]);
      surveyed.add(terrain.materials);
    };
    const check = (values: readonly unknown[], repeat: number) => {
      try {
        if (variation.isSingle) this.checkLaunch(values, repeat, plain.terrain.origin);
        const name = variation.sceneNameOf(values, repeat);
        if (variation.changesScene && !surveyed.has(name)) surveyScene(scenes.of(variation.scenarioOf(values, repeat)));
        surveyed.add(name);
      } catch (error) {
        throw variation.faultAt(values, error, repeat);
      }
    };
    if (!variation.changesScene) surveyScene(plain);
    for (const values of variation.extremes())
      for (let repeat = 0; repeat <= Math.min(variation.repeats, CHECKED_REPEATS); repeat++) check(values, repeat);
    blockKinds.delete(plain.terrain.materials[AIR].name);
    return { hasPearls: pearls, blockKinds: [...blockKinds].sort(), stoppingSensors: [...stoppingSensors].sort() };
  }

  private checkLaunch(values: readonly unknown[], repeat: number, origin: Vector): void {
    const { variation, data } = this;
    const game = variation.gameOf(values);
    const fields = variation.fieldsOf(values, repeat);
    launchBody(fields, game, origin);
    if (repeat > 0) return;
    checkIgnored(fields, { sensorNames: new Set(data.sensors?.map(({ name }) => name)) });
    for (const { key } of variation.spreads)
      if (isFieldKey(key) && key.path[1] === variation.watch && !changeKey({ ...fields }, key, Number, game))
        throw nothingToSpread(key);
  }
}
