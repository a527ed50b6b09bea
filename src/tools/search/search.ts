// Finds the best row within the ranges of a sweep, without a grid.

import { PHYSICS_VERSION, UNITS_PER_BLOCK, WHOLE } from '../../../assembly/abi/units.js';
import type { SweepRow } from '../../batch/sweep/columns.js';
import { type PlannedSweep, planSweep } from '../../batch/sweep/plan.js';
import { rankedBy, type Selection, type SelectionOptions, selectionSchema } from '../../batch/sweep/selection.js';
import { chunksOf } from '../../batch/threads/job.js';
import { InputError } from '../../core/errors.js';
import { MAX_BUDGET_LAUNCHES } from '../../core/limits.js';
import { checked, mapping } from '../../core/schema.js';
import { AXES } from '../../core/vector.js';
import { grouped } from '../../core/words.js';
import { type ScenarioInput, scenarioFrom } from '../../formats/scenario/files.js';
import { locatedIfOwn } from '../../formats/scenario/locate.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import { startWarnings, targetWarnings } from '../../formats/scenario/warnings.js';
import { type RunOptions, runOptionsSchema } from '../run/run.js';
import { type Answer, answerOf } from './answer.js';
import { Archive, type Child, type Elite, type Trial } from './archive.js';
import { Dice } from './dice.js';
import { flightWarnings } from './flight-warnings.js';
import { type Retest, retest, retestLaunchesOf } from './retest.js';
import { type Dimension, indexAt, Space } from './space.js';
import { TRIAL_OPTIONS, type TrialOptions, Trials } from './trials.js';

const DEFAULT_BUDGET = 20_000;
/** With repeats, the default budget has room for so many rows with all of them. */
const DEFAULT_REPEATED_ROWS = 1000;
/** This share of the budget is spread evenly, before any is bred. */
const SURVEY_SHARE = 0.1;
/** With repeats, this share of the budget goes to launches without them, or the second if none of those has hit yet. */
const UNREPEATED_SHARE = 0.15;
const HITLESS_SHARE = 0.8;
/** This is the share if another column ranks the rows, as repeats then only break ties. */
const COLUMN_SHARE = 0.9;
/** A budget makes about so many generations, of a size within these limits. */
const GENERATIONS = 200;
const LEAST_GENERATION = 8;
const MOST_GENERATION = 4096;
/** Launches share a niche if they end in the same cube of this side, and lie in the same one of so many parts of each range. */
const NICHE_UNITS = UNITS_PER_BLOCK;
const NICHE_PARTS = 2;
/** All hits end in one place, so they are told apart by finer parts. */
const HIT_NICHE_PARTS = 8;

export interface SearchOptions extends TrialOptions, Omit<SelectionOptions, 'best'>, Pick<RunOptions, 'ticks'> {}

export interface SearchResult extends Answer {
  /** Its `run` counts the launches before it. */
  readonly best: SweepRow;
  /** The best launch under new errors. It is null if no repeat has hit, or if the budget has no room for it. */
  readonly retest: Retest | null;
  /** The names of the columns that were varied. */
  readonly varied: readonly string[];
  /** Repeats included. A search stops early if no row could be better. */
  readonly launches: number;
  readonly threads: number;
  readonly seconds: number;
  readonly physicsVersion: number;
  readonly warnings: readonly string[];
}

const optionsSchema = mapping({
  ...TRIAL_OPTIONS,
  ...selectionSchema.omit({ best: true }).shape,
  ticks: runOptionsSchema.shape.ticks,
});

/** Whether the options ask for the order that is the default, in which a hit is best. */
function ranksByTarget(options: SearchOptions): boolean {
  const { least, greatest } = options;
  return rankedBy(options) === undefined || least === 'miss' || greatest === 'hit' || greatest === 'hitRate';
}

class Search {
  private readonly dice: Dice;
  private readonly scores: Selection['scores'];
  /** The scores that no row can better, as far as they are known. */
  private readonly idealScores: readonly number[];
  private readonly seeksHit: boolean;

  constructor(
    private readonly sweep: PlannedSweep,
    private readonly space: Space,
    private readonly trials: Trials,
    options: SearchOptions,
  ) {
    const { selection, variation } = sweep;
    this.dice = new Dice(variation.data.seed);
    const ofHit = selection.hitIndex < 0 ? [] : selection.scores.slice(-2);
    this.scores = options.hits ? [...ofHit, ...selection.scores] : selection.scores;
    this.seeksHit = options.hits === true || ranksByTarget(options);
    const ideal = new Float64Array(selection.columns.width);
    ideal[selection.hitIndex] = 1;
    ideal[selection.columns.indexOf('hitRate')] = WHOLE;
    this.idealScores = ranksByTarget(options) ? this.scores.map((score) => score(ideal, 0)) : [];
  }

  async run(): Promise<Trial> {
    const { trials, sweep } = this;
    const { repeats } = sweep.variation;
    if (repeats === 0) return (await this.explore(trials.budget))[0];
    if (this.space.size * (1 + repeats) <= trials.budget) return (await this.tryAll(true))[0];
    // Repeats cost many launches, and tell nothing of a row that misses by far. So hits are first looked for without them.
    const budgetOf = (share: number) => Math.min(Math.floor(trials.budget * share), trials.budget - 1 - repeats);
    const elites = await (this.idealScores.length > 0
      ? this.explore(budgetOf(HITLESS_SHARE), budgetOf(UNREPEATED_SHARE))
      : this.explore(budgetOf(COLUMN_SHARE)));
    const archive = this.newArchive();
    const rowsLeft = () => Math.floor(trials.launchesLeft / (1 + repeats));
    const hits = this.seeksHit ? elites.filter((elite) => this.isHit(elite.row)) : [];
    const starts = (hits.length > 0 ? hits : elites).slice(0, Math.ceil(rowsLeft() / 2));
    await this.launch(
      archive,
      starts.filter(({ point }) => archive.isNew(point)),
      true,
    );
    while (rowsLeft() > 0 && !this.isSolved(archive)) {
      let children = archive.breed(Math.min(2 * LEAST_GENERATION, rowsLeft()));
      if (children.length === 0) break;
      if (hits.length > 0 && trials.launchesLeft >= children.length * (2 + repeats)) {
        const rows = await trials.rowsAt(
          children.map(({ point }) => point),
          false,
        );
        children = children.filter((_, index) => this.isHit(rows[index]));
      }
      await this.launch(archive, children, true);
    }
    return archive.ranked()[0];
  }

  /** Spends up to `budget` on launches without repeats, or `enough` once one has hit. Returns the elites. */
  private async explore(budget: number, enough = budget): Promise<Elite[]> {
    const { space, dice, trials } = this;
    if (space.size <= budget) return this.tryAll(false);
    const archive = this.newArchive();
    const surveyCount = Math.ceil(budget * SURVEY_SHARE);
    const size = Math.max(LEAST_GENERATION, Math.min(Math.floor(budget / GENERATIONS), MOST_GENERATION));
    for (const { count } of chunksOf(surveyCount, MOST_GENERATION)) {
      const points = dice.points(count, space.dimensions.length).filter((point) => archive.isNew(point));
      await this.launch(
        archive,
        points.map((point) => ({ point })),
        false,
      );
      if (this.isSolved(archive)) break;
    }
    while (trials.launches < budget && !this.isSolved(archive)) {
      if (trials.launches >= enough && this.isHit(archive.ranked()[0].row)) break;
      const children = archive.breed(Math.min(size, budget - trials.launches));
      if (children.length === 0) break;
      await this.launch(archive, children, false);
    }
    return archive.ranked();
  }

  private async tryAll(withRepeats: boolean): Promise<Elite[]> {
    const { space, sweep } = this;
    const archive = this.newArchive();
    const size = Math.ceil(MOST_GENERATION / (withRepeats ? 1 + sweep.variation.repeats : 1));
    for (const { firstId, count } of chunksOf(space.size, size)) {
      const children = Array.from({ length: count }, (_, index) => ({ point: space.pointAt(firstId + index) }));
      await this.launch(archive, children, withRepeats);
      if (this.isSolved(archive)) break;
    }
    return archive.ranked();
  }

  private async launch(archive: Archive, children: readonly Child[], withRepeats: boolean): Promise<void> {
    const rows = await this.trials.rowsAt(
      children.map(({ point }) => point),
      withRepeats,
    );
    for (const [index, child] of children.entries()) archive.add(child, rows[index]);
  }

  private isHit(row: Float64Array): boolean {
    return row[this.sweep.selection.hitIndex] === 1;
  }

  /** Whether no row could be better than the archive's best. */
  private isSolved(archive: Archive): boolean {
    const [{ row }] = archive.ranked();
    return this.idealScores.length > 0 && this.scores.every((score, index) => score(row, 0) <= this.idealScores[index]);
  }

  private newArchive(): Archive {
    const { space, scores } = this;
    const { columns } = this.sweep.selection;
    const placeAt = columns.indexOf('x');
    const compare = (a: Float64Array, b: Float64Array) =>
      scores.reduce((lead, score) => lead || score(a, 0) - score(b, 0), 0);
    return new Archive(space, this.dice, compare, ({ point, row }) => {
      const partsOf = ({ isList, count }: Dimension) =>
        isList ? count : this.isHit(row) ? HIT_NICHE_PARTS : NICHE_PARTS;
      const parts = space.dimensions.map((dimension, axis) =>
        indexAt({ ...dimension, count: partsOf(dimension) }, point[axis]),
      );
      return [...AXES.map((axis) => Math.floor(row[placeAt + axis] / NICHE_UNITS)), ...parts].join();
    });
  }
}

function missWarnings(scenario: Scenario, best: SweepRow, options: SearchOptions): string[] {
  if (best.hit !== false) return [];
  if (!options.hits && !ranksByTarget(options))
    return ['The best launch does not hit the target. To look only among those that do, add --hits.'];
  const advice =
    best.state === 'moving'
      ? 'It was still moving, so more ticks may help'
      : 'A greater budget, or other ranges, may help';
  return [`The best launch does not hit the target. ${advice}.`, ...targetWarnings(scenario)];
}

/** The answer depends on the scenario's `seed`, and not on the threads. */
export async function search(input: ScenarioInput, options: SearchOptions = {}): Promise<SearchResult> {
  checked(optionsSchema, options);
  const scenario = await scenarioFrom(input);
  const startedMs = performance.now();
  let trials: Trials | undefined;
  try {
    const { hits, least, greatest, nearest } = options;
    const sweep = planSweep(scenario, options.ticks, { hits, least, greatest, nearest }, true);
    const { variation, selection } = sweep;
    if (selection.scores.length === 0)
      throw new InputError('has no target to search for. Add one, or name a column with least, greatest or nearest.', {
        field: ['sweep'],
      });
    const { budget = Math.min(DEFAULT_BUDGET + DEFAULT_REPEATED_ROWS * variation.repeats, MAX_BUDGET_LAUNCHES) } =
      options;
    if (variation.repeats > 0 && budget < variation.repeats + 2)
      throw new InputError(
        `is too small for one row with its repeats. Use at least ${grouped(variation.repeats + 2)}.`,
        { field: ['budget'] },
      );
    const space = new Space(variation);
    // Trying every row comes before a retest.
    const spare = budget - space.size * (1 + variation.repeats);
    const wanted = retestLaunchesOf(variation.repeats, budget);
    const reserved = spare >= 0 && spare < wanted ? 0 : wanted;
    trials = await Trials.start(sweep, space, { ...options, budget: budget - reserved });
    const { point, row } = await new Search(sweep, space, trials, options).run();
    const [best] = selection.columns.objectsOf(row);
    const launches = best.hitRate ? reserved : 0;
    const answer = { point, hitRate: best.hitRate as number };
    return {
      best,
      retest: launches === 0 ? null : await retest(scenario, space, answer, { ...options, launches }),
      ...answerOf(variation, space.valuesAt(point), options.ticks),
      varied: selection.columns.varied.map(({ column }) => column.name),
      launches: trials.launches + launches,
      threads: trials.threads,
      seconds: (performance.now() - startedMs) / 1000,
      physicsVersion: PHYSICS_VERSION,
      warnings: [
        ...scenario.warnings,
        ...startWarnings(scenario, variation.watch, variation.data.entity),
        ...flightWarnings(scenario, await trials.replay(point)),
        ...missWarnings(scenario, best, options),
      ],
    };
  } catch (error) {
    throw locatedIfOwn(error, scenario);
  } finally {
    await trials?.stop();
  }
}
