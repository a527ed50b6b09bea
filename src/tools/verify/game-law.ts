// The kernel's game rule against its plain model in doubles, over seeded random terrain.
//
// A launch that passes an edge by less than the kernel's rounding may go either way. It counts as grazing only if the
// model itself takes another path when its start is nudged by as little. Any other launch must stay near the model.

import { ORDERS } from '../../analytic/flight.js';
import type { Level } from '../../analytic/game/level.js';
import { tick } from '../../analytic/game/tick.js';
import { isBefore } from '../../analytic/game-version.js';
import { getPreset, isGamePreset, presetNames } from '../../analytic/presets.js';
import { randomInteger, randomStream } from '../../core/random.js';
import { toBlocks, toUnits } from '../../core/units.js';
import { difference, lengthOf, perAxis, type Vector } from '../../core/vector.js';
import { counted } from '../../core/words.js';
import { createWorld, type World } from '../../engine/world/world.js';
import { type LawCheck, Worst } from './law-check.js';
import { type Launch, levelOf, modelledEntityOf } from './model-world.js';

const GAMES = ['1.8.9', '1.12.2', '1.16.5', '1.21.1', '1.21.7', '26.2'];
const LAUNCHES_PER_PRESET = 5;
const FLIGHT_TICKS = 60;
const REACH_BLOCKS = 10;

export const GAME_BOUND_BLOCKS = 0.02;
const MOST_GRAZING_SHARE = 0.02;
const NUDGE_UNITS = 2;
const NUDGE_COUNT = 40;

/** The blocks of the terrain, by the first version that has them. */
const BLOCKS_SINCE = {
  '1.8': `stone stone ice packed_ice slime_block soul_sand oak_slab oak_stairs oak_fence red_bed cobweb ladder vine
    water water water[level=2] water[level=5] water[level=8] lava lava[level=4]`,
  '1.13': 'bubble_column[drag=false] bubble_column[drag=true] oak_slab[waterlogged=true] blue_ice',
  '1.15': 'honey_block sweet_berry_bush',
  '1.17': 'powder_snow',
};

/** Gives the next whole number from `least` to `greatest`. */
type Draw = (least: number, greatest: number) => number;

function drawsOf(seed: number): Draw {
  const stream = randomStream(seed, 0);
  let index = 0;
  return (least, greatest) => randomInteger(stream, index++, least, greatest);
}

/** A floor of all kinds of block, with clutter on and above it, and a pool with a current in one corner. */
function buildTerrain(world: World, draw: Draw): void {
  const blocks = Object.entries(BLOCKS_SINCE).flatMap(([since, names]) =>
    isBefore(world.game, since) ? [] : names.split(/\s+/),
  );
  world.fill([-REACH_BLOCKS, -1, -REACH_BLOCKS], [REACH_BLOCKS, -1, REACH_BLOCKS], 'stone');
  for (let x = -REACH_BLOCKS; x <= REACH_BLOCKS; x++) {
    for (let z = -REACH_BLOCKS; z <= REACH_BLOCKS; z++)
      for (const [y, percent] of [100, 20, 0, 5].entries())
        if (draw(1, 100) <= percent) world.setBlock([x, y, z], blocks[draw(0, blocks.length - 1)]);
    if (x < 2) continue;
    world.fill([x, 0, 1], [x, 1, REACH_BLOCKS], 'water');
    world.fill([x, 2, 1], [x, 2, REACH_BLOCKS], `water[level=${Math.max(0, x - 4)}]`);
  }
}

function drawLaunches(game: string, countPerPreset: number, draw: Draw): Launch[] {
  const between = (least: number, greatest: number) => toBlocks(draw(toUnits(least), toUnits(greatest)));
  const presets = presetNames(game).filter(isGamePreset);
  return presets.flatMap((preset) =>
    Array.from({ length: countPerPreset }, () => ({
      preset,
      position: [between(-6, 6), between(4.1, 7), between(-6, 6)],
      velocity: [between(-0.4, 0.4), between(-0.8, 0.3), between(-0.4, 0.4)],
      power: 0,
    })),
  );
}

/** The position after each tick, or nothing once the entity is removed. */
type Path = (Vector | undefined)[];

function modelPath(level: Level, launch: Launch, game: string): Path {
  const entity = modelledEntityOf(launch, game);
  return Array.from({ length: FLIGHT_TICKS }, () => {
    const wasRemoved = entity.state === 'removed';
    tick(level, [entity]);
    return wasRemoved ? undefined : entity.position;
  });
}

function kernelPaths(world: World, launches: readonly Launch[]): Path[] {
  const entities = world.spawnMany(launches);
  const paths = entities.map((): Path => []);
  for (let ticks = 0; ticks < FLIGHT_TICKS; ticks++) {
    world.step();
    for (const [index, entity] of entities.entries())
      paths[index].push(world.has(entity) ? world.get(entity).position : undefined);
  }
  return paths;
}

/** Paths that end in different ticks are infinitely far apart. */
function greatestDistance(one: Path, other: Path): number {
  const distances = one.map((position, index) => {
    const counterpart = other[index];
    if (position && counterpart) return lengthOf(difference(position, counterpart));
    return position === counterpart ? 0 : Infinity;
  });
  return Math.max(...distances);
}

function grazesEdge(level: Level, launch: Launch, game: string): boolean {
  const draw = drawsOf(0);
  const nudged = (vector: Vector) => perAxis((axis) => vector[axis] + toBlocks(draw(-NUDGE_UNITS, NUDGE_UNITS)));
  const path = modelPath(level, launch, game);
  for (let count = 0; count < NUDGE_COUNT; count++) {
    const nearby = { ...launch, position: nudged(launch.position), velocity: nudged(launch.velocity) };
    if (greatestDistance(path, modelPath(level, nearby, game)) > GAME_BOUND_BLOCKS) return true;
  }
  return false;
}

export interface Comparison {
  readonly launch: Launch;
  /** The greatest over the flight, in blocks. */
  readonly distance: number;
  readonly grazes: boolean;
}

/** Builds seeded terrain in an empty world, and launches each of its game's presets there and in the model. */
export function compareWithModel(world: World, seed: number, launchesPerPreset: number): Comparison[] {
  const draw = drawsOf(seed);
  buildTerrain(world, draw);
  const level = levelOf(world);
  const launches = drawLaunches(world.game, launchesPerPreset, draw);
  return kernelPaths(world, launches).map((path, index) => {
    const launch = launches[index];
    const distance = greatestDistance(path, modelPath(level, launch, world.game));
    return { launch, distance, grazes: distance > GAME_BOUND_BLOCKS && grazesEdge(level, launch, world.game) };
  });
}

export async function checkGameLaw(): Promise<LawCheck[]> {
  const distances = new Map<string, Worst>();
  const tallies = ORDERS.map((order) => ({ order, launched: 0, grazing: 0 }));
  for (const [seed, game] of GAMES.entries()) {
    const world = await createWorld({ game });
    for (const { launch, distance, grazes } of compareWithModel(world, seed, LAUNCHES_PER_PRESET)) {
      const { order } = getPreset(launch.preset, { game });
      const label = { law: 'game', subject: launch.preset, order, quantity: 'position', unit: 'blocks' } as const;
      const worst = distances.get(launch.preset + order) ?? new Worst(label);
      distances.set(launch.preset + order, worst);
      const tally = tallies[ORDERS.indexOf(order)];
      tally.launched++;
      if (grazes) tally.grazing++;
      else worst.note({ error: distance, bound: GAME_BOUND_BLOCKS });
    }
    world.dispose();
  }
  const counts = tallies
    .filter(({ launched }) => launched > 0)
    .map(({ order, launched, grazing }) => {
      const subject = counted(launched, 'launch', 'launches');
      const count = new Worst({ law: 'game', subject, order, quantity: 'grazing an edge', unit: 'launches' });
      count.note({ error: grazing, bound: Math.ceil(MOST_GRAZING_SHARE * launched) });
      return count;
    });
  return [...distances.values(), ...counts].map(({ check }) => check);
}
