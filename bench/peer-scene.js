// The arena as a general engine takes it, from the very start that tickfall has.
import { UNITS_PER_BLOCK } from 'tickfall';
import { POSITION, VELOCITY } from '../dist/src/engine/entities/columns.js';
import { ChunkWorld } from '../dist/src/engine/simulation/chunk-world.js';
import { VoxelGrid } from '../dist/src/engine/voxels/grid.js';

const ARENA = [128, 64, 128];
const TICKS_PER_SECOND = 20;
const AXES = [0, 1, 2];

function* cellsIn(low, high) {
  for (let y = low[1]; y < high[1]; y++)
    for (let z = low[2]; z < high[2]; z++) for (let x = low[0]; x < high[0]; x++) yield [x, y, z];
}

/** Few large boxes: each grows along x, then z, then y, for as long as all that it takes in is solid and free. */
function mergedBoxes(grid) {
  const taken = new Set();
  const indexOf = ([x, y, z]) => (y * ARENA[2] + z) * ARENA[0] + x;
  const isFree = (cell) => grid.blockAt(cell) !== 0 && !taken.has(indexOf(cell));
  const boxes = [];
  for (const low of cellsIn([0, 0, 0], ARENA)) {
    if (!isFree(low)) continue;
    const high = low.map((each) => each + 1);
    for (const axis of [0, 2, 1]) {
      const nextSlice = () => [...cellsIn(low.with(axis, high[axis]), high.with(axis, high[axis] + 1))];
      while (high[axis] < ARENA[axis] && nextSlice().every(isFree)) high[axis]++;
    }
    for (const cell of cellsIn(low, high)) taken.add(indexOf(cell));
    boxes.push({
      centre: AXES.map((axis) => (low[axis] + high[axis]) / 2),
      size: AXES.map((axis) => high[axis] - low[axis]),
    });
  }
  return boxes;
}

export async function peerScene(scenario) {
  const world = await ChunkWorld.create(scenario, () => {});
  const { firstSlot, count } = world.load({ firstId: 0, count: scenario.entityCount });
  const blocksIn = (column, index = 0) => world.simulation.store.columns[column][firstSlot + index] / UNITS_PER_BLOCK;
  const radius = blocksIn('halfWidth');
  return {
    boxes: mergedBoxes(new VoxelGrid(scenario.terrain.grid)),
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
