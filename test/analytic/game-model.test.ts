import { describe, expect, test } from 'vitest';
import { ORDERS } from '../../src/analytic/flight.ts';
import { exposureOf } from '../../src/analytic/game/explosion.ts';
import { flowAt } from '../../src/analytic/game/fluids.ts';
import { presetNames } from '../../src/analytic/presets.ts';
import { fall } from '../../src/tools/fall.ts';
import { modelOf } from '../support/game-model.ts';

const layer = (block, from, to = from) => ({ from: [-99, from, -99], to: [99, to, 99], block });
const wall = (x, block = 'stone', top = 99) => ({ from: [x, 0, -99], to: [x, top, 99], block });
const FLOOR = layer('stone', -1);
const near = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits));

function after(ticks, fill, preset, fields, game) {
  const { spawn, step } = modelOf(fill, game);
  const entity = spawn(preset, { position: [0.5, 0, 0.5], ...fields });
  step(ticks);
  return entity;
}

describe('in open air', () => {
  test.each(['1.8.9', '1.12.2', '1.20.1', '1.21.7', '26.3'])('every preset of %s flies by its closed form', (game) => {
    for (const preset of presetNames(game).filter((name) => name !== 'ball' && name !== 'classic'))
      for (const order of ORDERS) {
        const start = { order, position: [0, 0, 0], velocity: [0.2, 0.55, -0.25] };
        const { acceleration, position, velocity } = fall({ preset, game, ticks: 12, ...start });
        const entity = after(12, [], preset, { ...start, acceleration }, game);
        expect([...entity.position, ...entity.velocity], `${preset} ${order}`).toEqual(
          near([...position, ...velocity], 9),
        );
      }
  });

  test('a jump is 1.252 high, with slow falling too', () => {
    for (const preset of ['player', 'slow_falling']) {
      expect(after(6, [], preset, { velocity: [0, 0.42, 0] }).position[1]).toBeCloseTo(1.252, 3);
      expect(fall({ preset, velocity: [0, 0.42, 0] }).apex).toEqual({ tick: 6, y: expect.closeTo(1.252, 3) });
    }
    const { spawn, until } = modelOf([]);
    const faller = spawn('slow_falling', { velocity: [0, 0.42, 0] });
    const { ticksToFall } = fall({ preset: 'slow_falling', velocity: [0, 0.42, 0], height: 5 });
    expect(until(() => faller.position[1] <= -5)).toBe(ticksToFall);
  });

  test('a minecart launched at 2 goes as far as one launched at 0.4', () => {
    const { position } = fall({ preset: 'minecart', velocity: [2, 0, 0], ticks: 300 });
    expect(position[0]).toBeCloseTo(8, 4);
    expect(after(300, [], 'minecart', { velocity: [2, 0, 0] }).position[0]).toBeCloseTo(8.5, 4);
  });

  test.each([
    ['potion', 4.9],
    ['experience_bottle', 6.2],
  ])('a level throw of a %s lands %d away', (preset, distance) => {
    const { velocity } = fall({ preset, yaw: -90, ticks: 0 });
    const thrown = after(40, [FLOOR], preset, { position: [0, 1.52, 0], velocity });
    expect(Math.abs(thrown.position[0] - distance)).toBeLessThan(0.2);
  });
});

/** How far a launch at 1 slides, until its moves are so short that they are dropped. */
function slideOf(kept) {
  const ticks = Math.ceil(Math.log(Math.sqrt(1e-7)) / Math.log(kept));
  return (1 - kept ** ticks) / (1 - kept);
}

describe('boxes', () => {
  test('TNT slides as far on ice as on stone', () => {
    const [ice, stone] = ['ice', 'stone'].map((block) => after(60, [layer(block, -1)], 'tnt', { velocity: [1, 0, 0] }));
    expect(ice.position).toEqual(stone.position);
    expect(ice.position[0] - 0.5).toBeCloseTo(slideOf(0.98 * 0.7), 5);
  });

  test('an item glides on a slab that lies on ice', () => {
    const item = after(500, [layer('ice', -1), layer('oak_slab', 0)], 'item', {
      position: [0, 0.5, 0],
      velocity: [1, 0, 0],
    });
    expect(item.position[0]).toBeCloseTo(slideOf(0.98 * 0.98), 3);
  });

  test('a player sinks through a cobweb at a twentieth of one tick of gravity', () => {
    const player = after(11, [layer('cobweb', 0)], 'player');
    expect(player.position[1]).toBeCloseTo(-10 * 0.05 * 0.0784, 6);
  });

  test('the larger horizontal axis moves first, from 1.14', () => {
    const post = [{ from: [1, 0, 1], block: 'stone' }];
    const fields = { velocity: [0.6, 0, 0.7], acceleration: [0, 0, 0] };
    expect(after(1, post, 'item', fields, '1.14').position).toEqual(near([0.875, 0, 1.2]));
    expect(after(1, post, 'item', fields, '1.13').position).toEqual(near([1.1, 0, 0.875]));
  });

  test('a tiny move that a block cuts short is dropped', () => {
    const item = after(1, [FLOOR], 'item', { position: [0.5, 0.0002, 0.5] });
    expect([item.position[1], item.onGround]).toEqual([0.0002, true]);
  });

  test.each(['1.8.9', '1.20.1', '26.2'])('in %s a player steps onto a slab, and not onto a block', (game) => {
    const meet = (block) =>
      after(1, [FLOOR, wall(1, block, 0)], 'player', { velocity: [0.5, -0.08, 0] }, game).position;
    expect([meet('oak_slab'), meet('stone')]).toEqual([near([1, 0.5, 0.5]), near([0.7, 0, 0.5])]);
  });

  test.each([
    ['1.21.7', 'slime_block', 1],
    ['26.2', 'slime_block', (0.5 * 0.08 + 1) * (1 - 0.02 * 0.5)],
    ['26.2', 'red_bed', 0.75 * (0.5 * 0.08 + 1) * (1 - 0.02 * 0.5)],
    ['1.12', 'red_bed', 0.66],
    ['1.11', 'red_bed', 0],
  ])('in %s a player who lands at 1 on %s leaves at %d', (game, block, speed) => {
    const position = [0.5, block === 'red_bed' ? 0.0625 : 0.5, 0.5];
    const player = after(1, [layer(block, -1)], 'player', { position, velocity: [0, -1, 0] }, game);
    expect(player.velocity[1]).toBeCloseTo((speed - 0.08) * 0.98, 6);
  });

  test.each(['1.16.5', '26.2'])('in %s a player slides down honey and ladders slowly', (game) => {
    const fields = { position: [0.7625, 50, 0.5], velocity: [0, -1, 0] };
    expect(after(5, [wall(1, 'honey_block')], 'player', fields, game).velocity[1]).toBeCloseTo(-0.1274, 6);
    expect(after(5, [wall(0, 'ladder')], 'player', fields, game).position[1]).toBeCloseTo(50 - 5 * 0.15, 6);
  });

  test('a fast item is caught by a cobweb that it passes through, from 1.21.2', () => {
    const caught = (game) => after(1, [layer('cobweb', -2)], 'item', { velocity: [0, -3, 0] }, game).caughtIn;
    expect([caught('1.21.1'), caught('1.21.2')]).toEqual([undefined, 'cobweb']);
  });

  test('a falling block ends where it lands, an orb bounces, and a bobber stays', () => {
    const dropped = (preset, ticks) => after(ticks, [FLOOR], preset, { position: [0, 0.5, 0], velocity: [0.1, -1, 0] });
    expect(dropped('falling_block', 5)).toMatchObject({ state: 'removed', position: near([0.1, 0, 0]) });
    expect(dropped('experience_orb', 1).velocity[1]).toBeCloseTo(0.4 * 1.03, 9);
    expect(dropped('fishing_bobber', 9).position).toEqual(near([0.05, 0, 0]));
  });
});

describe('fluids', () => {
  const LAKE = [layer('water', -40, -1)];

  test.each([
    ['1.8.9', 'water', 0.1],
    ['26.2', 'water', 0.025],
    ['26.2', 'kelp_plant', 0.025],
    ['26.2', 'glow_lichen[waterlogged=true]', 0.025],
    ['26.2', 'lava', 0.04],
  ])('in %s a player sinks through %s at %d', (game, block, speed) => {
    expect(after(90, [layer(block, -40, 5)], 'player', {}, game).velocity[1]).toBeCloseTo(-speed, 6);
  });

  test('items float from 1.13', () => {
    const heightIn = (game) => after(300, [layer('stone', -4), layer('water', -3, -1)], 'item', {}, game).position[1];
    expect(heightIn('1.12.2')).toBe(-3);
    expect(heightIn('1.13')).toBeGreaterThan(-1);
  });

  test('a boat floats with 0.65 of its height under water, and glides on ice', () => {
    expect(after(200, LAKE, 'boat', { position: [0, 3, 0] }).position[1]).toBeCloseTo(-1 / 9 - 0.65 * 0.5625, 5);
    expect(Math.abs(after(200, LAKE, 'boat', {}, '1.8.9').position[1] + 0.2)).toBeLessThan(0.2);
    expect(after(10, [layer('ice', -1)], 'boat', { velocity: [1, 0, 0] }).velocity[0]).toBeCloseTo(0.98 ** 10, 5);
  });

  test('a bobber bobs at the surface, and spit ends in water', () => {
    expect(Math.abs(after(200, LAKE, 'fishing_bobber').position[1] + 1 / 9)).toBeLessThan(0.1);
    expect(after(5, LAKE, 'llama_spit').state).toBe('removed');
  });

  test.each([
    ['arrow', 0.6],
    ['trident', 0.99],
    ['snowball', 0.8],
    ['wind_charge', 1],
  ])('in water %s keeps %d of its speed', (preset, kept) => {
    const speedAfter = (ticks) => after(ticks, LAKE, preset, { position: [0, -9, 0], velocity: [1, 0, 0] }).velocity[0];
    expect(speedAfter(3) / speedAfter(2)).toBeCloseTo(kept, 6);
  });

  test('water flows over an edge, and falling water beside a wall pulls down', () => {
    const flowOf = (...fill) => flowAt(modelOf(fill).level, [0, 0, 0]);
    const cell = (from, block) => ({ from, block });
    expect(flowOf(cell([0, 0, 0], 'water'), cell([1, -1, 0], 'water[level=8]'))).toEqual([1, 0, 0]);
    expect(flowOf(cell([0, 0, 0], 'water[level=8]'), wall(1))).toEqual([0, -1, 0]);
    expect(flowOf(cell([0, 0, 0], 'water[level=8]'), wall(1, 'ice'))).toEqual([0, 0, 0]);
  });
});

describe('rays', () => {
  test("a pearl's thrower arrives where it began its last tick", () => {
    const start = { position: [0, 50, 0.5], velocity: [10, 0, 0] };
    const pearl = after(9, [wall(48)], 'ender_pearl', start);
    expect(pearl.position[0]).toBeCloseTo(48, 9);
    expect(pearl.arrival).toEqual(near(fall({ preset: 'ender_pearl', ticks: 4, ...start }).position));
  });

  test('an arrow flies from eye height in a low tunnel, sticks, and falls when the block goes', () => {
    const { spawn, step } = modelOf([FLOOR, layer('stone', 2), wall(10)]);
    const arrow = spawn('arrow', { position: [0.5, 1.52, 0.5], velocity: [3, 0, 0] });
    step(9);
    expect([arrow.state, arrow.position[0]]).toEqual(['stuck', expect.closeTo(9.95, 6)]);
    const fallen = after(30, [FLOOR], 'arrow', { position: arrow.position, state: 'stuck' });
    expect(fallen.position).toEqual(near([9.95, 0.05, 0.5]));
  });
});

describe('explosions', () => {
  test.each([
    ['1.8.9', 81],
    ['26.2', 80],
  ])('in %s TNT explodes in tick %d', (game, ticks) => {
    const { spawn, until } = modelOf([FLOOR], game);
    const tnt = spawn('tnt');
    expect(until(() => tnt.state === 'removed')).toBe(ticks);
  });

  test('an entity that ticks later moves by the push in the same tick, and one that waits is untouched', () => {
    const { spawn, step } = modelOf([FLOOR]);
    const before = spawn('tnt', { position: [-2, 0, 0] });
    spawn('tnt', { lifetime: 1 });
    const [later, waiting] = [0, -1].map((age) => spawn('tnt', { position: [2, 0, 0], age }));
    step();
    const distance = Math.hypot(2, 0.98 / 16);
    const push = ((1 - distance / 8) * 2) / distance;
    expect([before.position[0], before.velocity[0], later.position[0]]).toEqual(near([-2, -push, 2 + push]));
    expect(waiting).toMatchObject({ position: [2, 0, 0], velocity: [0, 0, 0], age: 0 });
  });

  test('a wall shields the part of a player that is behind it', () => {
    const exposureBehind = (top) => {
      const { level, spawn } = modelOf([wall(1, 'stone', top)]);
      return exposureOf(level, spawn('player', { position: [2.3, 0, 0.5] }), [-5, 1, 0.5]);
    };
    expect([-1, 0, 5].map(exposureBehind)).toEqual(near([1, 0.4, 0]));
  });

  test("a wind charge at a player's feet throws them up at 1.22 times the push", () => {
    const { spawn, step } = modelOf([FLOOR]);
    const player = spawn('player');
    spawn('wind_charge', { position: [0, 1, 0], velocity: [0, -1.5, 0] });
    step();
    expect(player.velocity).toEqual(near([0, -0.0784 + 1.22 * (1 - 0.25 / 2.4), 0]));
  });
});
