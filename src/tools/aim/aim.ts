import type { KindName } from '../../analytic/presets.js';
import { sceneSnapshot } from '../../batch/sweep/scene-snapshot.js';
import { InputError } from '../../core/errors.js';
import { MAX_PREVIEW_TICKS, RANGE_BLOCKS } from '../../core/limits.js';
import { checked, integerIn, mapping, numberIn } from '../../core/schema.js';
import { toBlocks, toUnits } from '../../core/units.js';
import { AXES, difference, dot, lengthOf, perAxis, type Vector } from '../../core/vector.js';
import { contactOf, presetOf } from '../../engine/entities/body.js';
import { reachOfRule } from '../../engine/entities/codes.js';
import { type EntityFields, positionSchema, type SpawnFields } from '../../engine/entities/fields.js';
import type { WorldEvent } from '../../engine/simulation/events.js';
import { actsInside } from '../../engine/voxels/game-facts.js';
import { checkInRange } from '../../engine/voxels/terrain.js';
import { createWorld, type World } from '../../engine/world/world.js';
import { type ScenarioInput, scenarioFrom } from '../../formats/scenario/files.js';
import { locating } from '../../formats/scenario/locate.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import type { EntityEntry } from '../../formats/scenario/schema.js';
import { othersMayExplode } from '../../formats/scenario/sweep/launch.js';
import { whyMany } from '../../formats/scenario/sweep/variation.js';
import { INSIDE_BLOCK, startsInsideShape, startWarnings } from '../../formats/scenario/warnings.js';
import { type Aim, aimAlong, arcsTo } from './arcs.js';
import { type Attempt, type Shot, search } from './search.js';

const DEFAULT_TOLERANCE_BLOCKS = 0.01;

const RAY_KINDS: readonly (KindName | undefined)[] = ['thrown', 'pearl', 'windCharge', 'spit', 'arrow', 'trident'];

export interface AimOptions {
  /** Where the entity's position is to pass. */
  readonly to: Vector;
  /** The longest flight. Default: the scenario's ticks. */
  readonly ticks?: number;
  /** A miss of up to this many blocks is a hit. Default: 0.01. */
  readonly tolerance?: number;
}

export type { Shot };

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

interface Task {
  readonly fields: SpawnFields;
  /** The size is 0 for a scoreboard entity and for a ray, which are points. */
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

function singleEntity(entry: EntityEntry | undefined): EntityFields {
  if (!entry) throw new InputError('is empty. Add the entity to launch.', { field: ['entities'] });
  const many = whyMany(entry);
  const { count: _, ...fields } = entry;
  if (many === undefined) return fields as EntityFields;
  const problem = 'the first entry is launched, so it must be one entity with fixed fields.';
  throw new InputError(`${problem} Remove this.`, { field: ['entities', 0, many] });
}

/** Takes the first entity, which needs a speed. One that can be is removed at its first contact, where aiming ends. */
function launchOf({ firstEntry, game }: Scenario): SpawnFields & { speed: number } {
  const { position, ...fields } = singleEntity(firstEntry);
  const preset = presetOf(fields, game);
  const speed = fields.speed ?? preset.speed;
  const canEnd = contactOf(fields, preset) !== 'scoreboard';
  if (position && speed) return { ...fields, position, speed, ...(canEnd && { onImpact: 'remove' }) };
  const [field, example] = position ? ['speed', '1.5'] : ['position', '[0, 10, 0]'];
  throw new InputError(`aiming needs one. Add it, as in ${field}: ${example}.`, { field: ['entities', 0, field] });
}

function sizeOf(fields: SpawnFields, game: string): Task['size'] {
  const preset = presetOf(fields, game);
  const contact = contactOf(fields, preset);
  const isPoint = contact === 'scoreboard' || (contact === 'game' && RAY_KINDS.includes(preset.kind));
  const size = isPoint ? 0 : (fields.size ?? preset.size);
  return typeof size === 'number' ? [size, size] : size;
}

/** Fluids and some blocks bend a flight, and the game limits the speed of some entities that are no rays. */
function mayLeaveArcs({ terrain, game }: Scenario, fields: SpawnFields): boolean {
  const preset = presetOf(fields, game);
  const contact = contactOf(fields, preset);
  if (contact === 'game' && !RAY_KINDS.includes(preset.kind)) return true;
  return contact !== 'scoreboard' && terrain.materials.some((material) => material.damping > 0 || actsInside(material));
}

/** The angles at which a scenario's first entity flies through a point, before it meets anything. */
export async function aim(input: ScenarioInput, options: AimOptions): Promise<AimResult> {
  const { to, tolerance = DEFAULT_TOLERANCE_BLOCKS, ...given } = checked(optionsSchema, options);
  const scenario = await scenarioFrom(input);
  const fields = locating(scenario, () => launchOf(scenario));
  checkInRange(to, scenario.terrain.origin, 'to', reachOfRule(scenario.groups[0].body.contact));
  const ticks = given.ticks ?? Math.min(scenario.ticks, MAX_PREVIEW_TICKS);
  const task: Task = { fields, size: sizeOf(fields, scenario.game), to, ticks, tolerance };
  const world = await createWorld();
  try {
    world.restore(sceneSnapshot(scenario));
    if (startsInsideShape(scenario) || world.preview({ ...fields, delay: 0 }, 1).state === 'buried')
      throw new InputError(INSIDE_BLOCK, scenario.locate({ field: ['entities', 0, 'position'] }));
    const offset = difference(to, fields.position);
    const attemptAt = (angles: Aim) => shoot(world, task, angles);
    const arcs = arcsTo(fields, scenario.game, offset, ticks);
    const best = search(attemptAt, arcs, aimAlong(offset), mayLeaveArcs(scenario, fields));
    const solutions = best.filter(({ isHit }) => isHit).map(({ shot }) => ({ ...shot, stoppedBy: null }));
    return {
      speed: fields.speed,
      solutions,
      nearest: solutions.length > 0 ? null : best[0].shot,
      warnings: [
        ...scenario.warnings,
        ...startWarnings(scenario),
        ...(othersMayExplode(scenario.groups, ticks)
          ? ['Aiming leaves out the other entities, whose explosions may push this one. A sweep includes them.']
          : []),
      ],
    };
  } finally {
    world.dispose();
  }
}
