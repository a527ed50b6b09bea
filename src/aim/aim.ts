import { sceneSnapshot } from '../batch/scene-snapshot.js';
import { InputError, underField } from '../core/errors.js';
import { MAX_PREVIEW_TICKS, RANGE_BLOCKS } from '../core/limits.js';
import { checked, integerIn, mapping, numberIn } from '../core/schema.js';
import { toBlocks, toUnits } from '../core/units.js';
import { difference, dot, lengthOf, perAxis, type Vector } from '../core/vector.js';
import { presetOf } from '../entities/body.js';
import { positionSchema, type SpawnFields } from '../entities/fields.js';
import { locating } from '../scenario/build.js';
import { type ScenarioInput, scenarioFrom } from '../scenario/files.js';
import { singleEntity } from '../scenario/launch.js';
import type { Scenario } from '../scenario/scenario.js';
import { checkInRange } from '../voxels/terrain.js';
import { createWorld, type World } from '../world/world.js';
import { type Aim, aimAlong, arcsTo, roundedAim } from './arcs.js';

const LEAST_TOLERANCE_BLOCKS = 0.01;

/** The search for the nearest miss tries pitches this far apart, and then ever closer around the best. */
const FIRST_STEP_DEGREES = 2;
const LAST_STEP_DEGREES = 0.0005;

export interface AimOptions {
  /** Where the entity's position is to pass. */
  readonly to: Vector;
  /** The longest flight. Default: the scenario's ticks. */
  readonly ticks?: number;
  /** A miss of up to this many blocks is a hit. Default: the entity's width. */
  readonly tolerance?: number;
}

export interface Shot extends Aim {
  /** The tick in which it comes nearest. */
  readonly ticks: number;
  /** By how many blocks, up to its first contact. */
  readonly miss: number;
  /** The block or sensor that it met before it was there, if it missed. */
  readonly stoppedBy: string | null;
}

export interface AimResult {
  readonly speed: number;
  /** The soonest first: usually the low arc, and then the high. */
  readonly solutions: readonly Shot[];
  /** Null where there is a solution. */
  readonly nearest: Shot | null;
}

const optionsSchema = mapping({
  to: positionSchema,
  ticks: integerIn(0, MAX_PREVIEW_TICKS).optional(),
  tolerance: numberIn(0, RANGE_BLOCKS, 'blocks').optional(),
});

function distanceToLine(point: Vector, from: Vector, to: Vector): number {
  const [line, apart] = [difference(to, from), difference(point, from)];
  const share = Math.max(0, Math.min(dot(apart, line) / (dot(line, line) || 1), 1));
  return lengthOf(perAxis((axis) => apart[axis] - share * line[axis]));
}

function shoot(world: World, fields: SpawnFields, aim: Aim, to: Vector, ticks: number): Shot {
  const { path, events } = world.preview({ ...fields, ...aim }, ticks);
  const stops = (name: string) => world.sensors.some((sensor) => sensor.name === name && sensor.onEnter !== 'report');
  const contact = events.find((event) => event.type === 'impact' || (event.type === 'enter' && stops(event.sensor)));
  // A scoreboard entity turns where it is, a tick's move short of the block.
  const end = contact?.type === 'impact' && fields.onImpact === undefined ? contact.point : contact?.position;
  const points = contact && end ? [...path.slice(0, contact.tick), end] : path;
  const misses = points.map((point, tick) => distanceToLine(to, points[Math.max(0, tick - 1)], point));
  const miss = misses.reduce((least, each) => Math.min(least, each));
  const stoppedBy = contact?.type === 'impact' ? contact.block : contact?.type === 'enter' ? contact.sensor : null;
  return { ...aim, ticks: misses.indexOf(miss), miss: toBlocks(toUnits(miss)), stoppedBy };
}

const better = (a: Shot, b: Shot) => (b.miss < a.miss ? b : a);

function nearestMiss(shotAt: (aim: Aim) => Shot, tried: readonly Shot[], direct: Aim): Shot {
  const pitches = Array.from({ length: 180 / FIRST_STEP_DEGREES + 1 }, (_, index) => index * FIRST_STEP_DEGREES - 90);
  let best = [...tried, ...pitches.map((pitch) => shotAt({ yaw: (tried[0] ?? direct).yaw, pitch }))].reduce(better);
  for (let step = FIRST_STEP_DEGREES; step > LAST_STEP_DEGREES; step /= 2) {
    for (const [yaw, pitch] of [
      [0, -step],
      [0, step],
      [-step, 0],
      [step, 0],
    ])
      best = better(best, shotAt(roundedAim(best.yaw + yaw, Math.max(-90, Math.min(best.pitch + pitch, 90)))));
  }
  return best;
}

/** The first entity, with a speed. A swept one ends at its first contact, after which nothing counts. */
function launchOf({ firstEntry, game }: Scenario): SpawnFields & { speed: number } {
  const { position, ...fields } = singleEntity(firstEntry);
  const preset = presetOf(fields, game);
  const speed = fields.speed ?? preset.speed;
  if (position && speed)
    return {
      ...fields,
      position,
      speed,
      ...((fields.contact ?? preset.contact) === 'swept' && { onImpact: 'remove' }),
    };
  const [field, example] = position ? ['speed', '1.5'] : ['position', '[0, 10, 0]'];
  throw new InputError(`aiming needs one. Add it, as in ${field}: ${example}.`, { field: ['entities', 0, field] });
}

/** The angles at which a scenario's first entity flies through a point, before it meets anything. */
export async function aim(input: ScenarioInput, options: AimOptions): Promise<AimResult> {
  const { to, ...given } = checked(optionsSchema, options);
  const scenario = await scenarioFrom(input);
  const fields = locating(scenario, () => launchOf(scenario));
  underField(['to'], () => checkInRange(to, scenario.terrain.origin));
  const ticks = given.ticks ?? Math.min(scenario.ticks, MAX_PREVIEW_TICKS);
  const [width] = fields.onImpact ? [fields.size ?? presetOf(fields, scenario.game).size].flat() : [0];
  const tolerance = given.tolerance ?? Math.max(width, LEAST_TOLERANCE_BLOCKS);
  const world = await createWorld();
  try {
    world.restore(await sceneSnapshot(scenario, false));
    const offset = difference(to, fields.position);
    const shotAt = (angles: Aim) => shoot(world, fields, angles, to, ticks);
    const tried = arcsTo(fields, scenario.game, offset, ticks).map(shotAt);
    const shots = tried.some(({ miss }) => miss <= tolerance) ? tried : [nearestMiss(shotAt, tried, aimAlong(offset))];
    const solutions = shots.filter(({ miss }) => miss <= tolerance).map((shot) => ({ ...shot, stoppedBy: null }));
    return { speed: fields.speed, solutions, nearest: solutions.length > 0 ? null : shots[0] };
  } finally {
    world.dispose();
  }
}
