// Runs the plain model of the game's rule over terrain that is given as a scenario's `fill`.
import { entityOf } from '../../src/analytic/game/entity.ts';
import { Level } from '../../src/analytic/game/level.ts';
import { tick } from '../../src/analytic/game/tick.ts';
import { getPreset } from '../../src/analytic/presets.ts';
import { blockStateOf } from '../../src/tools/verify/model-world.ts';

export function terrainOf(fill) {
  const air = blockStateOf('air');
  const boxes = fill.map(({ from, to = from, block }) => ({ from, to, state: blockStateOf(block) }));
  const holds = ({ from, to }, cell) => cell.every((value, axis) => from[axis] <= value && value <= to[axis]);
  return { blockAt: (cell) => boxes.findLast((box) => holds(box, cell))?.state ?? air };
}

export function modelOf(fill, game = '26.2') {
  const level = new Level(terrainOf(fill), game);
  const entities = [];
  const step = (ticks = 1) => {
    for (let done = 0; done < ticks; done++) tick(level, entities);
  };
  const spawn = (preset, fields) => {
    entities.push(entityOf(getPreset(preset, { game, float32: true }), fields));
    return entities.at(-1);
  };
  /** The number of ticks that it took. */
  const until = (isDone) => {
    let ticks = 0;
    for (; !isDone(); ticks++) {
      if (ticks === 5000) throw new Error('It never happens.');
      step();
    }
    return ticks;
  };
  return { level, entities, spawn, step, until };
}
