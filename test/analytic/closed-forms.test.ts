import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import {
  apexOf,
  createWorld,
  distanceAfter,
  fall,
  getPreset,
  presetNames,
  terminalVelocity,
  ticksToFall,
  ticksToTerminal,
  velocityAfter,
  velocityToReach,
} from 'tickfall';
import { describe, expect, test } from 'vitest';
import { ORDERS } from '../../src/analytic/flight.ts';
import { between, runs } from '../support/scenes.ts';

/** Each tick's distance and velocity, by running the stages. */
function iterate({ order, acceleration, drag, velocity }, ticks) {
  const states = [{ distance: 0, velocity }];
  while (states.length <= ticks) {
    const state = { ...states.at(-1) };
    for (const stage of order) {
      if (stage === 'A') state.velocity += acceleration;
      if (stage === 'D') state.velocity *= 1 - drag;
      if (stage === 'S') state.distance += state.velocity;
    }
    states.push(state);
  }
  return states;
}

const flight = fc.record({
  order: fc.constantFrom(...ORDERS),
  acceleration: between(-0.1, 0.1),
  drag: fc.oneof(fc.constantFrom(0, 1, 1e-15, 1e-9, 0.00001, 0.02), between(0, 1)),
  velocity: between(-5, 5),
});

test('the closed forms equal the stages run one by one, for every order and any drag', () =>
  fc.assert(
    fc.property(flight, fc.integer({ min: 0, max: 300 }), (flight, ticks) => {
      const { distance, velocity } = iterate(flight, ticks)[ticks];
      expect(distanceAfter(flight, ticks)).toBeCloseTo(distance, 9);
      expect(velocityAfter(flight, ticks)).toBeCloseTo(velocity, 11);
    }),
    runs(2000),
  ));

test('the inverses agree with the stages', () =>
  fc.assert(
    fc.property(flight, between(0.01, 30), fc.integer({ min: 1, max: 99 }), (flight, depth, ticks) => {
      // Off the grid of the other numbers, so that the stages' own rounding decides no tie.
      const height = depth + 1e-7 * Math.PI;
      const distances = iterate(flight, 400).map(({ distance }) => distance);
      const fallen = ticksToFall(flight, height);
      expect(fallen === null || fallen > 400 ? -1 : fallen).toBe(
        distances.findIndex((distance) => distance <= -height),
      );
      const apex = apexOf(flight);
      if (apex && apex.tick <= 400) expect(apex.height).toBeCloseTo(Math.max(...distances), 9);
      const velocity = velocityToReach(flight, height, ticks);
      if (velocity === null) expect(flight.drag).toBe(1);
      else expect(iterate({ ...flight, velocity }, ticks)[ticks].distance).toBeCloseTo(height, 7);
    }),
    runs(1000),
  ));

test('the edges of the inverses', () => {
  const ball = { order: 'ASD', acceleration: -0.04, drag: 0, velocity: 0 };
  expect(ticksToFall(ball, 2.2)).toBe(10);
  expect(apexOf({ ...ball, velocity: 0.4 })).toEqual({ tick: 9, height: expect.closeTo(1.8, 12) });
  expect([terminalVelocity(ball), ticksToTerminal(ball), apexOf({ ...ball, acceleration: 0.1 })]).toEqual([
    null,
    null,
    null,
  ]);
  expect(ticksToTerminal({ ...ball, drag: 1 })).toBe(0);
  expect(ticksToTerminal({ ...ball, drag: 0.02 })).toBe(Math.ceil(Math.log(0.00001 / 1.96) / Math.log(0.98)));
  expect(() => distanceAfter({ ...ball, drag: 2 }, 1)).toThrow('drag: must be a number from 0 to 1.');
  expect(ticksToFall({ order: 'SAD', acceleration: 0, drag: 0.5, velocity: -1 }, 2)).toBe(null);
  expect(() => apexOf({ ...ball, velocity: Number.NaN })).toThrow('velocity: must be a finite number.');
  expect(() => distanceAfter(ball, 1e200)).toThrow('ticks: must be a whole number');
  expect(() => velocityAfter(ball, 1.5)).toThrow('ticks: must be a whole number');
});

describe('presets', () => {
  test.each([
    ['player', '1.21.7', 3.92],
    ['item', '1.21.7', 1.96],
    ['tnt', '1.8.8', 1.96],
    ['minecart', '1.20.1', 0.76],
    ['arrow', '1.21.7', 5],
    ['snowball', '1.21.1', 3],
    ['snowball', '1.21.2', 2.97],
  ])("%s in %s falls at the Minecraft Wiki's %d", (preset, game, speed) => {
    expect(fall({ preset, game }).terminalVelocity[1]).toBeCloseTo(-speed, 4);
  });

  test('the version picks the constants', () => {
    const orders = ['1.8', '1.8.9', '1.9', '1.20', '26.1'].map((game) => getPreset('boat', { game }).order);
    expect(orders).toEqual(['ASD', 'ASD', 'ADS', 'ADS', 'ADS']);
    expect(presetNames('1.8.8')).not.toContain('trident');
    expect(() => getPreset('trident', { game: '1.8.8' })).toThrow('does not exist in game 1.8.8');
  });

  test('a fireball is thrust along its launch', () => {
    expect(fall({ preset: 'fireball', yaw: -90, speed: 1 }).acceleration).toEqual([0.1, 0, 0]);
    expect(fall({ preset: 'fireball', velocity: [0, 3, -4] }).acceleration).toEqual([
      0,
      expect.closeTo(0.06),
      expect.closeTo(-0.08),
    ]);
  });
});

test('yaw and pitch are those of the game', () =>
  fc.assert(
    fc.property(between(-720, 720), between(-90, 90), (yaw, pitch) => {
      const [y, p] = [yaw, pitch].map((degrees) => (degrees * Math.PI) / 180);
      const expected = [-Math.sin(y) * Math.cos(p), -Math.sin(p), Math.cos(y) * Math.cos(p)];
      expect(fall({ yaw, pitch, speed: 1, ticks: 0 }).velocity).toEqual(
        expected.map((each) => expect.closeTo(each, 13)),
      );
    }),
    runs(500),
  ));

describe.each(JSON.parse(readFileSync(new URL('../cases/free-flight.json', import.meta.url))))(
  'the recorded $preset of $game',
  ({ preset, game, position, velocity, samples }) => {
    const worstError = (stateAt) =>
      Math.max(
        ...samples.flatMap((sample) => {
          const state = stateAt(sample.tick);
          return ['position', 'velocity'].flatMap((name) =>
            sample[name].map((value, axis) => (value === null ? 0 : Math.abs(value - state[name][axis]))),
          );
        }),
      );

    test('is within 1e-9 of the closed forms', () => {
      expect(worstError((ticks) => fall({ preset, game, position, velocity, ticks }))).toBeLessThan(1e-9);
    });

    test('is within 0.002 of the kernel', async () => {
      const world = await createWorld({ game });
      const entity = world.spawn({ preset, position, velocity });
      const stateAt = (tick) => {
        world.step(tick - world.tick);
        return world.get(entity);
      };
      expect(worstError(stateAt)).toBeLessThan(0.002);
    });
  },
);

test('the carried remainder keeps a fall within 0.00026 of the closed form for 10,000 ticks', async () => {
  const world = await createWorld();
  const item = world.spawn({ position: [0, 10_000, 0], drag: 0.02 });
  world.step(10_000);
  expect(
    Math.abs(world.get(item).position[1] - fall({ position: [0, 10_000, 0], drag: 0.02, ticks: 10_000 }).position[1]),
  ).toBeLessThan(0.00026);
});

describe('a fall with a lifetime', () => {
  test('ends where and when the kernel removes the entity', async () => {
    const world = await createWorld();
    world.spawn({ preset: 'tnt', position: [0, 0, 0] });
    world.step(100);
    const { tick, position } = world.events.find(({ type }) => type === 'removed');
    for (const flight of [fall({ preset: 'tnt' }), fall({ preset: 'tnt', ticks: 500 })]) {
      expect([flight.ticks, flight.lifetime, flight.at(200).position]).toEqual([tick, 80, flight.position]);
      expect(flight.position[1]).toBeCloseTo(position[1], 2);
    }
  });

  test('never reaches what would come later', () => {
    expect(fall({ preset: 'tnt', height: 200 })).toMatchObject({ ticks: 80, ticksToFall: null, ticksToTerminal: null });
    expect(fall({ preset: 'tnt', height: 200, lifetime: 999 }).ticksToFall).toBeGreaterThan(80);
    const rising = fall({ velocity: [0, 2, 0], lifetime: 3 });
    expect(rising.apex).toEqual({ tick: 3, y: rising.position[1] });
    expect(fall({ velocity: [0, -2, 0], acceleration: [0, 0.1, 0], lifetime: 3 }).apex).toEqual({ tick: 0, y: 0 });
  });
});
