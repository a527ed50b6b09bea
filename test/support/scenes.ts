// Seeded random scenes. Values crowd onto coarse grids and the ends of their ranges, where ties and edges are.
import fc from 'fast-check';
import { ORDERS } from '../../src/analytic/flight.ts';

/** `SEED=7 RUNS=20 npm test` tries other scenes, and twenty times as many. */
export function runs(count) {
  return { seed: Number(process.env.SEED ?? 1), numRuns: count * Number(process.env.RUNS ?? 1), endOnFailure: true };
}

/** Blocks, as whole units. */
export const between = (least, greatest, stepUnits = 1) =>
  fc
    .integer({ min: Math.ceil((least * 1e5) / stepUnits), max: Math.floor((greatest * 1e5) / stepUnits) })
    .map((steps) => (steps * stepUnits) / 1e5);

export const vectorOf = (component) => fc.tuple(component, component, component);
const often = (arbitrary, weight) => ({ arbitrary, weight });
const some = (...values) => fc.constantFrom(...values);

/** The room's air reaches this far from 0, across section borders on every axis. */
export const REACH = 5;

/** The BigInt reference knows no fluids, so its scenes are built of these and of `SHAPES`, which have none. */
export const CUBES = {
  stone: {},
  'test:rubber': { restitution: 0.8, slipperiness: 0.8 },
  slime_block: { slipperiness: 0.8 },
  'test:sand': { restitution: 0.1 },
  'test:glaze': { slipperiness: 0.989 },
};

export const SHAPES = {
  ...CUBES,
  'test:half': { shape: [[0, 0, 0, 1, 0.5, 1]], restitution: 0.528 },
  'test:step': {
    shape: [
      [0, 0, 0, 1, 0.5, 1],
      [0.5, 0.5, 0, 1, 1, 1],
    ],
  },
  'test:pane': { shape: [[0.4375, 0, 0, 0.5625, 1, 1]] },
  'test:post': { shape: [[0.375, 0, 0.375, 0.625, 1.5, 0.625]] },
  'test:arm': { shape: [[-0.25, 0.375, 0.375, 1, 0.625, 1.25]] },
  'test:mist': { shape: [] },
  torch: {},
};

export const MEDIA = {
  water: {},
  'water[level=3]': {},
  lava: {},
  cobweb: {},
  'bubble_column[drag=false]': {},
  'oak_slab[waterlogged=true]': {},
  honey_block: {},
  ladder: {},
};

export function fillOf(blocks, reach = REACH) {
  const corner = vectorOf(fc.integer({ min: -reach, max: reach - 1 }));
  return fc
    .tuple(corner, vectorOf(some(0, 0, 1, 3)), some('air', ...Object.keys(blocks)))
    .map(([from, extra, block]) => ({
      from,
      to: from.map((coordinate, axis) => Math.min(coordinate + extra[axis], reach - 1)),
      block,
    }));
}

export const merged = (...parts) => fc.tuple(...parts).map((each) => Object.assign({}, ...each));

export const roomOf = (reach) => [
  { from: [-reach - 1, -reach - 1, -reach - 1], to: [reach, reach, reach], block: 'stone' },
  { from: [-reach, -reach, -reach], to: [reach - 1, reach - 1, reach - 1], block: 'air' },
];

export const ROOM = roomOf(REACH);

export const colliding = fc.record({
  collideEntities: some(true, true, true, true, false),
  mass: fc.oneof(some(1, 1, 10, 0.001, 1000), between(0.001, 1000)),
  collisionLayers: some(1, 1, 1, 1, 2, 3, 16, -(2 ** 31)),
  collisionMask: some(-1, -1, -1, -1, 1, ~2, 0),
});

const share = fc.oneof(some(0, 1), some(0.05, 0.5, 0.95, 0.99999), between(0, 1));
const drag = fc.oneof(some(0, 0.01, 0.02, 0.09, 0.5, 1, 0.00001), between(0, 1));
const side = fc.oneof(often(some(0.25, 0.25, 1, 0.01), 3), between(0.01, 3, 2));

/** The same for the scoreboard rule, which has no mass. */
export const collidingPoint = fc
  .tuple(colliding, side)
  .map(([{ mass: _, ...fields }, width]) => ({ ...fields, size: [width, width] }));

export function entityOf(contact, topSpeed, reach = REACH) {
  const speed = fc.oneof(some(0), between(-1, 1, 12500), between(-0.0002, 0.0002), often(between(-0.6, 0.6), 3));
  const sideways = fc.oneof(often(some(0), 5), between(-0.05, 0.05));
  const downward = fc.oneof(often(some(-0.04, -0.08, -0.002), 4), some(0, -0.00001, 0.04, -1.5), between(-0.3, 0.01));
  return fc.record({
    contact: some(contact),
    order: some(...ORDERS),
    position: fc.oneof(vectorOf(between(-reach, reach - 1)), vectorOf(between(-reach, reach - 1, 12500))),
    velocity: fc.oneof(
      often(vectorOf(speed), 4),
      vectorOf(between(-topSpeed, topSpeed)),
      vectorOf(between(-2, 2, 50000)),
    ),
    acceleration: fc.oneof(often(fc.tuple(sideways, downward, sideways), 4), some([0, 0, 0])),
    drag: fc.oneof(some({ horizontal: 0, vertical: 0 }), fc.record({ horizontal: drag, vertical: drag })),
    restitution: share,
    bounceFriction: share,
    groundDrag: share,
    lifetime: fc.oneof(often(some(1e6), 6), fc.integer({ min: 1, max: 150 })),
    ...(contact === 'swept'
      ? { size: fc.tuple(side, side), onImpact: fc.oneof(often(some('bounce'), 6), some('stick', 'remove')) }
      : { restSpeed: some(0.00999, 0, 0.1), division: some('floor', 'truncate') }),
  });
}

export const listOf = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength, size: 'max' });
