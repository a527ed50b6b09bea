// The scenario of one row of a sweep, for the commands that replay it.

import { InputError } from '../../../core/errors.js';
import { checked, integerIn } from '../../../core/schema.js';
import { locating } from '../locate.js';
import type { CheckedSweep, Scenario } from '../scenario.js';
import type { ScenarioData } from '../schema.js';
import { companyOf } from './launch.js';

export function sweepOf({ sweep }: Scenario): CheckedSweep {
  if (sweep) return sweep;
  const remedy = 'Add one, such as sweep: { vary: { pitch: { from: -80, to: 0, step: 1 } } }.';
  throw new InputError(`the scenario has no sweep. ${remedy}`, { field: ['sweep'] });
}

/** It has the other entities only if the launch can meet them within `ticks`, or if its own draws depend on them. */
export function dataOfRow(scenario: Scenario, row: number, ticks?: number): ScenarioData {
  const { variation, scenes } = sweepOf(scenario);
  variation.checkRows();
  const values = variation.valuesOf(checked(integerIn(0, variation.rowCount - 1), row, 'row'));
  try {
    const data = variation.scenarioOf(values);
    const scene = scenes.of(data);
    const { watch, isSingle } = variation;
    const isAlone =
      isSingle && !companyOf(scene.groups, ticks ?? scene.ticks, watch, scene.groups[watch].body.layers !== 0);
    return isAlone ? { ...data, entities: [data.entities[watch]] } : data;
  } catch (error) {
    throw variation.faultAt(values, error);
  }
}

export function scenarioOfRow(scenario: Scenario, row: number | undefined, ticks?: number): Scenario {
  if (row === undefined) return scenario;
  const data = locating(scenario, () => dataOfRow(scenario, row, ticks));
  const { terrainOptions = scenario.terrainOptions, ...scene } = sweepOf(scenario).scenes.of(data);
  return { ...scenario, ...scene, terrainOptions, firstEntry: data.entities[0] };
}
