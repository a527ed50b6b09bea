// Piles in tickfall and in the physics engines: a pit whose walls are taken away, and a silo that is opened below.
// Each contender runs once, from the same start, and is judged by what its balls do as well as by its time.
import { createWorld } from 'tickfall';
import { seconds } from '../dist/src/cli/layout.js';
import { grouped } from '../dist/src/core/words.js';
import { ENGINES, TICKS_PER_SECOND } from './peer-scene.js';
import { seededRandom } from './room.js';

/** These are the figures of the default ball. */
const [RADIUS, GRAVITY, RESTITUTION] = [0.125, 0.04, 0.8];
const SETTLING_TICKS = 400;
const [DROP_HEIGHT, WALL_HEIGHT] = [20, 40];
/** Frictionless balls slide far. */
const FLOOR_WIDTH = 4000;

/** Boxes go from their low corner to their high one. Those that are `temporary` go when the pile has settled. */
function wallsAround(side, temporary) {
  return [
    { low: [-1, 0, -1], high: [0, WALL_HEIGHT, side + 1] },
    { low: [side, 0, -1], high: [side + 1, WALL_HEIGHT, side + 1] },
    { low: [0, 0, -1], high: [side, WALL_HEIGHT, 0] },
    { low: [0, 0, side], high: [side, WALL_HEIGHT, side + 1] },
  ].map((box) => ({ ...box, temporary }));
}

function centresIn(side, count) {
  const random = seededRandom();
  const across = () => RADIUS + (side - 2 * RADIUS) * random();
  return Array.from({ length: count }, () => [across(), 1 + (DROP_HEIGHT - 1) * random(), across()]);
}

async function stepTickfall({ ground, boxes, centres, ticks }) {
  const world = await createWorld({ ground });
  const fill = ({ low, high }, block) =>
    world.fill(
      low,
      high.map((each) => each - 1),
      block,
    );
  for (const box of boxes) fill(box, 'glass');
  world.spawnMany({ collideEntities: true, positions: centres.flatMap(([x, y, z]) => [x, y - RADIUS, z]) });
  let spentMs = 0;
  const stepTo = (tick) => {
    const startedMs = performance.now();
    world.step(tick - world.tick);
    spentMs += performance.now() - startedMs;
    return Array.from(world.entities, (entity) => world.get(entity).position).map(([x, y, z]) => [x, y + RADIUS, z]);
  };
  const settled = stepTo(SETTLING_TICKS);
  for (const box of boxes) if (box.temporary) fill(box, 'air');
  return { settled, centres: stepTo(ticks), seconds: spentMs / 1000 };
}

function sceneForPeers({ ground, boxes, centres, ticks }) {
  const floor = {
    low: [-FLOOR_WIDTH / 2, ground - 8, -FLOOR_WIDTH / 2],
    high: [FLOOR_WIDTH / 2, ground, FLOOR_WIDTH / 2],
  };
  return {
    boxes: [floor, ...boxes].map(({ low, high, temporary }) => ({
      centre: low.map((each, axis) => (each + high[axis]) / 2),
      size: low.map((each, axis) => high[axis] - each),
      temporary,
    })),
    balls: centres.map((centre) => ({ centre, velocity: [0, 0, 0] })),
    radius: RADIUS,
    restitution: RESTITUTION,
    gravity: GRAVITY * TICKS_PER_SECOND ** 2,
    settlingTicks: SETTLING_TICKS,
    ticks,
    collides: true,
    tickSeconds: 1 / TICKS_PER_SECOND,
  };
}

/** As a share of a ball's width. */
function deepestOverlap(centres) {
  let least = 2 * RADIUS;
  for (const [index, [x, y, z]] of centres.entries())
    for (const other of centres.slice(0, index))
      least = Math.min(least, Math.hypot(x - other[0], y - other[1], z - other[2]));
  return 1 - least / (2 * RADIUS);
}

function meanHeight(centres) {
  return (centres.reduce((sum, [, y]) => sum + y, 0) / centres.length).toFixed(2);
}

/** `outcomeOf` gets the last centres of the balls that the walls and the floor have held. */
async function compare(title, side, scene, outcomeName, outcomeOf) {
  const isInside = ([x, y, z]) => y > 0 && x > 0 && x < side && z > 0 && z < side;
  const rowOf = (name, { seconds: spent, settled, centres }) => {
    const pile = settled.filter(isInside);
    const held = centres.filter(([, y], index) => isInside(settled[index]) && y > scene.ground);
    const overlap = `${(100 * deepestOverlap(pile)).toFixed(1)}%`;
    return [name, seconds(spent), meanHeight(pile), overlap, outcomeOf(held), grouped(centres.length - held.length)];
  };
  const rows = [
    [title, 'time', 'mean height', 'deepest overlap', outcomeName, 'lost'],
    rowOf('tickfall', await stepTickfall(scene)),
  ];
  for (const [name, file] of Object.entries(ENGINES)) {
    const { step } = await import(file);
    // Without casts, falling balls would pass through the silo's floor.
    rows.push(rowOf(name, await step(sceneForPeers(scene), { casts: true })));
  }
  return rows;
}

export function pit(count = 2000) {
  const [side, ticks] = [5, SETTLING_TICKS + 200];
  const scene = { ground: 0, boxes: wallsAround(side, true), centres: centresIn(side, count), ticks };
  return compare(`A pit of ${grouped(count)}, ${ticks} ticks`, side, scene, 'height without walls', meanHeight);
}

export function silo(count = 2500) {
  const [side, ticks] = [3, SETTLING_TICKS + 1400];
  const bottom = [
    { low: [-1, -1, -1], high: [1, 0, 4] },
    { low: [2, -1, -1], high: [4, 0, 4] },
    { low: [1, -1, -1], high: [2, 0, 1] },
    { low: [1, -1, 2], high: [2, 0, 4] },
    { low: [1, -1, 1], high: [2, 0, 2], temporary: true },
  ];
  const scene = {
    ground: -12,
    boxes: [...wallsAround(side, false), ...bottom],
    centres: centresIn(side, count),
    ticks,
  };
  const countLeft = (centres) => grouped(centres.filter(([, y]) => y < -1).length);
  return compare(`A silo of ${grouped(count)}, ${grouped(ticks)} ticks`, side, scene, 'have left', countLeft);
}
