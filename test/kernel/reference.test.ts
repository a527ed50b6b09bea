import fc from 'fast-check';
import { createWorld } from 'tickfall';
import { describe, expect, test } from 'vitest';
import { ReferenceWorld, units } from '../reference/world.ts';
import { between, CUBES, entityOf, fillOf, listOf, ROOM, runs, SHAPES, vectorOf } from '../support/scenes.ts';

/** Plays the same script to both worlds, compares all after each step, and returns what kinds of thing happened. */
async function compare({ options, fills, entities, steps }, seen) {
  const [world, reference] = [await createWorld(options), new ReferenceWorld(options)];
  const edit = ({ from, to, block }) => [world, reference].map((each) => each.fill(from, to, block));
  fills.forEach(edit);
  for (const fields of entities) expect(world.spawn(fields)).toBe(reference.spawn(fields));
  for (const { ticks, edits = [] } of steps) {
    edits.forEach(edit);
    const alive = reference.entities.filter(({ state }) => state !== 'lost' && state !== 'removed');
    world.step(ticks);
    reference.step(ticks);
    for (const { id, p, v, state, bounces } of alive) {
      const { position, velocity, tag: _, ...rest } = world.get(id);
      expect({ id, p: position.map(units), v: velocity.map(units), ...rest }).toEqual({ id, p, v, state, bounces });
      seen.add(state);
    }
    const events = world.events.map(({ position, velocity, speed: _speed, tag: _tag, ...rest }) => ({
      ...rest,
      p: position.map(units),
      v: velocity.map(units),
    }));
    expect(events).toEqual(reference.events);
    for (const { type } of events) seen.add(type);
  }
}

async function agree(count, scene, mustSee) {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(fc.record(scene), (drawn) => compare(drawn, seen)),
    runs(count),
  );
  expect([...seen]).toEqual(expect.arrayContaining(mustSee));
}

const stepsWith = (edits, most = 40) => listOf(fc.record({ ticks: fc.integer({ min: 1, max: most }), edits }), 3, 8);
const noEdits = fc.constant([]);
const roomWith = (blocks) => listOf(fillOf(blocks), 0, 25).map((fills) => [...ROOM, ...fills]);

describe.each(['scoreboard', 'swept'])('the kernel equals the reference under the %s rule', (contact) => {
  test.each([
    ['cubes', CUBES],
    ['partial shapes', SHAPES],
  ])('in a room of %s that is being edited', (_, blocks) =>
    agree(
      25,
      {
        options: fc.constant({ blocks }),
        fills: roomWith(blocks),
        entities: listOf(entityOf(contact, 4), 1, 23),
        steps: stepsWith(listOf(fillOf(blocks), 0, 3)),
      },
      ['moving', 'resting', 'removed', 'impact', 'rest', ...(contact === 'swept' ? ['buried'] : [])],
    ),
  );

  test('at every legal speed', () =>
    agree(
      15,
      {
        options: fc.constant({ blocks: CUBES }),
        fills: roomWith(CUBES),
        entities: listOf(entityOf(contact, 200), 1, 11),
        steps: stepsWith(noEdits, 5),
      },
      ['impact'],
    ));

  test('over open ground, with builds far apart', () =>
    agree(
      12,
      {
        options: fc.record({ ground: fc.integer({ min: -37, max: -15 }), blocks: fc.constant(CUBES) }),
        fills: listOf(fillOf(CUBES, 30), 0, 150),
        entities: listOf(
          entityOf(contact, 2, 20).map((fields) => ({ ...fields, acceleration: fields.acceleration.with(1, -0.04) })),
          1,
          15,
        ),
        steps: stepsWith(listOf(fillOf(CUBES, 30), 0, 20), 25),
      },
      ['impact', 'resting'],
    ));

  test('in free flight up to the edges of the range', () =>
    agree(
      25,
      {
        options: fc.constant({}),
        fills: fc.constant([]),
        entities: listOf(
          fc
            .tuple(
              entityOf(contact, 200),
              vectorOf(fc.oneof(between(-20000, 20000), fc.constantFrom(0, -20000, 19990))),
            )
            .map(([fields, position]) => ({ ...fields, position })),
          1,
          40,
        ),
        steps: stepsWith(noEdits, 150),
      },
      ['lost', 'resting', 'moving'],
    ));
});

test('the kernel equals the reference with more than a tile of both rules mixed', () =>
  agree(
    2,
    {
      options: fc.constant({ blocks: CUBES }),
      fills: roomWith(CUBES),
      entities: listOf(fc.oneof(entityOf('swept', 2), entityOf('scoreboard', 2)), 1300, 1400),
      steps: stepsWith(noEdits, 12),
    },
    ['impact', 'rest', 'removed'],
  ));
