// Checks a sweep while its scenario is read, so that a mistake is found before any work starts.

import { InputError } from '../../../core/errors.js';
import type { Vector } from '../../../core/vector.js';
import { changeKey } from '../../../engine/entities/field-keys.js';
import { unknownSensor } from '../../../engine/entities/sensor-names.js';
import { checkIgnored } from '../groups.js';
import type { EntityEntry } from '../schema.js';
import { launchBody, singleEntity } from './launch.js';
import type { SweepData } from './schema.js';
import { Variation } from './variation.js';

const CHECKED_REPEATS = 32;

export class SweepCheck {
  private readonly variation: Variation;

  constructor(
    entry: EntityEntry | undefined,
    sweep: SweepData,
    private readonly settings: { seed: number; game: string; sensorNames: ReadonlySet<string> },
  ) {
    const { seed, game, sensorNames } = settings;
    if (sweep.target !== undefined && !sensorNames.has(sweep.target))
      throw unknownSensor(sweep.target, sensorNames, 'target').under('sweep');
    this.variation = new Variation({ entity: singleEntity(entry), sweep, seed, game });
  }

  /** The first entity as a plain run has it: as written, and with the first row's values for what it leaves to the sweep. */
  get entry(): EntityEntry {
    const { variation } = this;
    const first = variation.fieldsOf(variation.valuesOf(0));
    const { entity } = variation.data;
    // Varying a part of the acceleration takes the place of gravity.
    return {
      ...first,
      ...entity,
      ...(entity.gravity !== undefined && !entity.acceleration && { acceleration: undefined }),
    };
  }

  get positions(): Vector[] {
    const positions = [...this.variation.extremes()].map((values) => this.variation.fieldsOf(values).position);
    return positions.filter((position) => position !== undefined);
  }

  checkLaunches(origin: Vector): void {
    const { variation, settings } = this;
    for (const values of variation.extremes()) {
      try {
        launchBody(variation.fieldsOf(values), settings.game, origin);
        checkIgnored(variation.fieldsOf(values), settings);
      } catch (error) {
        throw variation.faultAt(values, error);
      }
      this.checkSpread(values, origin);
    }
  }

  private checkSpread(values: readonly unknown[], origin: Vector): void {
    const { variation, settings } = this;
    for (const { key } of variation.spreads)
      if (!changeKey({ ...variation.fieldsOf(values) }, key, (value) => value, settings.game))
        throw new InputError('the entity has none to spread. Give it one.', { field: ['sweep', 'spread', key.key] });
    for (let repeat = 1; repeat <= Math.min(variation.repeats, CHECKED_REPEATS); repeat++) {
      try {
        launchBody(variation.fieldsOf(values, repeat), settings.game, origin);
      } catch (error) {
        throw variation.faultAt(values, error, repeat);
      }
    }
  }
}
