// The host's short paths for many entities, each against the plain way to the same answer.

import { createWorld, STATE_CODES } from 'tickfall';
import { expect, test } from 'vitest';
import { randomInteger } from '../../../dist/src/core/random.js';
import { toFixedPoint, toUnits } from '../../../dist/src/core/units.js';
import { COLUMN_INDEX } from '../../../dist/src/engine/entities/columns.js';
import { WorldState } from '../../../dist/src/engine/world/state.js';

const repeated = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Some fly, some rest and some expire, and later spawns fill the gaps, so slots are out of order. */
async function mixedWorld() {
  const world = await createWorld({ ground: 0 });
  for (let round = 0; round < 12; round++) {
    for (let index = 0; index < 90; index++) {
      const height = index % 30 < 20 ? 50 + index : 0;
      world.spawn({ position: [index, height, round], ...(index % 13 === 0 && { lifetime: 2 + round }) });
    }
    world.step();
  }
  return world;
}

test("the kernel draws the host's random numbers, also where a double rounds the product up", async () => {
  const { simulation } = await WorldState.create({});
  const count = 1_000_001;
  simulation.store.reserve(count + 8);
  const { x } = simulation.store.columns;
  // Over a vast range, about one product in ten million is rounded up to the next number. This stream has such a one.
  for (const [stream, least, greatest] of [
    [5, -2_000_000_000, 2_000_000_000],
    [-5, -50_000, 50_000],
    [9, 7, 7],
  ]) {
    simulation.kernel.exports.drawColumn(COLUMN_INDEX.x, 3, 3 + count, 11, stream, least, greatest);
    const drawn = x.subarray(3, 3 + count);
    expect(drawn.findIndex((value, index) => value !== randomInteger(stream, 11 + index, least, greatest))).toBe(-1);
    expect([x[2], x[3 + count]]).toEqual([0, 0]);
  }
});

test('a number is rounded to units as it is to any other scale', () => {
  const values = [0, 1e-7, 0.000005, 0.0000149, 1.000015, 29_999_999.999995, 1e12, ...repeated(5000, (at) => at / 7e5)];
  for (const value of [...values, ...values.map((each) => -each)])
    expect(toUnits(value)).toBe(toFixedPoint(value, 1e5));
});

test("a world's hash is the sum of the hashes of its entities", async () => {
  const world = await mixedWorld();
  const sum = Array.from(world.entities).reduce((total, entity) => total + BigInt(`0x${world.hash([entity])}`), 0n);
  expect(BigInt(`0x${world.hash(world.entities)}`)).toBe(BigInt.asUintN(64, sum));
});

test('changed lists those that a step changed, and a list is read rightly whatever was read before it', async () => {
  const world = await mixedWorld();
  const motionOf = (entity) => JSON.stringify({ ...world.get(entity), age: 0 });
  const before = new Map(Array.from(world.entities, (entity) => [entity, motionOf(entity)]));
  world.step();
  const { changed } = world;
  expect(changed).toEqual(world.entities.filter((entity) => motionOf(entity) !== before.get(entity)));
  expect(changed.length).toBeLessThan(world.entities.length - 100);

  const expectRead = (entities) => {
    const [positions, states] = [new Float64Array(3 * entities.length), new Uint8Array(entities.length)];
    world.readPositions(entities, positions);
    world.readStates(entities, states);
    const views = Array.from(entities, (entity) => world.get(entity));
    expect([...positions]).toEqual(views.flatMap(({ position }) => position));
    expect([...states]).toEqual(views.map(({ state }) => STATE_CODES[state]));
  };
  expectRead(changed);
  for (const at of [0, 1, 2, 3, changed.length - 1]) expectRead(changed.fill(changed[100], at, at + 1));
  expectRead(changed.reverse());
  expectRead(world.entities);

  const all = world.entities;
  world.remove(all[5]);
  expect(() => world.readStates(all, new Uint8Array(all.length))).toThrow(/entities\[5\].*is not in this world/);
  world.spawn({ position: [0, 9, 0] });
  expect(() => world.readStates(all, new Uint8Array(all.length))).toThrow(/entities\[5\].*is not in this world/);
});

test('a spawn is checked in full even if it looks like the last one', async () => {
  const world = await createWorld();
  const fields = { preset: 'snowball', gravity: 0.01, position: [0, 9, 0], yaw: 10 };
  for (const [change, field] of [
    [{ yaw: Number.NaN }, 'yaw'],
    [{ position: [0, 9] }, 'position'],
    [{ position: undefined }, 'position'],
    [{ gravity: 'much' }, 'gravity'],
    [{ colour: undefined }, 'colour'],
  ]) {
    for (let round = 0; round < 3; round++) world.spawn(fields);
    expect(() => world.spawn({ ...fields, ...change })).toThrow(field);
  }
  const [alike, usual] = [world.spawn(fields), world.spawn({ ...fields, gravity: undefined })];
  world.step();
  expect(world.get(usual).velocity[1]).toBeLessThan(world.get(alike).velocity[1]);
});
