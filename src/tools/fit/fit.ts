// Finds the values within the ranges of a sweep that best reproduce positions that were observed.

import { basename } from 'node:path';
import * as z from 'zod';
import { PHYSICS_VERSION } from '../../../assembly/abi/units.js';
import { type PlannedSweep, planSweep } from '../../batch/sweep/plan.js';
import { InputError } from '../../core/errors.js';
import { checkOutputs, PendingFile, writeWhole } from '../../core/files/pending-file.js';
import { MAX_BUDGET_LAUNCHES, MAX_FITTED_CHOICES, MAX_FITTED_TICKS, MAX_OBSERVED_ROWS } from '../../core/limits.js';
import { checked, integerIn, mapping, text } from '../../core/schema.js';
import { AXIS_NAMES } from '../../core/vector.js';
import { grouped } from '../../core/words.js';
import { type ScenarioInput, scenarioFrom } from '../../formats/scenario/files.js';
import { locatedIfOwn } from '../../formats/scenario/locate.js';
import { loadObservations, type Observation, observationSchema } from '../../formats/scenario/observed.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import { sweepOf } from '../../formats/scenario/sweep/row.js';
import { htmlPathSchema, reportHtml } from '../page-kit/html.js';
import { type Answer, answerOf, yamlOf } from '../search/answer.js';
import { Dice } from '../search/dice.js';
import { flightWarnings } from '../search/flight-warnings.js';
import { Space } from '../search/space.js';
import { TRIAL_OPTIONS, type TrialOptions, Trials } from '../search/trials.js';
import type { FitReportData } from './report/report-data.js';
import { RobustFit } from './robust-fit.js';
import { type Verdict, verdictWarnings } from './verdict.js';

const DEFAULT_BUDGET = 1_000_000;
const LEAST_BUDGET = 1000;
const OUT_OF_BUDGET =
  'The budget ran out. A greater one may find a better fit, or show that more fields are undetermined.';

export interface FitOptions extends TrialOptions {
  /** A CSV file with the columns tick, x, y and z, or such rows. */
  readonly observed: string | readonly Observation[];
  /** An .html file for a page with the samples, the fitted path and the residuals. */
  readonly report?: string;
}

export interface FitResult extends Verdict, Answer {
  readonly launches: number;
  readonly threads: number;
  readonly seconds: number;
  readonly physicsVersion: number;
  readonly warnings: readonly string[];
}

const observationsSchema = z
  .array(observationSchema)
  .max(MAX_OBSERVED_ROWS, { error: `Use at most ${grouped(MAX_OBSERVED_ROWS)} rows, which are those of one flight.` });

const optionsSchema = mapping({
  ...TRIAL_OPTIONS,
  budget: integerIn(LEAST_BUDGET, MAX_BUDGET_LAUNCHES).optional(),
  report: htmlPathSchema.optional(),
  observed: z.union([text("Use a CSV file's path."), observationsSchema], {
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
  const leastTick = Math.min(...given.map(({ tick }) => tick));
  const firstTick = leastTick > scenario.ticks ? leastTick : 0;
  const rows = seen.map(({ tick, x, y, z }) => ({ tick: tick - firstTick, x, y, z }));
  if ((rows.at(-1) as Observation).tick > MAX_FITTED_TICKS)
    throw new InputError(`the rows span over ${grouped(MAX_FITTED_TICKS)} ticks. Keep those of one flight.`, place);
  const ofClock = `The observed ticks start at ${grouped(firstTick)}, after the scenario's end, so that is taken as the launch. If it was earlier, add a row with only its tick.`;
  return { rows, warnings: firstTick === 0 ? [] : [ofClock] };
}

function spaceOf({ variation }: PlannedSweep): Space {
  const space = new Space(variation);
  if (space.choiceCount <= MAX_FITTED_CHOICES) return space;
  const problem = `a fit tries every combination of the lists, and these make over ${grouped(MAX_FITTED_CHOICES)}`;
  throw new InputError(`${problem}. Give numbers as {min, max}.`, { field: ['sweep', 'vary'] });
}

function checkReport({ files }: Scenario, { observed, report }: FitOptions): void {
  if (report === undefined) return;
  checkOutputs(typeof observed === 'string' ? [...files, observed] : files, [['report', report]], 'read by this fit');
  // The page is written last, so a path that cannot be written is refused now.
  new PendingFile(report).discard();
}

/** The answer depends on the scenario's `seed`, and not on the threads. */
export async function fit(input: ScenarioInput, options: FitOptions): Promise<FitResult> {
  checked(optionsSchema, options);
  const scenario = await scenarioFrom(input);
  const startedMs = performance.now();
  const { rows, warnings: clockWarnings } = await rowsOf(options, scenario);
  checkReport(scenario, options);
  let trials: Trials | undefined;
  try {
    if (sweepOf(scenario).variation.changes('ticks'))
      throw new InputError('cannot be fitted, as a fit lasts until its last sample. Remove it.', {
        field: ['sweep', 'vary', 'ticks'],
      });
    const { tick: lastTick } = rows.at(-1) as Observation;
    const sweep = planSweep(scenario, lastTick, {});
    const space = spaceOf(sweep);
    const { origin } = scenario.terrain;
    trials = await Trials.start(sweep, space, { ...options, budget: options.budget ?? DEFAULT_BUDGET });
    const robustFit = new RobustFit(space, trials, new Dice(scenario.seed), rows, origin);
    const { verdict, point, path, isCutShort } = await robustFit.run();
    const warnings = [
      ...verdictWarnings(verdict, sweep.variation.axes),
      ...(isCutShort ? [OUT_OF_BUDGET] : []),
      ...flightWarnings(scenario, await trials.replay(point)),
      ...clockWarnings,
      ...scenario.warnings,
    ];
    const answer = answerOf(sweep.variation, space.valuesAt(point));
    if (options.report !== undefined) {
      const name = basename(scenario.locate({}).file ?? 'scenario');
      const data: FitReportData = { name, ...verdict, path, yaml: yamlOf(answer), warnings };
      writeWhole(options.report, reportHtml('fit', data));
    }
    return {
      ...verdict,
      ...answer,
      launches: trials.launches,
      threads: trials.threads,
      seconds: (performance.now() - startedMs) / 1000,
      physicsVersion: PHYSICS_VERSION,
      warnings,
    };
  } catch (error) {
    throw locatedIfOwn(error, scenario);
  } finally {
    await trials?.stop();
  }
}
