// A sweep as plain data, which is all that a thread or another machine gets. It holds no path, and nothing to run.

import { createHash } from 'node:crypto';
import * as z from 'zod';
import { PHYSICS_VERSION } from '../../../assembly/abi/units.js';
import { InputError } from '../../core/errors.js';
import { checked, mapping, ticksSchema } from '../../core/schema.js';
import { mayPushEachOther } from '../../engine/entities/colliding.js';
import { entityFieldsSchema } from '../../engine/entities/fields.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import { companyOf, variationOf } from '../../formats/scenario/sweep/launch.js';
import { sweepSchema } from '../../formats/scenario/sweep/schema.js';
import { Variation } from '../../formats/scenario/sweep/variation.js';
import { SweepColumns } from './columns.js';
import { type LaunchWorld, launchWorldOf, readLaunchWorld, sceneSnapshot } from './scene-snapshot.js';
import { Selection, type SelectionOptions, selectionSchema } from './selection.js';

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
  /** About what it takes, if no launch comes to rest. */
  readonly entityTicks: number;
}

const settingsSchema = mapping({
  formatVersion: z.number(),
  physicsVersion: z.number(),
  ticks: ticksSchema,
  entity: entityFieldsSchema,
  sweep: sweepSchema,
  selection: selectionSchema,
  sendsAll: z.literal(true).optional(),
});

export function fingerprintOf({ settings, world }: SweepPlan<Uint8Array>): string {
  return createHash('sha256').update(settings).update(world).digest('hex');
}

export async function planSweep(
  scenario: Scenario,
  ticks: number,
  options: SelectionOptions,
  hasReport: boolean,
): Promise<PlannedSweep> {
  const variation = variationOf(scenario);
  const selection = new Selection(options, new SweepColumns(variation, scenario.terrain.origin));
  const { entity, sweep } = variation.data;
  const company = companyOf(variation, scenario.groups, ticks);
  const isAmongOthers = company !== 'none';
  // This refuses more entities than one world holds.
  if (company === 'all') mayPushEachOther(scenario.groups, ticks);
  const sendsAll = hasReport && (options.hits === true || options.best !== undefined);
  const settings = JSON.stringify({
    ...SWEEP_VERSIONS,
    ticks,
    entity,
    sweep,
    selection: options,
    sendsAll: sendsAll || undefined,
  });
  const world = await launchWorldOf(scenario, company);
  let packed: PackedPlan | undefined;
  const pack = () => {
    const plan = { settings, world: sceneSnapshot(scenario, world.others) };
    return { ...plan, fingerprint: fingerprintOf(plan) };
  };
  const launchCost = (ticks + 1) * (isAmongOthers ? COLLIDER_COST * scenario.entityCount : 1);
  const launches = Math.min(SHARD_LAUNCHES, SHARD_ENTITY_TICKS / launchCost);
  return {
    variation,
    selection,
    ticks,
    sendsAll,
    plan: { settings, world },
    packed() {
      packed ??= pack();
      return packed;
    },
    isAmongOthers,
    rowsPerShard: Math.max(1, Math.floor(launches / (1 + variation.repeats))),
    entityTicks: variation.rowCount * (1 + variation.repeats) * launchCost,
  };
}

function checkVersions({ formatVersion, physicsVersion }: Record<string, unknown>): void {
  if (formatVersion === SWEEP_FORMAT_VERSION && physicsVersion === PHYSICS_VERSION) return;
  const theirs = `physics version ${Number(physicsVersion)} and format ${Number(formatVersion)}`;
  const problem = `the sweep has ${theirs}, and this tickfall has ${PHYSICS_VERSION} and ${SWEEP_FORMAT_VERSION}`;
  throw new InputError(`${problem}. Use the same release for both.`);
}

/** Checks all of a plan that has come from another process. */
export function openPlan({ settings, world: given }: SweepPlan): Sweep & { readonly world: LaunchWorld } {
  const json = JSON.parse(settings);
  checkVersions(Object(json));
  const { ticks, entity, sweep, selection, sendsAll = false } = checked(settingsSchema, json);
  const world = given instanceof Uint8Array ? readLaunchWorld(given) : given;
  const variation = new Variation({ entity, sweep, seed: world.seed, game: world.game });
  return {
    variation,
    selection: new Selection(selection, new SweepColumns(variation, world.terrain.origin)),
    ticks,
    sendsAll,
    world,
  };
}
