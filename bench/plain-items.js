// Runs a scenario's items through the plain model of the game's rule, from the very start that tickfall has.
import { getPreset, UNITS_PER_BLOCK } from 'tickfall';
import { entityOf } from '../dist/src/analytic/game/entity.js';
import { Level } from '../dist/src/analytic/game/level.js';
import { tick } from '../dist/src/analytic/game/tick.js';
import { POSITION, VELOCITY } from '../dist/src/engine/entities/columns.js';
import { ChunkWorld } from '../dist/src/engine/simulation/chunk-world.js';
import { allPropertiesOf, shapeOf } from '../dist/src/engine/voxels/catalogue.js';
import { blocksOf } from './peer-scene.js';

/** Returns a function that runs them all, and gives the seconds of stepping and where they end. */
export async function plainItems(scenario) {
  const world = await ChunkWorld.create(scenario, () => {});
  const { firstSlot, count } = world.load({ firstId: 0, count: scenario.entityCount });
  const { columns } = world.simulation.store;
  const vectorOf = (vector, index) => vector.map((column) => columns[column][firstSlot + index] / UNITS_PER_BLOCK);
  const blockAt = blocksOf(scenario, (name) => ({
    kind: name.kind,
    properties: allPropertiesOf(name),
    boxes: shapeOf(name),
  }));
  const { game } = scenario;
  const [level, preset] = [new Level({ blockAt }, game), getPreset('item', { game, float32: true })];
  return () => {
    const items = Array.from({ length: count }, (_, index) =>
      entityOf(preset, { position: vectorOf(POSITION, index), velocity: vectorOf(VELOCITY, index) }),
    );
    const startedMs = performance.now();
    for (let done = 0; done < scenario.ticks; done++) tick(level, items);
    return { seconds: (performance.now() - startedMs) / 1000, positions: items.map(({ position }) => position) };
  };
}
