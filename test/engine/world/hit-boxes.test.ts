// Sensors as players' hit boxes: those that sweep, have masks, or are ignored for a time.
import { createWorld } from 'tickfall';
import { describe, expect, test } from 'vitest';
import { createDebugWorld } from '../../support/worlds.ts';

const SWEEP = { sweep: true };
const AXES = [0, 1, 2];
/** Nearer to a graze than this many blocks, rounding may decide either way. */
const GRAZE = 0.0002;

const plus = (a, b, share = 1) => AXES.map((axis) => a[axis] + share * b[axis]);
const rounded = (vector) => vector.map((value) => Math.round(value * 1e4) / 1e4);
const typesOf = (events) => events.map(({ type }) => type);

function randomNumbers(seed) {
  let state = seed;
  return (least, greatest) => {
    state = (state * 48271) % 2147483647;
    return least + ((greatest - least) * state) / 2147483647;
  };
}

/**
 * The first share of a tick at which two boxes touch, if their corners move evenly. The widest gap between them is a
 * convex function of time, so this searches for its least value, and then for where it first closes.
 */
function firstTouch([entityFrom, entityTo], [sensorFrom, sensorTo], margin) {
  const gapAt = (time) => {
    const at = (from, to, corner, axis) => from[corner][axis] + time * (to[corner][axis] - from[corner][axis]);
    const gapOn = (axis) =>
      Math.max(
        at(sensorFrom, sensorTo, 'min', axis) - at(entityFrom, entityTo, 'max', axis),
        at(entityFrom, entityTo, 'min', axis) - at(sensorFrom, sensorTo, 'max', axis),
      );
    return Math.max(gapOn(0), gapOn(1), gapOn(2)) - margin;
  };
  let [early, late] = [0, 1];
  while (late - early > 1e-7) {
    const third = (late - early) / 3;
    if (gapAt(early + third) < gapAt(late - third)) late -= third;
    else early += third;
  }
  if (gapAt(late) > 0) return undefined;
  for (early = 0; late - early > 1e-7; ) {
    const middle = (early + late) / 2;
    if (gapAt(middle) > 0) early = middle;
    else late = middle;
  }
  return late;
}

const FLIERS = {
  arrows: { preset: 'arrow' },
  snowballs: { preset: 'snowball' },
  items: { preset: 'item' },
  'swept balls': { size: 0.3 },
  'colliding balls': { size: 0.3, collideEntities: true },
  'scoreboard balls': { preset: 'classic' },
  'sleeping items': { preset: 'item', sleeps: true },
  'sleeping balls': { size: 0.3, sleeps: true },
  'sleeping colliders': { size: 0.3, collideEntities: true, sleeps: true },
};
const DUELS = 120;
const TICKS = 4;

/** Each duel is one entity and one player, who runs, changes size, and comes near it in the third tick. */
async function stageDuels({ sleeps, ...fields }, onEnter, centre) {
  const random = randomNumbers(7);
  const vector = (reach) => AXES.map(() => random(-reach, reach));
  const world = await createDebugWorld({ ground: 0 });
  const duels = Array.from({ length: DUELS }, (_, index) => {
    const position = rounded(plus(centre, [60 * (index % 11), sleeps ? 0 : 40, 60 * Math.floor(index / 11)]));
    return { name: `player${index}`, entity: world.spawn({ ...fields, position, velocity: vector(sleeps ? 0 : 3) }) };
  });
  if (sleeps) world.step(20);
  for (const duel of duels) {
    const [width, height] = world.fieldsOf(duel.entity).size ?? [0, 0];
    const { path } = world.preview(duel.entity, TICKS);
    duel.path = Array.from({ length: TICKS + 1 }, (_, tick) => path[tick] ?? path.at(-1));
    duel.bodies = duel.path.map((at) => ({
      min: plus(at, [-width / 2, 0, -width / 2]),
      max: plus(at, [width / 2, height, width / 2]),
    }));
    const [run, time] = [vector(2), random(0, 1)];
    const met = plus(plus(duel.path[2], plus(duel.path[3], duel.path[2], -1), time), vector(0.9));
    duel.boxes = duel.path.map((_, tick) => {
      const [middle, half] = [plus(met, run, tick - 2 - time), [random(0.2, 0.4), random(0.3, 0.9), random(0.2, 0.4)]];
      return { min: rounded(plus(middle, half, -1)), max: rounded(plus(middle, half)) };
    });
    world.addSensor({ name: duel.name, ...duel.boxes[0], onEnter });
  }
  return { world, duels };
}

/** In ticks from the start, or `undefined`. */
function timeOfHit({ bodies, boxes }, margin) {
  for (let tick = 0; tick < TICKS; tick++) {
    const share = firstTouch(bodies.slice(tick), boxes.slice(tick), margin);
    if (share !== undefined) return tick + share;
  }
}

describe.each([
  ['near the origin', [0, 0, 0]],
  ['across the edge of a frame, far away', [29_979_700, 0, -20_000]],
])('%s, a sensor that sweeps meets what it would in continuous time', (_, centre) => {
  const kinds = Object.keys(FLIERS).filter((kind) => centre[0] === 0 || kind !== 'scoreboard balls');
  test.each(kinds)('%s', async (kind) => {
    for (const onEnter of ['report', 'stick', 'remove']) {
      const { world, duels } = await stageDuels(FLIERS[kind], onEnter, centre);
      const [start, events] = [world.tick, []];
      for (let tick = 1; tick <= TICKS; tick++) {
        for (const { name, boxes } of duels) world.moveSensor(name, boxes[tick].min, boxes[tick].max, SWEEP);
        world.step();
        events.push(...world.events);
      }
      let hits = 0;
      for (const duel of duels) {
        const own = events.filter(({ entity }) => entity === duel.entity);
        const entry = own.find(({ type }) => type === 'enter');
        const [earliest, latest] = [timeOfHit(duel, GRAZE), timeOfHit(duel, -GRAZE)];
        if (earliest === undefined) expect(own, duel.name).toEqual([]);
        if (latest === undefined) continue;
        hits++;
        expect(entry, duel.name).toMatchObject({ sensor: duel.name, tick: start + Math.ceil(latest) });
        const tick = Math.floor(latest);
        const place = plus(duel.path[tick], plus(duel.path[tick + 1], duel.path[tick], -1), latest - tick);
        const slack = GRAZE + 3.5 * (latest - earliest);
        for (const axis of AXES) expect(Math.abs(entry.position[axis] - place[axis]), duel.name).toBeLessThan(slack);
        if (onEnter === 'remove') expect(own).toMatchObject([{ type: 'enter' }, { type: 'removed', cause: 'sensor' }]);
        const crossings = typesOf(own).filter((type) => type === 'enter' || type === 'leave');
        expect(crossings, duel.name).toEqual(crossings.map((_, index) => (index % 2 ? 'leave' : 'enter')));
      }
      expect(hits).toBeGreaterThan(DUELS / 4);
      expect(hits).toBeLessThan(DUELS);
    }
  });
});

const playerAt = (x) => [
  [x - 0.3, 0, -0.3],
  [x + 0.3, 1.8, 0.3],
];

async function worldWithPlayer(x, fields) {
  const world = await createDebugWorld({ ground: 0 });
  const [min, max] = playerAt(x);
  world.addSensor({ name: 'alex', min, max, ...fields });
  return world;
}

describe('a player who runs across the path of an arrow', () => {
  async function beforeTheHit(options = SWEEP) {
    const world = await worldWithPlayer(-1);
    world.step();
    const arrow = world.spawn({ preset: 'arrow', position: [0, 1, -1.5], velocity: [0, 0, 3] });
    world.moveSensor('alex', ...playerAt(1), options);
    return { world, arrow };
  }

  test('is missed if the box jumps', async () => {
    const { world } = await beforeTheHit({});
    world.step();
    expect(world.events).toEqual([]);
  });

  test('is hit in the first tick of a long step, in a preview, and after going back to before that step', async () => {
    const { world, arrow } = await beforeTheHit();
    const [snapshot, checkpoint, preview] = [world.snapshot(), world.checkpoint(), world.preview(arrow, 3)];
    world.step(0);
    world.step(3);
    const { events } = world;
    expect(events).toMatchObject([
      { type: 'enter', tick: 2 },
      { type: 'leave', tick: 2 },
    ]);
    expect(preview.events).toEqual(events);
    for (const goBack of [() => world.rollback(checkpoint), () => world.restore(snapshot)]) {
      goBack();
      world.step(3);
      expect(world.events).toEqual(events);
    }
  });
});

test.each([1, 2, 3, 4])('a player picks up an item that lies idle, %d ticks after it was nudged', async (ticks) => {
  const world = await worldWithPlayer(-2, { onEnter: 'remove' });
  const item = world.spawn({ preset: 'item', position: [0, 0, 0], velocity: [0.002, 0, 0] });
  for (let tick = 0; tick < ticks; tick++) world.step();
  expect(world.get(item).state).toBe('moving');
  world.moveSensor('alex', ...playerAt(2), SWEEP);
  world.step();
  expect(typesOf(world.events)).toEqual(['enter', 'removed']);
});

describe.each([
  ['a wall', {}],
  ['a wall, though it collides', { collideEntities: true }],
  ['another ball', { collideEntities: true }],
])('a ball that turns back from %s in the middle of a tick', (obstacle, fields) => {
  // Its middle goes from 0 to 2 and back. The player is level with it only for a moment around `time`.
  test.each([
    [0.25, 1, true],
    [0.25, 0.2, false],
    [0.5, 2, true],
    [0.5, 1, false],
    [0.875, 0.5, true],
    [0.875, 1.75, false],
  ])('and a player who crosses at time %d and x = %d meet: %s', async (time, x, meet) => {
    const world = await createDebugWorld();
    const ball = { size: 0.2, gravity: 0, drag: 0, restitution: 1, ...fields };
    world.spawn({ ...ball, position: [0.9, 0.4, 0.5], velocity: [4, 0, 0] });
    if (obstacle === 'another ball')
      world.spawn({ ...ball, position: [5.1, 0.4, 0.5], velocity: [-4, 0, 0], collisionLayers: 2 });
    else world.setBlock([3, 0, 0], 'stone');
    const boxAt = (now) => [-0.05, 0.05].map((side) => [0.9 + x + side, 0.5 + side, 0.5 + side + 20 * (now - time)]);
    world.addSensor({ name: 'alex', min: boxAt(0)[0], max: boxAt(0)[1], onEnter: 'remove', mask: 1 });
    world.moveSensor('alex', ...boxAt(1), SWEEP);
    world.step();
    expect(world.isAlive(0)).toBe(!meet);
    expect(world.get(0).position[0]).toBeCloseTo(0.9 + (meet ? x : 0), 1);
  });
});

test('a mask lets items and TNT through a player, and not projectiles', async () => {
  const world = await worldWithPlayer(0, { onEnter: 'remove', mask: 2 });
  const [, , snowball] = world.spawnMany([
    { preset: 'item', position: [0, 3, 0] },
    { preset: 'tnt', position: [0, 3, 0] },
    { preset: 'snowball', position: [0, 3, 0], collisionLayers: 2 },
  ]);
  world.step(30);
  expect(world.events.filter(({ type }) => type === 'removed')).toMatchObject([{ entity: snowball, cause: 'sensor' }]);
});

test('an arrow that is shot straight up hits its archer only with ignoreTicks, as its preview does', async () => {
  const world = await worldWithPlayer(0, { onEnter: 'remove', mask: 2 });
  const shot = { preset: 'arrow', position: [0, 1.5, 0], velocity: [0, 1, 0], ignore: 'alex', collisionLayers: 2 };
  expect(typesOf(world.preview(shot, 100).events)).toEqual(['impact', 'rest']);
  const { events } = world.preview({ ...shot, ignoreTicks: 5 }, 100);
  expect(events).toMatchObject([{ type: 'enter', position: [0, 1.8, 0] }, { type: 'removed' }]);
  world.spawn({ ...shot, ignoreTicks: 5 });
  world.step(100);
  expect(world.events).toEqual(events);
});

test('a pearl that hits a player arrives where it began that tick', async () => {
  const world = await worldWithPlayer(5, { onEnter: 'remove' });
  const pearl = world.spawn({ preset: 'ender_pearl', position: [0, 1.5, 0], velocity: [1.5, 0, 0] });
  world.step(3);
  const { position } = world.get(pearl);
  world.step();
  expect(world.events).toMatchObject([{ type: 'enter' }, { type: 'removed', cause: 'sensor', arrival: position }]);
});

test('a mob that a sensor holds stays there when it is steered, and walks on once that has gone', async () => {
  const world = await worldWithPlayer(0, { onEnter: 'stick' });
  const mob = world.spawn({ preset: 'player', position: [0, 0, 0] });
  world.step();
  const copy = await createWorld();
  copy.restore(world.snapshot());
  for (const each of [world, copy]) {
    each.steer(mob, { forward: 1 });
    each.step(5);
    expect(each.get(mob)).toMatchObject({ state: 'resting', position: [0, 0, 0] });
    each.removeSensor('alex');
    each.step(5);
    expect(each.get(mob).position[2]).toBeGreaterThan(0.4);
  }
});

test.each([
  [1, [0, 0, 0]],
  [2, [20_000, 0, -29_000_000]],
])('in busy room %d, events say who is in which sensor, and `changed` who has moved', async (seed, centre) => {
  const random = randomNumbers(seed);
  const one = (list) => list[Math.floor(random(0, list.length))];
  const spot = () => rounded(plus(centre, [random(-4, 4), random(0, 3), random(-4, 4)]));
  const world = await createDebugWorld({ ground: 0 });
  world.fill(plus(centre, [-6, 0, -6]), plus(centre, [5, 8, 5]), 'stone');
  world.fill(plus(centre, [-5, 0, -5]), plus(centre, [4, 7, 4]), 'air');
  world.fill(plus(centre, [0, 0, -5]), plus(centre, [0, 0, 4]), 'oak_slab');
  world.fill(plus(centre, [2, 0, 2]), plus(centre, [4, 0, 4]), 'water');
  const boxAt = (min) => [min, rounded(plus(min, [random(0.3, 1.5), random(0.5, 2), random(0.3, 1.5)]))];
  for (const [index, onEnter] of ['report', 'report', 'report', 'stick', 'stick', 'remove'].entries()) {
    const [min, max] = boxAt(spot());
    world.addSensor({ name: `player${index}`, min, max, onEnter, mask: index % 2 ? 2 : undefined });
  }
  const kinds = [
    ...['arrow', 'snowball', 'item', 'tnt', 'player', 'wind_charge', 'trident'].map((preset) => ({ preset })),
    ...[{}, { collideEntities: true }, { collideEntities: true, restitution: 0 }].map((each) => ({
      size: 0.6,
      ...each,
    })),
    ...(centre[0] === 0 ? [{ preset: 'classic' }] : []),
  ];
  const units = (blocks) => Math.round(blocks * 1e5);
  const isIn = (entity, { min, max, mask = 3 }) => {
    const { position, size = [0, 0], collisionLayers } = world.fieldsOf(entity);
    const [below, above] = [
      [size[0] / 2, 0, size[0] / 2],
      [size[0] / 2, size[1], size[0] / 2],
    ];
    const touchesOn = (axis) =>
      units(position[axis]) - units(below[axis]) <= units(max[axis]) &&
      units(position[axis]) + units(above[axis]) >= units(min[axis]);
    return (mask & collisionLayers) !== 0 && AXES.every(touchesOn);
  };
  const [inside, shown] = [new Set(), new Map()];
  let entries = 0;
  for (let tick = 0; tick < 150; tick++) {
    const velocity = AXES.map(() => random(-0.7, 0.7));
    if (world.entities.length < 60)
      world.spawn({ ...one(kinds), position: spot(), velocity, collisionLayers: one([1, 2, 3]) });
    for (const { name } of world.sensors)
      if (random(0, 1) < 0.7) world.moveSensor(name, ...boxAt(plus(spot(), [0, -1, 0])), { sweep: random(0, 1) < 0.8 });
    const picked = one(world.entities);
    if (world.isAlive(picked)) {
      const { preset } = world.fieldsOf(picked);
      if (preset === 'player')
        world.steer(picked, { forward: one([0, 1]), yaw: random(0, 360), jump: one([true, false]) });
      if (tick % 3 === 0) world.set(picked, { collisionLayers: one([1, 2]) });
    }
    world.step(one([1, 1, 1, 3]));
    for (const { type, entity, sensor } of world.events.filter(({ sensor }) => sensor)) {
      const pair = `${entity} in ${sensor}`;
      expect(inside.has(pair), `${type} of ${pair} at ${world.tick}`).toBe(type === 'leave');
      if (!inside.delete(pair)) inside.add(pair);
      if (type === 'enter') entries++;
    }
    const look = (entity) => `${world.get(entity).state} at ${world.get(entity).position}`;
    for (const entity of world.changed) shown.set(entity, look(entity));
    const { sensors } = world;
    for (const entity of world.entities) {
      expect(shown.get(entity)).toBe(look(entity));
      if (!world.isAlive(entity)) continue;
      const [told, touched] = [({ name }) => inside.has(`${entity} in ${name}`), (sensor) => isIn(entity, sensor)];
      expect(sensors.filter(told), `${entity} at ${world.tick}`).toEqual(sensors.filter(touched));
    }
  }
  expect(entries).toBeGreaterThan(300);
});
