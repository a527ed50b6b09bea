import fc from 'fast-check';
import { describe, test } from 'vitest';
import { pushesIn, sectionActs, sensorActsIn, sensorsIn, spawnAct } from '../../support/acts.ts';
import { agree } from '../../support/agree.ts';
import {
  between,
  colliding,
  collidingPoint,
  entityOf,
  fillOf,
  listOf,
  merged,
  ROOM,
  roomOf,
  SHAPES,
} from '../../support/scenes.ts';

const KINDS = {
  scoreboard: { entity: entityOf('scoreboard', 3), reach: 5, most: 20, runs: 25 },
  'colliding scoreboard': {
    entity: merged(entityOf('scoreboard', 2, 2), collidingPoint),
    reach: 2,
    most: 14,
    runs: 15,
  },
  swept: { entity: entityOf('swept', 3), reach: 5, most: 20, runs: 25 },
  colliding: { entity: merged(entityOf('swept', 2, 2), colliding), reach: 2, most: 12, runs: 15 },
};

const stepsOf = (acts, edits) =>
  listOf(
    fc.record({
      ticks: fc.constantFrom(1, 1, 1, 2, 5, 20),
      edits: listOf(edits, 0, 1),
      acts: listOf(fc.oneof(...acts), 0, 5),
    }),
    6,
    14,
  );

describe.each(Object.entries(KINDS))(
  'the kernel equals the reference for %s entities',
  (_, { entity, reach, most, runs }) => {
    test('among sensors that move, as the host pushes them about', () =>
      agree(
        runs,
        {
          options: fc.constant({ blocks: SHAPES }),
          fills: listOf(fillOf(SHAPES), 0, 8).map((fills) => [...(reach < 5 ? roomOf(3) : ROOM), ...fills]),
          sensors: sensorsIn(reach),
          entities: listOf(entity, 5, most),
          steps: stepsOf([...pushesIn(reach), ...sensorActsIn(reach), spawnAct(entity)], fillOf(SHAPES)),
        },
        ['enter', 'leave', 'removed', 'rest', 'impact'],
      ));

    test.each(['wait', 'solid'])('as sections come and go, with unloaded: %s', (unloaded) =>
      agree(
        Math.ceil(runs / 2),
        {
          options: fc.record({
            blocks: fc.constant(SHAPES),
            unloaded: fc.constant(unloaded),
            ground: fc.constantFrom(undefined, -4),
          }),
          fills: fc.constant([{ from: [-4, -4, -4], to: [3, 3, 3], block: 'air' }]),
          sensors: fc.oneof(fc.constant([]), sensorsIn(reach)),
          entities: listOf(entity, 5, most),
          steps: stepsOf([...sectionActs(SHAPES), ...pushesIn(reach), ...sensorActsIn(reach)], fillOf(SHAPES)),
        },
        [unloaded === 'wait' ? 'waiting' : 'resting', 'impact'],
      ),
    );
  },
);

test('the kernel equals the reference for long slides over floors of every kind', () => {
  const tile = fc
    .tuple(
      fc.integer({ min: -5, max: 4 }),
      fc.constantFrom(-5, -5, -5, -4),
      fc.integer({ min: -5, max: 4 }),
      fc.constantFrom('air', ...Object.keys(SHAPES)),
    )
    .map(([x, y, z, block]) => ({ from: [x, y, z], to: [x, y, z], block }));
  const sliding = fc.record({
    position: fc.tuple(between(-4, 4, 12500), fc.constantFrom(-4, -3.9), between(-4, 4)),
    velocity: fc.tuple(between(-0.3, 0.3), fc.constant(0), fc.oneof(between(-0.3, 0.3), between(-0.25, 0.25, 12500))),
    acceleration: fc.constantFrom([0, -0.04, 0], [0, -0.00001, 0], [0, -1.5, 0]),
    drag: fc.constantFrom(
      { horizontal: 0, vertical: 0 },
      { horizontal: 0.02, vertical: 0.5 },
      { horizontal: 0, vertical: 0.01 },
    ),
    groundDrag: fc.constantFrom(0, 0.01, 0.05, 0.4),
    onImpact: fc.constant('bounce'),
  });
  return agree(
    15,
    {
      options: fc.constant({ blocks: SHAPES }),
      fills: listOf(tile, 0, 25).map((tiles) => [
        ...ROOM,
        { from: [-5, -5, -5], to: [4, -5, 4], block: 'stone' },
        ...tiles,
      ]),
      sensors: fc.oneof(fc.constant([]), sensorsIn(5)),
      entities: listOf(merged(entityOf('swept', 1), sliding), 4, 9),
      steps: listOf(fc.record({ ticks: fc.integer({ min: 1, max: 90 }) }), 2, 3),
    },
    ['rest', 'impact', 'enter'],
  );
});
