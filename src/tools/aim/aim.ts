import { sceneSnapshot } from '../../batch/sweep/scene-snapshot.js';
import { InputError, underField } from '../../core/errors.js';
import { MAX_PREVIEW_TICKS, RANGE_BLOCKS } from '../../core/limits.js';
import { checked, integerIn, mapping, numberIn } from '../../core/schema.js';
import { toBlocks, toUnits } from '../../core/units.js';
import { AXES, difference, dot, lengthOf, perAxis, type Vector } from '../../core/vector.js';
import { presetOf } from '../../engine/entities/body.js';
import { positionSchema, type SpawnFields } from '../../engine/entities/fields.js';
import type { WorldEvent } from '../../engine/simulation/events.js';
import { checkInRange } from '../../engine/voxels/terrain.js';
import { createWorld, type World } from '../../engine/world/world.js';
import { type ScenarioInput, scenarioFrom } from '../../formats/scenario/files.js';
import { locating } from '../../formats/scenario/locate.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import { singleEntity } from '../../formats/scenario/sweep/launch.js';
import { startWarnings } from '../../formats/scenario/warnings.js';
import { type Aim, aimAlong, arcsTo, roundedAim } from './arcs.js';

const DEFAULT_TOLERANCE_BLOCKS = 0.01;
/** Shots whose angles differ by less than this count as the same. */
const SAME_AIM_DEGREES = 0.01;

/** The search for the nearest miss tries pitches this far apart, and then ever closer around the best. */
const FIRST_STEP_DEGREES = 2;
const LAST_STEP_DEGREES = 0.0005;

export interface AimOptions {
  /** Where the entity's position is to pass. */
  readonly to: Vector;
  /** The longest flight. Default: the scenario's ticks. */
  readonly ticks?: number;
  /** A miss of up to this many blocks is a hit. Default: 0.01. */
  readonly tolerance?: number;
}

export interface Shot extends Aim {
  /** The tick in which it comes nearest. */
  readonly ticks: number;
  /** How many blocks it misses by, counting its flight up to the first contact. */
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
  readonly warnings: readonly string[];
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

interface Attempt {
  readonly shot: Shot;
  /** It passes through the point, or its box is on the point when it is stopped, as for a point on a wall. */
  readonly isHit: boolean;
}

interface Task {
  readonly fields: SpawnFields;
  /** The size is 0 for a scoreboard entity, which is a point. */
  readonly size: readonly [width: number, height: number];
  readonly to: Vector;
  readonly ticks: number;
  readonly tolerance: number;
}

/** A scoreboard entity bounces up to one tick's move before the block. This finds where it would have met it. */
function endOfFlight(contact: WorldEvent, { size }: Task): Vector {
  const { position, velocity } = contact;
  if (contact.type !== 'impact' || size[0] > 0) return position;
  const share = Math.max(...AXES.map((axis) => (contact.point[axis] - position[axis]) / velocity[axis] || 0));
  return perAxis((axis) => position[axis] + Math.min(share, 1) * velocity[axis]);
}

function gapToBox(position: Vector, { size: [width, height], to }: Task): number {
  const [x, y, z] = difference(to, position);
  const beyond = (offset: number, half: number) => Math.max(0, Math.abs(offset) - half);
  return lengthOf([beyond(x, width / 2), beyond(y - height / 2, height / 2), beyond(z, width / 2)]);
}

function shoot(world: World, task: Task, aim: Aim): Attempt {
  const { path, events } = world.preview({ ...task.fields, ...aim }, task.ticks);
  const stops = (name: string) => world.sensors.some((sensor) => sensor.name === name && sensor.onEnter !== 'report');
  const contact = events.find((event) => event.type === 'impact' || (event.type === 'enter' && stops(event.sensor)));
  const end = contact && endOfFlight(contact, task);
  const points = contact && end ? [...path.slice(0, contact.tick), end] : path;
  const misses = points.map((point, tick) => distanceToLine(task.to, points[Math.max(0, tick - 1)], point));
  const miss = misses.reduce((least, each) => Math.min(least, each));
  const stoppedBy = contact?.type === 'impact' ? contact.block : contact?.type === 'enter' ? contact.sensor : null;
  return {
    shot: { ...aim, ticks: misses.indexOf(miss), miss: toBlocks(toUnits(miss)), stoppedBy },
    isHit: Math.min(miss, end ? gapToBox(end, task) : Infinity) <= task.tolerance,
  };
}

const better = (a: Attempt, b: Attempt) => ((a.isHit === b.isHit ? b.shot.miss < a.shot.miss : b.isHit) ? b : a);

function refined(attemptAt: (aim: Aim) => Attempt, first: Attempt): Attempt {
  let best = first;
  for (let step = FIRST_STEP_DEGREES; step > LAST_STEP_DEGREES; step /= 2) {
    for (const turn of [-step, step]) {
      const pitch = Math.max(-90, Math.min(best.shot.pitch + turn, 90));
      best = better(best, attemptAt(roundedAim(best.shot.yaw, pitch)));
      best = better(best, attemptAt(roundedAim(best.shot.yaw + turn, best.shot.pitch)));
    }
  }
  return best;
}

function nearestMiss(attemptAt: (aim: Aim) => Attempt, tried: readonly Attempt[], direct: Aim): Attempt {
  const { yaw } = tried[0]?.shot ?? direct;
  const pitches = Array.from({ length: 180 / FIRST_STEP_DEGREES + 1 }, (_, index) => index * FIRST_STEP_DEGREES - 90);
  return refined(attemptAt, [...tried, ...pitches.map((pitch) => attemptAt({ yaw, pitch }))].reduce(better));
}

function isSameAim(a: Aim, b: Aim): boolean {
  const sideways = (a.yaw - b.yaw) * Math.cos((a.pitch * Math.PI) / 180);
  return Math.hypot(sideways, a.pitch - b.pitch) < SAME_AIM_DEGREES;
}

/** Takes the first entity, which needs a speed. A swept one is removed at its first contact, where aiming ends. */
function launchOf({ firstEntry, game }: Scenario): SpawnFields & { speed: number } {
  const { position, ...fields } = singleEntity(firstEntry);
  const preset = presetOf(fields, game);
  const speed = fields.speed ?? preset.speed;
  const isSwept = (fields.contact ?? preset.contact) === 'swept';
  if (position && speed) return { ...fields, position, speed, ...(isSwept && { onImpact: 'remove' }) };
  const [field, example] = position ? ['speed', '1.5'] : ['position', '[0, 10, 0]'];
  throw new InputError(`aiming needs one. Add it, as in ${field}: ${example}.`, { field: ['entities', 0, field] });
}

/** The angles at which a scenario's first entity flies through a point, before it meets anything. */
export async function aim(input: ScenarioInput, options: AimOptions): Promise<AimResult> {
  const { to, tolerance = DEFAULT_TOLERANCE_BLOCKS, ...given } = checked(optionsSchema, options);
  const scenario = await scenarioFrom(input);
  const fields = locating(scenario, () => launchOf(scenario));
  underField(['to'], () => checkInRange(to, scenario.terrain.origin));
  const ticks = given.ticks ?? Math.min(scenario.ticks, MAX_PREVIEW_TICKS);
  const size = fields.onImpact ? (fields.size ?? presetOf(fields, scenario.game).size) : 0;
  const task: Task = { fields, size: typeof size === 'number' ? [size, size] : size, to, ticks, tolerance };
  const isHit = (attempt: Attempt) => attempt.isHit;
  const world = await createWorld();
  try {
    world.restore(await sceneSnapshot(scenario, false));
    if (world.preview(fields, 1).state === 'buried') {
      const field = ['entities', 0, 'position'];
      throw new InputError(
        'is inside a block. Move it into the open, or check "at" of the import.',
        scenario.locate({ field }),
      );
    }
    const offset = difference(to, fields.position);
    const attemptAt = (angles: Aim) => shoot(world, task, angles);
    const tried = arcsTo(fields, scenario.game, offset, ticks)
      .map(attemptAt)
      .map((attempt) => (attempt.isHit ? attempt : refined(attemptAt, attempt)));
    const best = tried.some(isHit) ? tried : [nearestMiss(attemptAt, tried, aimAlong(offset))];
    const solutions = best
      .filter(isHit)
      .map(({ shot }) => ({ ...shot, stoppedBy: null }))
      .filter((shot, index, all) => all.findIndex((other) => isSameAim(shot, other)) === index);
    return {
      speed: fields.speed,
      solutions,
      nearest: solutions.length > 0 ? null : best[0].shot,
      warnings: [...scenario.warnings, ...startWarnings(scenario)],
    };
  } finally {
    world.dispose();
  }
}
