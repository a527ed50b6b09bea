// A room of the arena's size as a general engine takes it, from the very start that tickfall has.
import { UNITS_PER_BLOCK } from 'tickfall';
import { loadScenario } from 'tickfall/node';
import { POSITION, VELOCITY } from '../dist/src/engine/entities/columns.js';
import { ChunkWorld } from '../dist/src/engine/simulation/chunk-world.js';
import { parseBlockName } from '../dist/src/engine/voxels/block-name.js';
import { shapeOf } from '../dist/src/engine/voxels/catalogue.js';
import { VoxelGrid } from '../dist/src/engine/voxels/grid.js';
import { land } from './land.js';

export const ENGINES = { Havok: './peers/havok.js', Jolt: './peers/jolt.js', Rapier: './peers/rapier.js' };
const ARENA = [128, 64, 128];
export const TICKS_PER_SECOND = 20;
const AXES = [0, 1, 2];

function* cellsIn(low, high) {
  for (let y = low[1]; y < high[1]; y++)
    for (let z = low[2]; z < high[2]; z++) for (let x = low[0]; x < high[0]; x++) yield [x, y, z];
}

/** Few large boxes: each grows along x, then z, then y, for as long as all that it takes in is solid and free. */
function mergedBoxes(isSolid) {
  const taken = new Set();
  const indexOf = ([x, y, z]) => (y * ARENA[2] + z) * ARENA[0] + x;
  const isFree = (cell) => isSolid(cell) && !taken.has(indexOf(cell));
  const boxes = [];
  for (const low of cellsIn([0, 0, 0], ARENA)) {
    if (!isFree(low)) continue;
    const high = low.map((each) => each + 1);
    for (const axis of [0, 2, 1]) {
      const nextSlice = () => [...cellsIn(low.with(axis, high[axis]), high.with(axis, high[axis] + 1))];
      while (high[axis] < ARENA[axis] && nextSlice().every(isFree)) high[axis]++;
    }
    for (const cell of cellsIn(low, high)) taken.add(indexOf(cell));
    boxes.push({ low, high });
  }
  return boxes;
}

/** Returns a function from a cell to what `describe` says of the scenario's block there. */
export function blocksOf({ terrain }, describe) {
  const [grid, descriptions] = [
    new VoxelGrid(terrain.grid),
    terrain.materials.map(({ name }) => describe(parseBlockName(name))),
  ];
  return (cell) => descriptions[grid.blockAt(cell)];
}

const hasShape = (name) => shapeOf(name).length > 0;

/**
 * The `world` of a closed room with a cut of the land's surface in it. The engines get neither fluids nor block
 * shapes, so for tickfall too every block with a shape becomes stone, and every other becomes air.
 */
export async function landInRoom() {
  const corner = [64, 56, 24];
  const isSolid = blocksOf(await loadScenario({ world: await land(), entities: [] }), hasShape);
  const isWall = (cell) => AXES.some((axis) => cell[axis] === 0 || cell[axis] === ARENA[axis] - 1);
  const boxes = mergedBoxes((cell) => isWall(cell) || isSolid(AXES.map((axis) => corner[axis] + cell[axis])));
  return { fill: boxes.map(({ low, high }) => ({ from: low, to: high.map((each) => each - 1), block: 'stone' })) };
}

export async function peerScene(scenario) {
  const world = await ChunkWorld.create(scenario, () => {});
  const { firstSlot, count } = world.load({ firstId: 0, count: scenario.entityCount });
  const blocksIn = (column, index = 0) => world.simulation.store.columns[column][firstSlot + index] / UNITS_PER_BLOCK;
  const radius = blocksIn('halfWidth');
  return {
    boxes: mergedBoxes(blocksOf(scenario, hasShape)).map(({ low, high }) => ({
      centre: AXES.map((axis) => (low[axis] + high[axis]) / 2),
      size: AXES.map((axis) => high[axis] - low[axis]),
    })),
    balls: Array.from({ length: count }, (_, index) => ({
      centre: AXES.map((axis) => blocksIn(POSITION[axis], index) + (axis === 1 ? radius : 0)),
      velocity: AXES.map((axis) => blocksIn(VELOCITY[axis], index) * TICKS_PER_SECOND),
    })),
    radius,
    restitution: blocksIn('restitution'),
    gravity: -blocksIn('accelerationY') * TICKS_PER_SECOND ** 2,
    ticks: scenario.ticks,
    collides: blocksIn('layers') !== 0,
    tickSeconds: 1 / TICKS_PER_SECOND,
  };
}

export function countEscaped(centres) {
  return centres.filter((centre) => AXES.some((axis) => !(centre[axis] > 0 && centre[axis] < ARENA[axis]))).length;
}

/** Where tickfall's own balls end. */
export async function endCentres(scenario) {
  const world = await ChunkWorld.create(scenario, () => {});
  const { firstSlot, count } = world.load({ firstId: 0, count: scenario.entityCount });
  world.simulation.step(scenario.ticks);
  const { columns } = world.simulation.store;
  return Array.from({ length: count }, (_, index) =>
    AXES.map((axis) => columns[POSITION[axis]][firstSlot + index] / UNITS_PER_BLOCK),
  );
}
