// A sweep as plain data, which is all that a thread or another machine gets. It names no file to read, and holds nothing to run.

import { createHash } from 'node:crypto';
import * as z from 'zod';
import { PHYSICS_VERSION } from '../../../assembly/abi/units.js';
import { InputError } from '../../core/errors.js';
import { checked, flagSchema, mapping, ticksSchema } from '../../core/schema.js';
import type { CheckedSweep, Scenario } from '../../formats/scenario/scenario.js';
import { entrySchema, scenarioSchema } from '../../formats/scenario/schema.js';
import { sweepOf } from '../../formats/scenario/sweep/row.js';
import { Scenes } from '../../formats/scenario/sweep/scenes.js';
import { sweepSchema } from '../../formats/scenario/sweep/schema.js';
import { Variation } from '../../formats/scenario/sweep/variation.js';
import { SweepColumns } from './columns.js';
import { packedFiles, packedFilesSchema, unpackedFiles } from './packed-files.js';
import { type LaunchWorld, readLaunchWorld, sceneSnapshot } from './scene-snapshot.js';
import { Selection, type SelectionOptions, selectionSchema } from './selection.js';
import { Stages } from './stages.js';

/** Of plans and of shards, and so of journals. */
export const SWEEP_FORMAT_VERSION = 2;

/** A plan and a journal both start with these. */
export const SWEEP_VERSIONS = { formatVersion: SWEEP_FORMAT_VERSION, physicsVersion: PHYSICS_VERSION };

/** Of the name that a sweep has in its journal and in a queue. */
export const TOKEN_PATTERN = /^[\w-]{1,64}$/;

/** A shard takes a few tens of milliseconds, and at most about a second. */
const SHARD_LAUNCHES = 4096;
const SHARD_ENTITY_TICKS = 4_000_000;
/** An entity that collides or explodes costs about as much as so many that do not. */
const COLLIDER_COST = 20;
/** A scene of its own costs a launch about as much as so many ticks. */
const SCENE_COST_TICKS = 2000;

export interface SweepPlan<World = LaunchWorld | Uint8Array> {
  /** JSON. */
  readonly settings: string;
  /** The world that the launches go into. Another machine gets a snapshot of it. */
  readonly world: World;
}

export interface PackedPlan extends SweepPlan<Uint8Array> {
  /** The same just when all that bears on the rows is. */
  readonly fingerprint: string;
}

export interface Sweep {
  readonly variation: Variation;
  readonly selection: Selection;
  readonly ticks: number;
  /** Shards hold every row, for a report, and not only those that may be kept. */
  readonly sendsAll: boolean;
}

export interface PlannedSweep extends Sweep {
  readonly plan: SweepPlan;
  /** Packing a large terrain takes long, so it is done only once a journal or a queue asks. */
  packed(): PackedPlan;
  readonly isAmongOthers: boolean;
  readonly rowsPerShard: number;
  /** About what a launch takes, in entity-ticks, if it never comes to rest. */
  readonly launchCost: number;
}

const settingsSchema = mapping({
  formatVersion: z.number(),
  physicsVersion: z.number(),
  ticks: ticksSchema,
  entity: entrySchema,
  sweep: sweepSchema,
  survey: mapping({ hasPearls: flagSchema, blockKinds: z.array(z.string()), stoppingSensors: z.array(z.string()) }),
  /** These two are there if launches need more of the scenario than its terrain and sensors. */
  scenario: scenarioSchema.optional(),
  files: packedFilesSchema.optional(),
  selection: selectionSchema,
  sendsAll: z.literal(true).optional(),
});

export function fingerprintOf({ settings, world }: SweepPlan<Uint8Array>): string {
  return createHash('sha256').update(settings).update(world).digest('hex');
}

/** The most entities that a launch is simulated with, and the most ticks, as far as the extremes show. */
function largestLaunch({ variation, scenes }: CheckedSweep, scenario: Scenario, ticks: number) {
  const largest = { company: 0, ticks: 0 };
  const stages = new Stages(variation, scenario, ticks, scenes);
  for (const values of variation.changesScene ? variation.extremes() : [variation.valuesOf(0)]) {
    const stage = stages.of(values, 0);
    largest.company = Math.max(largest.company, stage.company?.count ?? 0);
    largest.ticks = Math.max(largest.ticks, stage.ticks);
  }
  return largest;
}

/** `givenTicks` takes the place of the scenario's. */
export function planSweep(
  scenario: Scenario,
  givenTicks: number | undefined,
  options: SelectionOptions,
  hasReport = false,
): PlannedSweep {
  const { variation, scenes, survey } = sweepOf(scenario);
  if (givenTicks !== undefined && variation.changes('ticks'))
    throw new InputError('varies the ticks, so they cannot be given too. Keep one of the two.', {
      field: ['sweep', 'vary'],
    });
  const ticks = givenTicks ?? scenario.ticks;
  const selection = new Selection(options, new SweepColumns(variation, scenario.terrain.origin, survey));
  const { entity, sweep } = variation.data;
  const largest = largestLaunch(sweepOf(scenario), scenario, ticks);
  const isAmongOthers = largest.company > 0;
  const sendsAll = hasReport && (options.hits === true || options.best !== undefined);
  const settings = JSON.stringify({
    ...SWEEP_VERSIONS,
    ticks,
    entity,
    sweep,
    survey,
    ...((variation.changesScene || isAmongOthers) && { scenario: scenes.data, files: packedFiles(scenes.files) }),
    selection: options,
    sendsAll: sendsAll || undefined,
  });
  const { game, seed, terrain, sensors } = scenario;
  let packed: PackedPlan | undefined;
  const pack = () => {
    const plan = { settings, world: sceneSnapshot(scenario) };
    return { ...plan, fingerprint: fingerprintOf(plan) };
  };
  const flightCost = (largest.ticks + 1) * (isAmongOthers ? COLLIDER_COST * (1 + largest.company) : 1);
  const launchCost = flightCost + (variation.changesScene ? SCENE_COST_TICKS : 0);
  const launches = Math.min(SHARD_LAUNCHES, SHARD_ENTITY_TICKS / launchCost);
  return {
    variation,
    selection,
    ticks,
    sendsAll,
    plan: { settings, world: { game, seed, terrain, sensors } },
    packed() {
      packed ??= pack();
      return packed;
    },
    isAmongOthers,
    rowsPerShard: Math.max(1, Math.floor(launches / (1 + variation.repeats))),
    launchCost,
  };
}

function checkVersions({ formatVersion, physicsVersion }: Record<string, unknown>): void {
  if (formatVersion === SWEEP_FORMAT_VERSION && physicsVersion === PHYSICS_VERSION) return;
  const theirs = `physics version ${Number(physicsVersion)} and format ${Number(formatVersion)}`;
  const problem = `the sweep has ${theirs}, and this tickfall has ${PHYSICS_VERSION} and ${SWEEP_FORMAT_VERSION}`;
  throw new InputError(`${problem}. Use the same release for both.`);
}

export interface OpenPlan extends Sweep {
  readonly stages: Stages;
}

/** Checks all of a plan that has come from another process. */
export function openPlan({ settings, world: given }: SweepPlan): OpenPlan {
  const json = JSON.parse(settings);
  checkVersions(Object(json));
  const { ticks, entity, sweep, survey, scenario, files, selection, sendsAll = false } = checked(settingsSchema, json);
  const world = given instanceof Uint8Array ? readLaunchWorld(given) : given;
  const variation = new Variation({ entity, sweep, seed: world.seed, game: world.game, scenario });
  const scenes = scenario && files && new Scenes(scenario, unpackedFiles(files), world.terrain);
  if (variation.changesScene && !scenes) throw new InputError('the plan lacks the scenario and the files of its rows.');
  return {
    variation,
    selection: new Selection(selection, new SweepColumns(variation, world.terrain.origin, survey)),
    ticks,
    sendsAll,
    stages: new Stages(variation, world, ticks, scenes),
  };
}
