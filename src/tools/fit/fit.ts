// Finds the values within the ranges of a sweep that best reproduce positions that were observed.

import * as z from 'zod';
import { PHYSICS_VERSION } from '../../../assembly/abi/units.js';
import { planSweep } from '../../batch/sweep/plan.js';
import { InputError } from '../../core/errors.js';
import { MAX_BUDGET_LAUNCHES, MAX_FITTED_CHOICES, MAX_FITTED_TICKS, MAX_OBSERVED_ROWS } from '../../core/limits.js';
import { checked, integerIn, mapping, text } from '../../core/schema.js';
import { vectorToBlocks } from '../../core/units.js';
import { AXES, AXIS_NAMES, perAxis, type Vector } from '../../core/vector.js';
import { grouped } from '../../core/words.js';
import { type ScenarioInput, scenarioFrom } from '../../formats/scenario/files.js';
import { locatedIfOwn } from '../../formats/scenario/locate.js';
import { loadObservations, type Observation, observationSchema } from '../../formats/scenario/observed.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import type { Axis } from '../../formats/scenario/sweep/axes.js';
import { type Answer, answerOf } from '../search/answer.js';
import { Dice } from '../search/dice.js';
import { Space } from '../search/space.js';
import { TRIAL_OPTIONS, type TrialOptions, Trials } from '../search/trials.js';
import { Estimator } from './estimator.js';
import { noiseOf } from './noise.js';

const DEFAULT_BUDGET = 1_000_000;
const LEAST_BUDGET = 1000;

/** A fit is good if its rmse is within this many times the noise, or this many blocks. */
const GOOD_NOISES = 3;
const GOOD_BLOCKS = 0.01;
/** But it is never good beyond this share of how far the samples lie from their middle, however noisy they are. */
const GOOD_SHARE_OF_EXTENT = 0.25;

export interface FitOptions extends TrialOptions {
  /** A CSV file with the columns tick, x, y and z, or such rows. */
  readonly observed: string | readonly Observation[];
}

export interface FittedSample extends Observation {
  /** Where the fit has the entity. */
  readonly fitted: Vector;
  /** Over the coordinates that were observed. */
  readonly distance: number;
}

export interface FitResult extends Answer {
  /** The value of each varied key. */
  readonly best: Readonly<Record<string, unknown>>;
  /** The root mean square, and the greatest, of the distances between the observed positions and the fitted ones. */
  readonly rmse: number;
  readonly worst: number;
  /** The varied keys that could be quite different, and fit as well. */
  readonly undetermined: readonly string[];
  /** Whether the rmse is about what the noise explains. */
  readonly fits: boolean;
  /** How far a sample seems to be from the truth, by how much they scatter. */
  readonly noise: number;
  readonly samples: readonly FittedSample[];
  readonly launches: number;
  readonly threads: number;
  readonly seconds: number;
  readonly physicsVersion: number;
  readonly warnings: readonly string[];
}

const optionsSchema = mapping({
  ...TRIAL_OPTIONS,
  budget: integerIn(LEAST_BUDGET, MAX_BUDGET_LAUNCHES).optional(),
  observed: z.union([text("Use a CSV file's path."), z.array(observationSchema).max(MAX_OBSERVED_ROWS)], {
    error: "Use a CSV file's path, or a list of rows with tick, x, y and z.",
  }),
});

/** In order of time. Ticks that all lie beyond the scenario's end are the game's own clock, and count from the first. */
async function rowsOf({ observed }: FitOptions, scenario: Scenario) {
  const place = typeof observed === 'string' ? { file: observed } : { field: ['observed'] };
  const given = typeof observed === 'string' ? await loadObservations(observed) : observed;
  const seen = given.filter((row) => AXIS_NAMES.some((name) => row[name] !== null)).toSorted((a, b) => a.tick - b.tick);
  if (seen.length === 0)
    throw new InputError('there are no positions. Add a row for each tick that was observed.', place);
  const firstTick = seen[0].tick > scenario.ticks ? seen[0].tick : 0;
  const rows = seen.map(({ tick, x, y, z }) => ({ tick: tick - firstTick, x, y, z }));
  if ((rows.at(-1) as Observation).tick > MAX_FITTED_TICKS)
    throw new InputError(`the rows span over ${grouped(MAX_FITTED_TICKS)} ticks. Keep those of one flight.`, place);
  const ofClock = `The observed ticks start at ${grouped(firstTick)}, after the scenario's end, so that is taken as tick 0.`;
  return { rows, warnings: firstTick === 0 ? [] : [ofClock] };
}

const rootMeanSquare = (values: readonly number[]) =>
  Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);

function distanceOf(row: Observation, place: Vector): number {
  const gaps = AXES.map((axis) => (row[AXIS_NAMES[axis]] ?? place[axis]) - place[axis]);
  return Math.sqrt(gaps.reduce((sum, gap) => sum + gap * gap, 0));
}

function goodRmseOf(rows: readonly Observation[], noise: number): number {
  const middle = perAxis((axis) => {
    const values = rows.flatMap((row) => row[AXIS_NAMES[axis]] ?? []);
    return values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length);
  });
  const extent = rootMeanSquare(rows.map((row) => distanceOf(row, middle)));
  return Math.max(GOOD_BLOCKS, Math.min(GOOD_NOISES * noise, GOOD_SHARE_OF_EXTENT * extent));
}

function warningsOf(
  { fits, rmse, noise, undetermined, samples, worst }: Omit<FitResult, 'warnings'>,
  atEnds: readonly string[],
): string[] {
  const ofEnds = `At the end of its range: ${atEnds.join(', ')}. A wider range may fit better.`;
  if (fits)
    return [
      ...(undetermined.length > 0
        ? [
            `The data do not determine ${undetermined.join(', ')}: other values fit as well. Observe more, or give them fixed values.`,
          ]
        : []),
      ...(atEnds.length > 0 ? [ofEnds] : []),
    ];
  const { tick } = samples.find(({ distance }) => distance === worst) as FittedSample;
  const problem = `Nothing within the ranges fits: the best is ${rmse.toPrecision(3)} blocks off, and most at tick ${tick}, while the noise seems to be ${noise.toPrecision(2)}`;
  return [
    `${problem}. Check the start, the terrain and the ticks, or vary more fields.`,
    ...(atEnds.length > 0 ? [ofEnds] : []),
  ];
}

/** The answer depends on the scenario's `seed`, and not on the threads. */
export async function fit(input: ScenarioInput, options: FitOptions): Promise<FitResult> {
  checked(optionsSchema, options);
  const scenario = await scenarioFrom(input);
  const startedMs = performance.now();
  const { rows, warnings } = await rowsOf(options, scenario);
  let trials: Trials | undefined;
  try {
    const sweep = planSweep(scenario, (rows.at(-1) as Observation).tick, {});
    const { variation } = sweep;
    const space = new Space(variation);
    const choiceCount = space.dimensions.reduce((product, { isList, count }) => product * (isList ? count : 1), 1);
    if (choiceCount > MAX_FITTED_CHOICES) {
      const problem = `a fit tries every combination of the lists, and these make over ${grouped(MAX_FITTED_CHOICES)}`;
      throw new InputError(`${problem}. Give numbers as {min, max}.`, { field: ['sweep', 'vary'] });
    }
    const { origin } = scenario.terrain;
    trials = await Trials.start(sweep, space, { ...options, budget: options.budget ?? DEFAULT_BUDGET });
    const noise = noiseOf(rows.filter((row, index) => row.tick !== rows[index - 1]?.tick));
    const goodRmse = goodRmseOf(rows, noise);
    const estimator = new Estimator(space, trials, new Dice(scenario.seed), rows, origin);
    await estimator.estimate((cost) => Math.sqrt(cost / rows.length) <= goodRmse);
    const undetermined = await estimator.undetermined();
    const { point } = estimator.best;
    const values = space.valuesAt(point);
    const [path] = await trials.pathsAt(
      [point],
      rows.map(({ tick }) => tick),
    );
    const samples = rows.map((row, index) => {
      const fitted = vectorToBlocks(
        perAxis((axis) => path[3 * index + axis]),
        origin,
      );
      return { ...row, fitted, distance: distanceOf(row, fitted) };
    });
    const distances = samples.map(({ distance }) => distance);
    const result = {
      best: Object.fromEntries(space.dimensions.map(({ name }, axis) => [name, values[axis]])),
      rmse: rootMeanSquare(distances),
      worst: Math.max(...distances),
      undetermined,
      fits: rootMeanSquare(distances) <= goodRmse,
      noise,
      ...answerOf(variation, values),
      samples,
      launches: trials.launches,
      threads: trials.threads,
      seconds: (performance.now() - startedMs) / 1000,
      physicsVersion: PHYSICS_VERSION,
    };
    // No range can go beyond what the field itself allows.
    const isAtEnd = ({ key: { key, schema }, bounds }: Axis, axis: number) =>
      bounds?.[0] !== bounds?.[1] &&
      bounds?.includes(values[axis] as number) &&
      !undetermined.includes(key) &&
      ![(schema as z.ZodNumber).minValue, (schema as z.ZodNumber).maxValue, 0].includes(values[axis] as number);
    const atEnds = variation.axes.filter(isAtEnd).map(({ key }) => key.key);
    return { ...result, warnings: [...warningsOf(result, atEnds), ...warnings, ...scenario.warnings] };
  } catch (error) {
    throw locatedIfOwn(error, scenario);
  } finally {
    await trials?.stop();
  }
}
