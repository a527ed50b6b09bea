import fc from 'fast-check';
import { createWorld } from 'tickfall';
import { describe, expect, test } from 'vitest';
import { callFor, fillAct, pushesIn, removeAct, sectionActs, sensorActsIn, spawnAct } from '../../support/acts.ts';
import { colliding, entityOf, listOf, merged, ROOM, runs, SHAPES } from '../../support/scenes.ts';
import { busyWorld, createDebugWorld } from '../../support/worlds.ts';

const some = (...values) => fc.constantFrom(...values);
const entity = fc.oneof(entityOf('swept', 2), entityOf('scoreboard', 1), merged(entityOf('swept', 1, 1), colliding));
const act = fc.oneof(
  { weight: 8, arbitrary: fc.record({ kind: some('step'), ticks: some(0, 1, 1, 1, 4, 25) }) },
  { weight: 6, arbitrary: spawnAct(entity) },
  { weight: 3, arbitrary: fillAct(SHAPES) },
  { weight: 2, arbitrary: fc.oneof(...sensorActsIn()) },
  { weight: 2, arbitrary: fc.oneof(...pushesIn(), removeAct) },
  fc.oneof(...sectionActs(SHAPES)),
  {
    weight: 4,
    arbitrary: fc.record({
      kind: some('checkpoint', 'checkpoint', 'recycle', 'snapshot', 'rewind', 'rewind', 'reimport'),
      pick: fc.nat(),
    }),
  },
);

/** Returns what the host would see of it. */
function perform(world, [method, ...given]) {
  const result = world[method](...given);
  return [result, world.hash(), method === 'step' && world.events];
}

/** Plays the acts with all their detours, and then in a new world only the calls that were not rewound. */
async function playAndReplay(options, acts, spoil = () => {}) {
  const world = await createDebugWorld(options);
  let calls = ROOM.map(({ from, to, block }) => ['fill', from, to, block]).map((call) => ({
    call,
    seen: perform(world, call),
  }));
  const saves = [];
  for (const each of acts) {
    const saved = saves[each.pick % saves.length];
    if (each.kind === 'checkpoint') saves.push({ calls, checkpoint: world.checkpoint() });
    else if (each.kind === 'snapshot') saves.push({ calls, bytes: world.snapshot() });
    else if (each.kind === 'recycle')
      saved?.checkpoint && Object.assign(saved, { calls, checkpoint: world.checkpoint(saved.checkpoint) });
    else if (each.kind === 'reimport')
      world.importEntities(world.exportEntities(world.entities.filter((handle) => (handle + each.pick) % 3 === 0)));
    else if (each.kind === 'rewind' && saved) {
      if (saved.bytes) world.restore(saved.bytes);
      else world.rollback(saved.checkpoint);
      spoil(world);
      calls = saved.calls;
    } else if (each.kind !== 'rewind') {
      const call = each.kind === 'step' ? ['step', each.ticks] : callFor(each, world);
      if (call) calls = [...calls, { call, seen: perform(world, call) }];
    }
  }
  const straight = await createWorld(options);
  for (const { call, seen } of calls) expect(perform(straight, call)).toEqual(seen);
  expect(Buffer.from(world.snapshot()).equals(straight.snapshot())).toBe(true);
}

describe('random spawns, edits, impulses, snapshots and rewinds', () => {
  const options = fc.record({
    blocks: fc.constant(SHAPES),
    unloaded: some('air', 'wait', 'solid'),
    ground: some(undefined, -4),
  });
  const script = listOf(act, 100, 250);

  test('equal a straight replay', () =>
    fc.assert(
      fc.asyncProperty(options, script, (drawn, acts) => playAndReplay(drawn, acts)),
      runs(60),
    ));

  test('do not if each rewind is a unit off', async () => {
    const spoil = (world) =>
      world.applyRadialImpulse({ position: [0, 99, 0], radius: 200, strength: 0.00001, falloff: 'none' });
    const { failed } = await fc.check(
      fc.asyncProperty(options, script, (drawn, acts) => playAndReplay(drawn, acts, spoil)),
      runs(10),
    );
    expect(failed).toBe(true);
  });
});

test('a snapshot at each of 360 ticks amid contacts, restored in a new world, runs on to one hash', async () => {
  const world = await busyWorld();
  const snapshots = [];
  for (; world.tick < 360; world.step()) snapshots.push(world.snapshot());
  const hashes = new Set();
  for (const snapshot of snapshots) {
    const other = await createWorld();
    other.restore(snapshot);
    other.step(360 - other.tick);
    hashes.add(other.hash());
  }
  expect([...hashes]).toEqual([world.hash()]);
});

test.each([
  ['restore', 'snapshot'],
  ['rollback', 'checkpoint'],
])("after a %s the handles are the saved world's, and the next spawn repeats its handle", async (goBack, save) => {
  const world = await createWorld();
  const spawn = (x) => world.spawn({ position: [x, 0, 0] });
  const [first, second] = [spawn(1), spawn(2)];
  const saved = world[save]();
  const third = spawn(3);
  world.remove(first);
  world.step();
  world[goBack](saved);
  expect([[...world.entities], [...world.changed], world.has(third), world.tick]).toEqual([
    [first, second],
    [first, second],
    false,
    0,
  ]);
  expect([world.get(first).position, spawn(4)]).toEqual([[1, 0, 0], third]);
});

describe('a client that holds part of the world', () => {
  const DRAGGED = { preset: 'item', position: [0.1, 400, 0.2], velocity: [0.123, 0.4, -0.077] };

  test('follows the chosen entities to the unit, at any tick of its own, where setting their motion would not', async () => {
    const [server, client, naive] = await Promise.all([0, 1, 2].map(() => createWorld({ ground: 0 })));
    server.spawnMany(
      Array.from({ length: 9 }, (_, index) => ({ ...DRAGGED, lifetime: 90 + index, drag: 0.01 + index / 1000 })),
    );
    server.step(37);
    client.step(1000);
    const chosen = [7, 2, 5];
    const bytes = server.exportEntities(chosen);
    expect([client.importEntities(bytes), client.hash(chosen), client.hash()]).toEqual([
      [2, 5, 7],
      server.hash(chosen),
      server.hash(chosen),
    ]);
    naive.importEntities(bytes);
    for (const each of chosen) naive.setVelocity(each, server.get(each).velocity);
    for (const world of [server, client, naive]) world.step(56);
    expect(client.hash(chosen)).toBe(server.hash(chosen));
    expect(chosen.map((each) => client.get(each))).toEqual(chosen.map((each) => server.get(each)));
    expect(chosen.map((each) => client.get(each).state)).toEqual(['moving', 'removed', 'moving']);
    expect(naive.get(7)).not.toEqual(server.get(7));
  });

  test('is corrected, gains entities between its own, and never gives out a handle twice', async () => {
    const [server, client] = [await createWorld({ ground: 0 }), await createWorld()];
    server.spawnMany({ positions: Array.from({ length: 30 }, (_, at) => (at % 3 === 0 ? at : 0)) });
    server.step(2);
    client.importEntities(server.exportEntities([4, 8]));
    client.step();
    expect([client.get(4).state, client.hash([4]) === server.hash([4])]).toEqual(['moving', false]);
    client.importEntities(server.exportEntities([0, 4, 6, 9]));
    expect([[...client.entities], client.hash([0, 4, 6, 9])]).toEqual([[0, 4, 6, 8, 9], server.hash([9, 6, 4, 0])]);
    expect(client.spawn({ position: [0, 0, 0] })).toBe(10);
  });
});
