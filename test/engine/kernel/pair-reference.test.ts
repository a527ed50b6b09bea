import fc from 'fast-check';
import { describe, test } from 'vitest';
import { ORDERS } from '../../../src/analytic/flight.ts';
import { pushesIn, sensorActsIn, sensorsIn } from '../../support/acts.ts';
import { agree } from '../../support/agree.ts';
import {
  between,
  CUBES,
  colliding,
  entityOf,
  fillOf,
  listOf,
  merged,
  roomOf,
  SHAPES,
  vectorOf,
} from '../../support/scenes.ts';

const some = (...values) => fc.constantFrom(...values);
/** Much like the default ball, so that piles form. */
const ballIn = (position, size = some(0.5, 0.5, 0.5, 0.3, 0.7)) =>
  fc.record({
    contact: some('swept'),
    collideEntities: some(true),
    order: some(...ORDERS),
    position,
    velocity: fc.oneof(some([0, 0, 0]), vectorOf(between(-0.2, 0.2))),
    acceleration: some([0, -0.04, 0], [0, -0.04, 0], [0, -0.04, 0], [0, -0.08, 0], [0, -0.01, 0], [0.01, -0.04, 0]),
    drag: some({ horizontal: 0, vertical: 0 }, { horizontal: 0.02, vertical: 0.02 }),
    restitution: some(0, 0.3, 0.8),
    mass: some(1, 1, 1, 0.1, 10),
    bounceFriction: some(0.05),
    groundDrag: some(0.4),
    size: fc.tuple(size, some(1, 1, 1, 2)).map(([width, tallness]) => [width, width * tallness]),
    onImpact: some(...Array(9).fill('bounce'), 'stick'),
    lifetime: fc.oneof(some(1e6), some(1e6), fc.integer({ min: 30, max: 120 })),
  });

const stepsOf = (most, changes = {}) =>
  listOf(fc.record({ ticks: fc.integer({ min: 1, max: most }), ...changes }), 3, 8);

describe('the kernel equals the reference for entities that collide', () => {
  test('of every sort, in a room that is being edited', () =>
    agree(
      25,
      {
        options: fc.constant({ blocks: SHAPES }),
        fills: listOf(fillOf(SHAPES, 3), 0, 5).map((fills) => [...roomOf(3), ...fills]),
        entities: listOf(merged(entityOf('swept', 4, 3), colliding), 8, 18),
        steps: stepsOf(12, { edits: listOf(fillOf(SHAPES, 3), 0, 1) }),
      },
      ['pair', 'impact', 'rest', 'removed', 'buried'],
    ));

  test('at every legal speed and size', () => {
    const extreme = fc.record({
      velocity: vectorOf(between(-200, 200)),
      size: fc.tuple(some(0.01, 1, 4, 16), some(0.01, 2)),
    });
    return agree(
      15,
      {
        options: fc.constant({ blocks: CUBES }),
        fills: some(roomOf(11), []),
        entities: listOf(merged(entityOf('swept', 200), colliding, fc.oneof(extreme, some({}))), 4, 9),
        steps: stepsOf(2),
      },
      ['pair', 'lost'],
    );
  });

  test('in piles that lose and gain balls and ground', () => {
    const ball = ballIn(fc.tuple(between(-0.65, 0.65), between(-1, 2), between(-0.65, 0.65)));
    const floor = fc
      .record({ x: some(-1, 0), z: some(-1, 0) })
      .map(({ x, z }) => ({ from: [x, -2, z], to: [x, -2, z], block: 'air' }));
    const well = [
      { from: [-2, -3, -2], to: [1, 5, 1], block: 'stone' },
      { from: [-1, -1, -1], to: [0, 4, 0], block: 'air' },
    ];
    return agree(
      8,
      {
        options: fc.constant({ blocks: CUBES }),
        fills: fc.constant(well),
        entities: listOf(ball, 15, 26),
        steps: stepsOf(35, {
          edits: listOf(floor, 0, 1),
          removals: listOf(fc.nat(), 0, 2),
          arrivals: listOf(ball, 0, 2),
        }),
      },
      ['pair', 'resting', 'removed'],
    );
  });

  test('in a shaft, where they sleep on each other until the host disturbs them', () => {
    const tame = fc.record({ restitution: some(0, 0.3), lifetime: some(1e6), acceleration: some([0, -0.04, 0]) });
    const ball = merged(
      ballIn(fc.tuple(between(0.3, 0.7), between(-1, 2), between(0.3, 0.7)), some(0.5, 0.4, 0.6)),
      tame,
    );
    const acts = listOf(fc.oneof(...pushesIn(1), ...sensorActsIn(1)), 0, 1);
    const steps = fc.record({ ticks: some(1, 3, 50), removals: listOf(fc.nat(), 0, 1), acts });
    return agree(
      4,
      {
        options: fc.constant({ blocks: CUBES }),
        fills: fc.constant([...roomOf(3).with(1, { from: [0, -1, 0], to: [0, 2, 0], block: 'air' })]),
        sensors: fc.oneof(fc.constant([]), sensorsIn(1)),
        entities: listOf(ball, 12, 16),
        steps: listOf(steps, 4, 6).map((later) => [{ ticks: 80 }, ...later]),
      },
      ['rest', 'resting', 'moving'],
    );
  });

  test.each([
    ['on open ground', [], 6],
    ['in a box that is too small', roomOf(1).with(1, { from: [0, 0, 0], to: [0, 0, 0], block: 'air' }), 8],
  ])('in a crowd on one point, %s', (_, fills, ticks) =>
    agree(
      2,
      {
        options: fc.constant({ blocks: CUBES, ground: 0 }),
        fills: fc.constant(fills),
        entities: listOf(ballIn(some([0.5, 0, 0.5], [0.5, 0, 0.5], [0.7, 0, 0.5]), some(0.5)), 32, 36),
        steps: fc.constant(Array(3).fill({ ticks })),
      },
      ['moving'],
    ),
  );

  // Frames meet at 20,000 and at 60,000, and 32 bits of units wrap around at 21,474.8.
  test.each([
    ['the top of the range', [0, 19998, 0], ['pair', 'lost']],
    ['the end of the reach', [30_019_998, 0, -30_020_000], ['pair', 'lost']],
    ['a corner of four frames', [19999, 0, -60001], ['pair']],
    ['the place where 32 bits wrap around', [21474, 0, -21476], ['pair']],
  ])('at %s', (_, corner, mustSee) =>
    agree(
      10,
      {
        options: fc.constant({}),
        fills: fc.constant([]),
        entities: listOf(
          merged(
            entityOf('swept', 1),
            fc.record({ position: fc.tuple(...corner.map((low) => between(low, low + 2))) }),
            colliding,
          ),
          8,
          14,
        ),
        steps: stepsOf(4),
      },
      mustSee,
    ),
  );
});
