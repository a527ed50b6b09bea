// Damaged input either opens or gets an InputError. The seed is fixed, so a failure comes back on every run.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { InputError, loadScenario } from 'tickfall/node';
import { expect, test } from 'vitest';
import { openPlan, planSweep } from '../../dist/src/batch/sweep/plan.js';
import { loadObservations } from '../../dist/src/formats/scenario/observed.js';
import { compareBenchmarks, readBenchmark } from '../../dist/src/tools/run/comparison.js';
import { folderWith, ROOT } from '../support/command.ts';

const ODD_VALUES = [null, true, '', 'x', 'stone', -1, 0, 0.5, 1, 7, 1e9, -1e15, 1e308, [], [0], [1, 2, 3], {}];

/** Both outcomes must occur, or the inputs would test only one side of the reader. */
async function fuzz(inputs, read, numRuns = 400) {
  const outcomes = new Set();
  const check = async (input) => {
    try {
      await read(input);
      outcomes.add('opened');
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      outcomes.add('refused');
    }
  };
  await fc.assert(fc.asyncProperty(inputs, check), { seed: 1, numRuns, endOnFailure: true });
  expect([...outcomes].sort()).toEqual(['opened', 'refused']);
}

/** The bytes of `text`, with a few stretches replaced by one of `pieces` or by any bytes. */
function damagedText(text, pieces) {
  const piece = fc.oneof(fc.constantFrom('', ...pieces), fc.uint8Array({ maxLength: 3 }));
  const edit = (bytes, [at, length, added]) =>
    Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + length)]);
  return fc
    .array(fc.tuple(fc.nat(text.length), fc.nat(6), piece), { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce(edit, Buffer.from(text)));
}

function pathsIn(data) {
  if (data === null || typeof data !== 'object') return [];
  return Object.entries(data).flatMap(([key, value]) => [[key], ...pathsIn(value).map((path) => [key, ...path])]);
}

function withValueAt(data, path, value) {
  const copy = structuredClone(data);
  path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)] = value;
  return copy;
}

/** A copy of `data` in which one value, at any depth, is missing or odd. */
function damagedData(data) {
  return fc
    .tuple(fc.constantFrom(...pathsIn(data)), fc.constantFrom(undefined, ...ODD_VALUES))
    .map(([path, value]) => withValueAt(data, path, value));
}

test('the observed positions of a fit', async () => {
  const file = join(folderWith(), 'seen.csv');
  const text = 'id,tick,x,y,z\n0,0,0.5,64.000,-3\n0,1,"1,25",64.5d,n/a\n0,2,2e0,1.250,-3\n';
  await fuzz(
    damagedText(text, [',', ';', '\t', '"', '\n', '\r', '#', '-', '1e999', 'tick', '\ufeff']),
    async (bytes) => {
      writeFileSync(file, bytes);
      for (const { tick, x, y, z } of await loadObservations(file))
        expect([Number.isInteger(tick), ...[x, y, z].map((each) => Number.isFinite(each ?? 0))]).not.toContain(false);
    },
  );
});

test('the earlier benchmark of a comparison', async () => {
  const file = join(folderWith(), 'earlier.json');
  const text = readFileSync(join(ROOT, 'test/fixtures/bench-0.1.0.json'), 'utf8');
  const now = JSON.parse(text);
  const texts = fc.oneof(damagedText(text, ['"', '{', ']', ',', '0', 'e999']), damagedData(now).map(JSON.stringify));
  await fuzz(texts, async (bytes) => {
    writeFileSync(file, bytes);
    for (const { speedup, interval } of compareBenchmarks(await readBenchmark(file), now).rows)
      expect([speedup, ...(interval ?? [])]).not.toContain(Number.NaN);
  });
});

test('the paths that a sweep varies', async () => {
  const scenario = {
    ticks: 5,
    world: { ground: 0, fill: [{ from: [2, 0, 2], to: [3, 1, 3], block: 'stone' }], blocks: { ice: { damping: 0 } } },
    sensors: [{ name: 'goal', min: [0, 0, 0], max: [1, 1, 1], mask: 1 }],
    entities: [
      { position: [0, 3, 0], speed: 1, drag: { horizontal: 0, vertical: 0 }, ignore: 'goal', ignoreTicks: 2 },
      { count: 2, position: { min: [0, 2, 0], max: [1, 3, 1] }, size: [0.5, 1], delay: 1 },
    ],
  };
  const names = ['', '0', '9', '-1', 'x', 'min', 'offset', 'file', 'import', 'length', '__proto__', 'constructor'];
  const keys = fc
    .tuple(fc.constantFrom(...pathsIn(scenario)), fc.nat(4), fc.array(fc.constantFrom(...names), { maxLength: 2 }))
    .map(([path, cut, more]) => [...(cut === 4 ? path.slice(2) : path.slice(0, 5 - cut)), ...more].join('.'));
  const odd = fc.constantFrom(...ODD_VALUES);
  const values = fc.oneof(fc.tuple(odd), odd, fc.constantFrom({ min: 1, max: 2 }, { from: 1, to: 2, count: 2 }));
  const sweeps = fc.record(
    {
      vary: fc.dictionary(keys, values, { minKeys: 1, maxKeys: 2 }),
      watch: fc.nat(1),
      spread: fc.dictionary(keys, odd, { maxKeys: 1 }),
    },
    { requiredKeys: ['vary'] },
  );
  const read = (sweep) =>
    loadScenario({ ...scenario, sweep: { ...sweep, ...(sweep.spread && { target: 'goal', repeats: 1 }) } });
  await fuzz(sweeps, read, 1500);
});

/** A plan as a queue's worker gets it, and a way to build its rows' scenes with other files. */
async function queuedPlan() {
  const folder = folderWith({
    'map.schematic': readFileSync(join(ROOT, 'test/fixtures/maps/trailing-bytes.schematic')),
    'rows.csv': 'x,y,z\n0,9,0\n',
    's.json': {
      ticks: 2,
      world: { import: [{ file: 'map.schematic', at: [0, 0, 0] }] },
      entities: [{ file: 'rows.csv' }],
      sweep: { vary: { 'world.import.0.at.x': [1] } },
    },
  });
  const { settings, world } = planSweep(await loadScenario(join(folder, 's.json')), undefined, {}).packed();
  const json = JSON.parse(settings);
  const openWith = (files) => openPlan({ settings: JSON.stringify({ ...json, files }), world }).stages.of([1], 0);
  return { files: json.files, openWith };
}

test('the files that a queue carries', async () => {
  const { files, openWith } = await queuedPlan();
  await fuzz(damagedData(files), openWith, 600);
});

test.each([
  ['is cut short', new Uint16Array(100)],
  ['is too long', new Uint16Array(5000)],
  ['has blocks that its palette lacks', new Uint16Array(4096).fill(999)],
])('a queued section that %s is refused', async (_, blocks) => {
  const { files, openWith } = await queuedPlan();
  const damaged = withValueAt(files, ['maps', 0, 1, 'sections', 0], deflateSync(blocks).toString('base64'));
  expect(() => openWith(damaged)).toThrow(InputError);
});
