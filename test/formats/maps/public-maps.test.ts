// Over real files, which are not ours to ship. TICKFALL_MAPS names their folder.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createWorld } from 'tickfall';
import { inspectMap, loadMap, runScenario } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { shapeOf } from '../../../dist/src/engine/voxels/catalogue.js';
import { folderWith, readCsv } from '../../support/command.ts';
import { blocksOf, forEachBlock } from '../../support/maps.ts';
import { units } from '../../support/worlds.ts';

const FOLDER = process.env.TICKFALL_MAPS;
const manifest = FOLDER
  ? readFileSync(join(FOLDER, 'MANIFEST.tsv'), 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split('\t'))
  : [];

describe.skipIf(!FOLDER)('the public maps', () => {
  test.each(manifest)('%s matches its manifest', async (file, _, size, nonAir, coordinateSum) => {
    const path = join(FOLDER, file);
    const sides = size.split('x').map(Number);
    // The manifest gives a .vox file in its own axes, with Z up.
    const expected = { size: file.endsWith('.vox') ? [sides[0], sides[2], sides[1]] : sides, nonAir: Number(nonAir) };
    // The manifest's size of this region includes the chunks that have no terrain yet.
    const unfinished = file.startsWith('anvil-1.21.1') && {
      size: [96, 147, 96],
      warnings: [expect.stringContaining('189 chunks that the world has not saved')],
    };
    expect(await inspectMap(path)).toMatchObject({ ...expected, warnings: [], ...unfinished });
    if (coordinateSum === '-') return;
    const map = await loadMap(path);
    const sums = [0, 0, 0];
    forEachBlock(map, map.corner, (x, y, z) => {
      sums[0] += x;
      sums[1] += y;
      sums[2] += z;
    });
    expect(sums.join()).toBe(coordinateSum);
  });

  test('the Sponge v2 and v3 cottages give one world', async () => {
    const [two, three] = await Promise.all(
      [2, 3].map((version) => loadMap(join(FOLDER, `sponge${version}-cottage.schem`))),
    );
    expect(blocksOf(three)).toEqual(blocksOf(two));
  });

  test.each(['sponge2-cottage.schem', 'sponge2-smallhouse.schem'])(
    '10,000 balls at up to 50 blocks per tick in %s never overlap a shape',
    async (name) => {
      const file = join(FOLDER, name);
      const map = await loadMap(file);
      const fill = [{ from: [-1, -1, -1], to: map.size, block: 'stone' }];
      const world = await createWorld();
      world.fill(fill[0].from, fill[0].to, 'stone');
      world.importMap(map);
      // Each shape is listed under every cell that a ball's position could be in while it overlaps.
      const near = new Map();
      forEachBlock(map, [0, 0, 0], (x, y, z, index) => {
        for (const box of shapeOf(map.palette[index])) {
          const reach = box.map((edge, at) =>
            units(edge + [x, y, z][at % 3] + [-0.125, -0.25, -0.125, 0.125, 0, 0.125][at]),
          );
          for (let cell = 0; cell < 27; cell++) {
            const key =
              x - 1 + (cell % 3) + 64 * (y - 1 + (Math.floor(cell / 3) % 3)) + 4096 * (z - 1 + Math.floor(cell / 9));
            near.set(key, [...(near.get(key) ?? []), reach]);
          }
        }
      });
      const out = join(folderWith(), 'starts.csv');
      const position = { min: [0.125, 0, 0.125], max: map.size.map((side) => side - 0.25) };
      const entities = [50, 1].map((top) => ({
        count: 5000,
        position,
        velocity: { min: [-top, -top, -top], max: [top, top, top] },
      }));
      await runScenario({ ticks: 0, world: { import: [{ file }] }, entities }, { out });
      for (const { x, y, z, vx, vy, vz } of readCsv(out)) {
        world.spawn({
          position: [x, y, z].map(Number),
          velocity: [vx, vy, vz].map(Number),
          restitution: 0.98,
          bounceFriction: 0,
        });
      }
      const inside = [
        12_500,
        0,
        12_500,
        units(map.size[0] - 0.125),
        units(map.size[1] - 0.25),
        units(map.size[2] - 0.125),
      ];
      while (world.tick < 60) {
        world.step();
        const { Position } = world.components;
        for (let ball = 0; ball < 10_000; ball++) {
          const point = [Position.x, Position.y, Position.z].map((column) => column[world.ecsIdOf(ball)]);
          const shapes =
            near.get(point.reduce((key, each, axis) => key + 64 ** axis * Math.floor(each / 1e5), 0)) ?? [];
          if (shapes.some((reach) => point.every((each, axis) => each > reach[axis] && each < reach[axis + 3])))
            throw new Error(`ball ${ball} overlaps at tick ${world.tick}`);
          if (point.some((each, axis) => each < inside[axis] || each > inside[axis + 3]))
            throw new Error(`ball ${ball} left at tick ${world.tick}`);
        }
      }
      expect(world.components.Status.bounces.reduce((sum, bounces) => sum + bounces, 0)).toBeGreaterThan(500_000);
    },
  );
});
