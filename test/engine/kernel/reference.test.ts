import fc from 'fast-check';
import { describe, test } from 'vitest';
import { agree } from '../../support/agree.ts';
import { between, CUBES, entityOf, fillOf, listOf, ROOM, SHAPES, vectorOf } from '../../support/scenes.ts';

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

const SLIGHT_DRAG = fc.oneof(fc.constantFrom(0, 0.001, 0.02, 0.5), between(0, 0.01));

test.each(
  ['scoreboard', 'swept'].flatMap((contact) => [
    [contact, 'without'],
    [contact, 'with'],
  ]),
)('the kernel equals the reference for long, lively %s flights %s drag', (contact, drag) => {
  const share = drag === 'with' ? SLIGHT_DRAG : fc.constant(0);
  const lively = fc.record({
    drag: fc.record({ horizontal: share, vertical: share }),
    restitution: between(0.8, 1),
    bounceFriction: between(0, 0.1),
    velocity: vectorOf(between(-0.4, 0.4)),
    ...(contact === 'swept' && { size: fc.tuple(between(0.01, 0.6, 2), between(0.01, 0.6)) }),
  });
  return agree(
    8,
    {
      options: fc.constant({ blocks: CUBES }),
      fills: roomWith(CUBES),
      entities: listOf(
        fc.tuple(entityOf(contact, 1), lively).map((parts) => Object.assign({}, ...parts)),
        10,
        21,
      ),
      steps: stepsWith(noEdits, 200),
    },
    ['impact'],
  );
});
