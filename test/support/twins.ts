// A live world beside the plain model of the game's rule, with the same blocks and entities.
import { expect } from 'vitest';
import { tick } from '../../dist/src/analytic/game/tick.js';
import { levelOf, modelledEntityOf } from '../../dist/src/tools/verify/model-world.js';
import { createDebugWorld } from './worlds.ts';

export const distanceOf = (one, other) => Math.hypot(...one.map((each, axis) => each - other[axis]));

/** Each of `fills` is the arguments of a `fill`. */
export async function worldWith(fills = [], options = {}) {
  const world = await createDebugWorld({ game: '26.2', ground: 0, ...options });
  for (const each of fills) world.fill(...each);
  return world;
}

export async function twinsWith(fills, options) {
  const world = await worldWith(fills, options);
  const modelled = [];
  let level = levelOf(world);
  return {
    world,
    modelled,
    spawn({ delay = 0, velocity = [0, 0, 0], ...fields }) {
      modelled.push(modelledEntityOf({ ...fields, velocity, age: -delay }, world.game));
      return world.spawn({ ...fields, velocity, delay });
    },
    fill(...parts) {
      world.fill(...parts);
      level = levelOf(world);
    },
    /** Steps both, and compares all the entities afterwards. */
    step(ticks = 1, bound = 0.005) {
      world.step(ticks);
      for (let done = 0; done < ticks; done++) tick(level, modelled);
      for (const [entity, { state, position }] of modelled.entries()) {
        const place = `entity ${entity} in tick ${world.tick}`;
        expect(!world.has(entity) || world.get(entity).state === 'removed', place).toBe(state === 'removed');
        if (world.has(entity)) expect(distanceOf(world.get(entity).position, position), place).toBeLessThan(bound);
      }
    },
  };
}

export const eventsOf = (world, type) => world.events.filter((event) => event.type === type);
