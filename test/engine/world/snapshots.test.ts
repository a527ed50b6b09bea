import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { createWorld, InputError } from 'tickfall';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../support/command.ts';
import { listOf, runs } from '../../support/scenes.ts';
import { busyWorld, contentsOf } from '../../support/worlds.ts';

// Never write these files again. A new format version adds its own beside them.
// Those of version 2 hold the same world as those of version 1.
describe.each([1, 2])('what format version %i saved still opens', (version) => {
  const fixture = (name) => readFileSync(join(ROOT, 'test/fixtures', name));
  const expected = JSON.parse(fixture('snapshot-v1.json'));
  const [snapshot, entities] = [fixture(`snapshot-v${version}.bin`), fixture(`entities-v${version}.bin`)];

  test('the files are of that version', () => {
    expect([snapshot.readUInt32LE(4), entities.readUInt32LE(4)]).toEqual([version, version]);
  });

  test('a snapshot, whole', async () => {
    const world = await createWorld();
    world.restore(snapshot);
    expect(contentsOf(world)).toEqual(expected.restored);
    // What no call shows at once, such as remainders and lifetimes, shows in what follows.
    world.step(200);
    // The release that saved version 1 let the scoreboard rule ignore the restitution of my:pad.
    const isOnPad = ({ entity, block }) => entity % 6 === 3 && block === 'my:pad';
    const changed = new Set(world.events.filter(isOnPad).map(({ entity }) => entity));
    // Those that collide go on by today's rule for piles, so only their handles are sure to be the same.
    const others = (lines) =>
      lines
        .map((line) => [Number.parseInt(line, 10), line])
        .filter(([entity]) => !changed.has(entity))
        .map(([entity, line]) => (entity % 6 < 2 ? entity : line));
    expect(changed.size).toBeLessThan(8);
    expect(others(contentsOf(world).entities)).toEqual(others(expected.laterEntities));
    expect(world.spawn({ position: [102, 5, 2] })).toBe(49);
  });

  test('exported entities', async () => {
    const world = await createWorld({ origin: expected.restored.origin });
    world.importEntities(entities);
    expect(contentsOf(world).entities).toEqual(expected.restored.entities);
  });
});

describe('bad bytes are refused, and leave the world as it was', async () => {
  const source = await busyWorld();
  source.step(30);
  const [snapshot, exported] = [source.snapshot(), source.exportEntities(source.entities)];
  const withWord = (bytes, at, value) => {
    const copy = Buffer.from(bytes);
    copy.writeUInt32LE(value, at);
    return copy;
  };
  const resealed = (bytes) => withWord(bytes, 12, crc32(bytes.subarray(16)));

  async function refusalOf(call) {
    const world = await busyWorld();
    world.step(3);
    const before = Buffer.from(world.snapshot());
    try {
      call(world);
    } catch (error) {
      expect([error instanceof InputError, before.equals(world.snapshot())], error.stack).toEqual([true, true]);
      return error.message;
    }
    world.step(20);
    return undefined;
  }

  test.each([
    [undefined, 'snapshot: cannot be undefined. Use the bytes that snapshot() gave.'],
    [Buffer.from(snapshot).toString('base64'), 'snapshot: cannot be "VEZXU'],
    [new Uint8Array(0), 'snapshot: is not a snapshot'],
    [exported, 'snapshot: holds exported entities. Give it to importEntities().'],
    [snapshot.subarray(0, 10), 'snapshot: is damaged: it is cut short'],
    [snapshot.subarray(0, 900), 'snapshot: is damaged: it has 900 bytes'],
    [
      withWord(snapshot, 4, 3),
      'snapshot: has format version 3, and this release reads up to 2. Open it with a newer tickfall.',
    ],
  ])('case %#', async (bytes, message) => expect(await refusalOf((world) => world.restore(bytes))).toContain(message));

  test('entities from a world with another origin', async () => {
    const world = await createWorld();
    expect(() => world.importEntities(exported)).toThrow('bytes: is from a world with origin [100, 0, -7]');
  });

  test('any one bit that is wrong', async () => {
    const world = await createWorld();
    for (let at = 0; at < snapshot.length; at++)
      expect(() => world.restore(snapshot.with(at, snapshot[at] ^ (1 << (at % 8))))).toThrow(InputError);
    expect(world.entities.length).toBe(0);
  });

  test.each([
    ['restore', snapshot],
    ['importEntities', exported],
  ])('damage under a true checksum is refused by %s, or else makes a world that runs', async (method, bytes) => {
    const outcomes = new Set();
    const changes = listOf(
      fc.tuple(fc.integer({ min: 16, max: bytes.length - 1 }), fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 255))),
      1,
      3,
    );
    await fc.assert(
      fc.asyncProperty(changes, async (drawn) => {
        const spoilt = resealed(drawn.reduce((copy, [at, value]) => copy.with(at, value), bytes));
        outcomes.add((await refusalOf((world) => world[method](spoilt))) === undefined);
      }),
      runs(300),
    );
    expect(outcomes.size).toBe(2);
  });
});

test('a snapshot opens from a Buffer, an unaligned view or an ArrayBuffer, and is not kept', async () => {
  const source = await busyWorld();
  const bytes = source.snapshot();
  for (const given of [Buffer.from(bytes), Uint8Array.of(0, ...bytes).subarray(1), bytes.slice().buffer]) {
    const world = await createWorld();
    world.restore(given);
    (given instanceof ArrayBuffer ? new Uint8Array(given) : given).fill(0);
    expect(world.snapshot()).toEqual(bytes);
  }
});
