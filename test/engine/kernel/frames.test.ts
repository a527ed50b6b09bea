// A path must not depend on where it is flown. One busy scene is played at the origin, on the seams of frames and far away.
import fc from 'fast-check';
import { createWorld } from 'tickfall';
import { expect, test } from 'vitest';
import { between, listOf, merged, runs, vectorOf } from '../../support/scenes.ts';
import { createDebugWorld, units } from '../../support/worlds.ts';

/** These are whole sections, so that the same parts of the scene are loaded everywhere. */
const OFFSETS = [
  [20_000, 0, 0],
  [-20_000, 0, 0],
  [0, 0, 60_000],
  [-60_000, 0, 20_000],
  [29_980_000, 0, -29_980_000],
  [29_999_008, 0, -29_999_008],
  [-29_999_008, 0, 29_999_008],
];
const ROUNDS = 16;
const ROUND_TICKS = 7;
const BLOCKS = [
  ...['stone', 'air', 'air', 'oak_slab', 'oak_stairs', 'oak_fence', 'slime_block', 'ice', 'cobweb'],
  ...['water', 'water', 'water[level=3]', 'bubble_column[drag=false]'],
];
const SENSOR_NAMES = ['gate', 'zone', 'net', 'drain', 'player'];

const some = (...values) => fc.constantFrom(...values);
// Many things lie exactly on a seam, or a unit beside it.
const sideways = fc.oneof(between(-9, 9), between(-2, 2), between(-1, 1, 25_000), some(0, 0.00001, -0.00001));
const point = fc.tuple(sideways, between(0, 5), sideways);
const cell = fc.tuple(
  fc.integer({ min: -7, max: 5 }),
  fc.integer({ min: -1, max: 2 }),
  fc.integer({ min: -7, max: 5 }),
);
const velocity = fc.oneof(vectorOf(between(-0.5, 0.5)), vectorOf(between(-3, 3)), vectorOf(some(0, 0.25, -0.25)));
const box = fc.tuple(point, vectorOf(between(0.1, 3)));
const fill = fc.tuple(cell, vectorOf(some(0, 0, 1, 3)), some(...BLOCKS));
const entity = merged(
  fc.record({ position: point, velocity }),
  some(
    ...['ball', 'ball', 'item', 'item', 'arrow', 'snowball', 'ender_pearl', 'player', 'falling_block'].map(
      (preset) => ({
        preset,
      }),
    ),
    { preset: 'ball', gravity: 0, restitution: 1 },
    { preset: 'ball', buoyancy: 2, delay: 5 },
    { preset: 'tnt', lifetime: 25, power: 2 },
    { preset: 'item', collisionLayers: 2 },
    { preset: 'arrow', ignore: 'player', ignoreTicks: 4 },
  ),
);
const round = fc.record({
  fills: listOf(fill, 0, 3),
  entities: listOf(entity, 10, 20),
  player: box,
  sweep: fc.boolean(),
  teleport: fc.tuple(fc.nat(), point),
  blast: point,
  section: fc.tuple(some(-1, 0), some(-1, 0), some(-1, 0)),
  unloads: some(false, false, true),
  rays: listOf(fc.tuple(point, point), 6, 6),
});
const scene = fc.noBias(
  fc.record({
    game: some('1.8.9', '26.2'),
    unloaded: some('wait', 'wait', 'air', 'solid'),
    fills: listOf(fill, 40, 40),
    boxes: listOf(box, 5, 5),
    rounds: listOf(round, ROUNDS, ROUNDS),
  }),
);

const sum = (a, b) => a.map((blocks, axis) => (units(blocks) + units(b[axis])) / 1e5);
const living = (world) => [...world.entities].filter((each) => !['removed', 'lost'].includes(world.get(each).state));

/** A world whose calls take places from `offset`, and whose answers count from there. */
class Stage {
  constructor(world, offset) {
    Object.assign(this, { world, offset });
  }

  at = (place) => sum(place, this.offset);
  cornersOf = ([min, size]) => [this.at(min), this.at(sum(min, size))];
  sectionAt = (section) => section.map((index, axis) => index + this.offset[axis] / 16);

  /** The places of an event, an entity or a hit become units from the offset. */
  local = (thing) => {
    const copy = { ...thing };
    for (const key of ['position', 'point', 'blockPosition', 'arrival'])
      if (copy[key]) copy[key] = copy[key].map((blocks, axis) => units(blocks) - units(this.offset[axis]) + 0);
    return copy;
  };

  fill([from, extra, block]) {
    this.world.fill(this.at(from), this.at(sum(from, extra)), block);
  }

  load(section) {
    this.world.loadSection(section, { palette: [section[1] < 0 ? 'stone' : 'air'] });
  }

  build({ fills, boxes }) {
    for (let index = 0; index < 8; index++) this.load(this.sectionAt([1, 2, 4].map((bit) => (index & bit ? -1 : 0))));
    this.fill([[-3, -2, -3], [5, 1, 4], 'water']);
    for (const each of fills) this.fill(each);
    const kinds = [
      {},
      { mask: 2 },
      { onEnter: 'stick' },
      { onEnter: 'remove', mask: 2 },
      { onEnter: 'stick', mask: 1 },
    ];
    for (const [index, name] of SENSOR_NAMES.entries()) {
      const [min, max] = this.cornersOf(boxes[index]);
      this.world.addSensor({ name, min, max, ...kinds[index] });
    }
  }

  act({ fills, entities, player, sweep, teleport: [pick, place], blast, section, unloads }) {
    const { world, at } = this;
    for (const awaited of world.awaitedSections().slice(0, 2)) this.load(awaited);
    if (unloads) world.unloadSection(this.sectionAt(section));
    for (const each of fills) this.fill(each);
    for (const fields of entities) world.spawn({ ...fields, position: at(fields.position) });
    world.moveSensor('player', ...this.cornersOf(player), { sweep });
    world.setPosition(living(world)[pick % living(world).length], at(place));
    return world.applyRadialImpulse({ position: at(blast), radius: 2, strength: 0.3 });
  }

  look({ rays }) {
    const { world, at, local } = this;
    return {
      entities: living(world).map((each) => local({ entity: each, ...world.get(each) })),
      awaited: world
        .awaitedSections()
        .map((section) => section.map((index, axis) => index - this.offset[axis] / 16 + 0)),
      hits: rays.map(([from, to]) => local(world.raycast(at(from), at(sum(to, [0, -3, 0]))))),
      boxes: rays.map(([from, to]) => world.queryBox(at(from), at(to))),
      spheres: rays.map(([centre]) => world.queryRadius(at(centre), 2)),
      preview: world
        .preview({ preset: 'ball', position: at(rays[0][0]), velocity: [0.4, 0, -0.3] }, 20)
        .events.map(local),
    };
  }
}

/** Each gives a function that takes the world back to how it is now. */
const SAVERS = {
  snapshot(world) {
    const bytes = world.snapshot();
    return () => world.restore(bytes);
  },
  checkpoint(world) {
    const checkpoint = world.checkpoint();
    return () => world.rollback(checkpoint);
  },
};

/** All that the world shows after each round. With `save`, each round first takes a wrong turn and comes back. */
async function play(
  { game, unloaded, rounds, ...scenery },
  offset,
  { create = createWorld, stepTicks = ROUND_TICKS, save } = {},
) {
  const world = await create({ game, unloaded, ground: -8 });
  const stage = new Stage(world, offset);
  stage.build(scenery);
  return rounds.map((each, index) => {
    const pushed = stage.act(each);
    if (save) {
      const goBack = save(world);
      stage.act(rounds.at(index - 1));
      world.step(3);
      goBack();
    }
    const events = [];
    for (let tick = 0; tick < ROUND_TICKS; tick += stepTicks) {
      world.step(stepTicks);
      events.push(...world.events.map(stage.local));
    }
    return { pushed, events, ...stage.look(each) };
  });
}

const { seed, numRuns } = runs(3);
const scenes = fc.sample(scene, { seed, numRuns });
const atOrigin = [];
for (const each of scenes) atOrigin.push(await play(each, [0, 0, 0]));

test('the scenes have every kind of event, state and hit that single entities can', () => {
  const kindsIn = (list, key) => new Set(atOrigin.flat().flatMap((each) => each[list].map((thing) => thing[key])));
  const events = ['impact', 'enter', 'leave', 'rest', 'splash', 'buried', 'explode', 'pushed', 'removed'];
  expect(kindsIn('events', 'type')).toEqual(new Set(events));
  expect(kindsIn('entities', 'state')).toEqual(new Set(['moving', 'resting', 'buried', 'waiting']));
  expect(kindsIn('hits', 'type')).toEqual(new Set(['block', 'sensor', 'entity', undefined]));
});

test.for([
  ['in steps of several ticks', {}],
  ['in single ticks', { stepTicks: 1 }],
  ['on the debug kernel', { create: createDebugWorld }],
  ['after each restore of a snapshot', { save: SAVERS.snapshot }],
  ['after each rollback', { save: SAVERS.checkpoint }],
])('a scene is the same everywhere, %s', async ([, manner]) => {
  for (const [number, each] of scenes.entries()) {
    for (const offset of OFFSETS) {
      const rounds = await play(each, offset, manner);
      for (const [index, expected] of atOrigin[number].entries())
        expect(rounds[index], `scene ${number} at ${offset}, round ${index}`).toEqual(expected);
    }
  }
});

test.each([1, -1])('an item that floats over the seam at %i times 20,000 changes its frame', async (sign) => {
  const world = await createWorld({ ground: 0 });
  world.fill([20_003 * sign, 0, -3], [19_997 * sign, 1, 3], 'water');
  world.spawn({ preset: 'item', position: [19_999.95 * sign, 1.5, 0.5], velocity: [0.01 * sign, 0, 0] });
  world.step(12);
  world.restore(world.snapshot());
  expect(world.get(0).position[0] * sign).toBeGreaterThan(20_000);
});
