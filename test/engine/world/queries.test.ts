import fc from 'fast-check';
import { createWorld } from 'tickfall';
import { describe, expect, test } from 'vitest';
import { sensorsIn } from '../../support/acts.ts';
import { between, entityOf, fillOf, listOf, ROOM, runs, SHAPES, vectorOf } from '../../support/scenes.ts';
import { units } from '../../support/worlds.ts';

async function sceneOf(fills, sensors = [], options = {}) {
  const world = await createWorld({ blocks: SHAPES, ...options });
  for (const { from, to, block } of [...ROOM, ...fills]) world.fill(from, to, block);
  for (const sensor of sensors) world.addSensor(sensor);
  return world;
}

describe('a raycast', () => {
  test('finds the nearest of blocks, sensors and entities, as far as it is asked to', async () => {
    const world = await createWorld({ ground: 0, origin: [29_999_000, 0, 0] });
    const at = (x, y = 1.25) => [29_999_000 + x, y, 0.5];
    world.setBlock([29_999_009, 0, 0], 'oak_fence');
    world.addSensor({ name: 'player', min: [29_999_006, 0, 0], max: [29_999_007, 2, 1] });
    const entity = world.spawn({ position: at(3, 1), size: 0.5 });
    const cast = (options) => world.raycast(at(0), at(20), options);
    expect(cast()).toEqual({ type: 'entity', entity, point: at(2.75), distance: 2.75, face: 'west' });
    expect(cast({ ignore: [entity] })).toEqual({
      type: 'sensor',
      sensor: 'player',
      point: at(6),
      distance: 6,
      face: 'west',
    });
    const fence = {
      type: 'block',
      block: 'oak_fence',
      blockPosition: [29_999_009, 0, 0],
      point: at(9.375),
      distance: 9.375,
      face: 'west',
    };
    expect([cast({ entities: false, sensors: false }), cast({ ignore: ['player', entity] })]).toEqual([fence, fence]);
    expect(cast({ blocks: false, entities: false, ignore: ['player'] })).toBeUndefined();
    expect(world.raycast(at(0), at(2.7))).toBeUndefined();
  });

  test('skims a floor, slips through no seam, and reports a start inside', async () => {
    const world = await createWorld({ ground: 0 });
    world.fill([5, 0, -9], [5, 9, 9], 'stone');
    expect(world.raycast([0, 0, 0], [9, 0, 0])).toMatchObject({
      point: [5, 0, 0],
      face: 'west',
      blockPosition: [5, 0, 0],
    });
    for (const [y, z] of [
      [3, 5],
      [-1, -5],
      [0, 5],
      [1, 0],
    ])
      expect(world.raycast([0, 3, 0], [10, 3 + 2 * y, 2 * z])).toMatchObject({ point: [5, 3 + y, z], face: 'west' });
    expect(world.raycast([0, 0, 0], [0, 9, 0])).toBeUndefined();
    expect(world.raycast([0, 0, 0], [0, -9, 0])).toMatchObject({ distance: 0, face: 'up' });
    expect(world.raycast([0.5, -3.5, 0.5], [0, 9, 0])).toMatchObject({
      distance: 0,
      face: null,
      blockPosition: [0, -4, 0],
    });
    expect(world.raycast([-20000, 20, 0], [20000, -20, 0])).toMatchObject({ point: [0, 0, 0], face: 'up' });
  });

  test('ends where a probe of the kernel, flown along it, is stopped', () =>
    fc.assert(
      fc.asyncProperty(
        listOf(fillOf(SHAPES), 10, 30),
        listOf(fc.tuple(vectorOf(between(-4, 4)), vectorOf(between(-20, 20))), 20, 20),
        async (fills, rays) => {
          const world = await sceneOf(fills);
          for (const [from, move] of rays) {
            const hit = world.raycast(
              from,
              from.map((each, axis) => each + move[axis]),
            );
            const probe = world.preview(
              { position: from.with(1, from[1] - 0.005), velocity: move, size: 0.01, gravity: 0, onImpact: 'stick' },
              1,
            );
            const flown = Math.hypot(...probe.position.map((each, axis) => each - probe.path[0][axis]));
            // The probe has a size, so it may be stopped sooner, but never later.
            expect(flown).toBeLessThanOrEqual((hit?.distance ?? Math.hypot(...move)) + 1e-4);
            if (hit)
              expect(world.preview({ position: hit.point.with(1, hit.point[1] - 0.005), size: 0.01 }, 0).state).toBe(
                'buried',
              );
          }
        },
      ),
      runs(20),
    ));
});

test('box and radius queries give what a look at every entity gives', () =>
  fc.assert(
    fc.asyncProperty(
      listOf(fc.oneof(entityOf('swept', 1), entityOf('scoreboard', 1)), 30, 60),
      vectorOf(between(-3, 3, 12500)),
      between(0, 4, 12500),
      async (entities, centre, reach) => {
        const world = await sceneOf([]);
        world.spawnMany(entities);
        world.removeMany([3, 7, 8]);
        world.spawn({ position: centre, size: 0.01 });
        const gapsOf = (entity) => {
          const [width, height] = (entities[entity] ? (entities[entity].size ?? [0, 0]) : [0.01, 0.01]).map(units);
          const [x, y, z] = world.get(entity).position.map((each, axis) => units(each) - units(centre[axis]));
          return [Math.abs(x) - width / 2, Math.max(y, -y - height), Math.abs(z) - width / 2].map((gap) =>
            Math.max(0, gap),
          );
        };
        const where = (test) => [...world.entities].filter((entity) => test(gapsOf(entity)));
        expect(world.queryRadius(centre, reach)).toEqual(where((gaps) => Math.hypot(...gaps) <= units(reach)));
        const corners = [-reach, reach].map((by) => centre.map((each) => each + by));
        expect(world.queryBox(...corners)).toEqual(where((gaps) => Math.max(...gaps) <= units(reach)));
      },
    ),
    runs(30),
  ));

test('a preview is what then happens, and leaves the world untouched', () =>
  fc.assert(
    fc.asyncProperty(
      fc.record({
        fills: listOf(fillOf(SHAPES), 0, 9),
        sensors: sensorsIn(),
        late: fillOf(SHAPES),
        entity: fc.oneof(entityOf('swept', 2), entityOf('scoreboard', 1)),
      }),
      async ({ fills, sensors, late, entity }) => {
        const world = await sceneOf(fills, sensors);
        world.spawn({ position: [0, 4, 0], velocity: [0.3, 0, 0.1] });
        world.step(3);
        fc.pre(world.get(0).state !== 'removed');
        world.fill(late.from, late.to, late.block);
        const [before, events] = [world.snapshot(), world.events];
        const [ofNew, ofOld] = [world.preview(entity, 60), world.preview(0, 60)];
        expect([world.snapshot(), world.events]).toEqual([before, events]);
        world.spawn(entity);
        const start = world.checkpoint();
        for (const [handle, { path, events: foreseen, ...last }] of [ofOld, ofNew].entries()) {
          world.rollback(start);
          world.step(60);
          expect([world.get(handle), world.events.filter((event) => event.entity === handle)]).toEqual([
            last,
            foreseen,
          ]);
          world.rollback(start);
          world.step(path.length >> 1);
          expect(world.get(handle).position).toEqual(path[path.length >> 1]);
        }
      },
    ),
    runs(60),
  ));
