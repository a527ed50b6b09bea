import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, readCsv, tickfall, tickfallJson } from '../support/command.ts';
import { chunk, gzipped, region, sponge } from '../support/map-files.ts';

const row = ['oak_stairs[facing=east,half=top]', 'air', 'gear', 'gear', '=cmd:\x1b[2J'];
const house = await gzipped(sponge([5, 1, 1], (x) => row[x]));

test('inspect goes by content, reports unknown blocks, and lists all but air', () => {
  const folder = folderWith({ 'house.txt': house });
  expect(tickfallJson('inspect house.txt --blocks blocks.csv', folder)).toMatchObject({
    format: 'Sponge v2',
    size: [5, 1, 1],
    nonAir: 4,
    shapes: { cube: 3, partial: 1, none: 0 },
    unknown: { gear: 2 },
  });
  const table = `x,y,z,block\n0,0,0,"oak_stairs[facing=east,half=top]"\n2,0,0,gear\n3,0,0,gear\n4,0,0,'${row[4]}\n`;
  expect(readFileSync(join(folder, 'blocks.csv'), 'utf8')).toBe(table);
  const { stdout } = tickfall('inspect house.txt', folder);
  expect(stdout).toContain('Unknown blocks are whole cubes: gear (2)');
  expect(stdout).not.toContain('\x1b');
});

test("inspect cuts a box from a region, in the world's coordinates", async () => {
  const folder = folderWith({ 'r.mca': await region([chunk(-2, 0, [0, 1, 2], () => 'stone')]) });
  expect(tickfallJson('inspect r.mca --from -30,1,0 --to -21,45,10 --blocks b.csv', folder)).toMatchObject({
    size: [10, 45, 11],
    nonAir: 4950,
  });
  const rows = readCsv(folder, 'b.csv');
  expect([new Set(rows.map(JSON.stringify)).size, rows[0]]).toEqual([
    4950,
    { x: '-30', y: '1', z: '0', block: 'stone' },
  ]);
});

test('run reports unknown blocks of a map, until an override describes them', () => {
  const scene = (blocks) => ({
    ticks: 200,
    world: { import: [{ file: 'house.schem' }], blocks },
    entities: [{ position: [2.5, 3, 0.5] }],
  });
  const folder = folderWith({
    'house.schem': house,
    'a.json': scene({}),
    'b.json': scene({ gear: { shape: 'none' } }),
  });
  expect(tickfallJson('run a.json', folder)).toMatchObject({
    states: { resting: 1 },
    warnings: [expect.stringContaining('gear (2)')],
  });
  expect(tickfallJson('run b.json', folder)).toMatchObject({
    states: { moving: 1 },
    warnings: [expect.not.stringContaining('gear')],
  });
});
