import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runBenchmark } from 'tickfall/node';
import { expect, test } from 'vitest';
import { compareBenchmarks } from '../../../dist/src/tools/run/comparison.js';
import { criticalT } from '../../../dist/src/tools/run/welch.js';
import { folderWith, ROOT, tickfall } from '../../support/command.ts';

const RELEASED = readFileSync(join(ROOT, 'test/fixtures/bench-0.1.0.json'), 'utf8');
const {
  machine,
  rows: [ROW],
} = JSON.parse(RELEASED);
const SMALL = { entities: [1000], threads: [1], ticks: 20, repeat: 2 };

const benchmarkOf = (...rows) => ({
  machine,
  versions: { tickfall: '1.0.0' },
  rows: rows.map((row) => ({ ...ROW, ...row })),
});
const compared = (earlier, now) => compareBenchmarks(benchmarkOf(earlier), benchmarkOf(now)).rows[0];

test.each([
  [0.05, 1, 12.706],
  [0.05, 4, 2.776],
  [0.01, 2, 9.925],
  [0.001, 10, 4.587],
  [0.05, 1000, 1.962],
])("Student's t at %d with %d degrees of freedom is as the tables have it", (alpha, degrees, t) => {
  expect(criticalT(alpha, degrees)).toBeCloseTo(t, 3);
});

test.each([
  [[2, 2.02, 1.98], [1, 1.01, 0.99], 'faster'],
  [[1, 1.01, 0.99], [1.2, 1.21, 1.19], 'slower'],
  [[1, 1.5, 0.8], [1.2, 1.6, 1.1], 'noise'],
  [[1, 1, 1], [1.02, 1.02, 1.02], 'noise'],
  [[9], [1, 1.01, 0.99], 'unknown'],
  [[0, 0], [1, 1.01], 'unknown'],
])('times of %j and then %j are: %s', (earlier, now, verdict) => {
  expect(compared({ allSeconds: earlier }, { allSeconds: now }).verdict).toBe(verdict);
});

test('noise alone passes for a difference in under one comparison in twenty', () => {
  let state = 1;
  const uniform = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const time = () => Math.exp(0.2 * Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()));
  const noisy = () => benchmarkOf(...[1, 2, 3].map((threads) => ({ threads, allSeconds: [time(), time(), time()] })));
  const alarms = Array.from({ length: 300 }, () => compareBenchmarks(noisy(), noisy())).filter(({ rows }) =>
    rows.some(({ verdict }) => verdict !== 'noise'),
  );
  expect(alarms.length).toBeLessThan(15);
});

test('what differs is named, and different work gets no verdict', () => {
  expect(compared({ threads: 4, hash: 'a' }, { hash: 'b' })).toMatchObject({
    speedup: 1,
    differences: ['threads was 4 and is now 1', 'hash was "a" and is now "b"'],
  });
  expect(compared({ scene: 'renamed' }, {}).speedup).toBe(1);
  for (const other of [{ scene: 'other', hash: 'a' }, { entities: 5 }, { ticks: 5 }])
    expect(compared(other, {})).toMatchObject({ speedup: null, verdict: 'unknown' });
  const earlier = { ...benchmarkOf({ threads: 2 }, { simulateSeconds: 7 }), machine: { ...machine, cpu: 'Z80' } };
  expect(compareBenchmarks(earlier, benchmarkOf({}))).toMatchObject({
    rows: [{ earlierSeconds: 7, differences: [] }],
    differences: [`cpu was "Z80" and is now "${machine.cpu}"`],
  });
});

test('a result has its versions, leaves the warm-up out of its times, and can be compared with', async () => {
  const shares = [];
  const first = await runBenchmark({ ...SMALL, onProgress: ({ share }) => shares.push(share) });
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect(first.versions).toEqual({ tickfall: version, physics: first.rows[0].physicsVersion });
  expect([first.rows[0].allSeconds.length, new Set(shares).size >= 6, shares.at(-1)]).toEqual([2, true, 1]);
  expect((await runBenchmark({ ...SMALL, compare: first })).comparison).toMatchObject({
    differences: [],
    rows: first.rows.map((row) => ({ earlierSeconds: row.simulateSeconds, differences: [] })),
  });
});

test('the command reads a file of release 0.1.0 as PowerShell saves it', () => {
  const folder = folderWith({ 'old.json': Buffer.from(`\ufeff${RELEASED.replaceAll('\n', '\r\n')}`, 'utf16le') });
  const { status, stdout } = tickfall('bench --entities 1000 --threads 1 --ticks 20 --compare old.json', folder);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/arena-swept +1,000 +1 +43 ms.*physics was 2.*no warm-up/s),
  ]);
});

test.each([
  ['', 'old.json: the file is empty.'],
  [RELEASED.slice(0, 99), 'old.json: the file is not JSON, or is cut short.'],
  ['{"hash":"1"}', 'old.json: machine: is missing. Use what bench --json printed.'],
  [JSON.stringify(benchmarkOf({ allSeconds: ['1'] })), 'old.json: rows[0].allSeconds[0]: cannot be "1"'],
])('a bad file is refused before any work (%#)', (text, message) => {
  const { status, stderr } = tickfall('bench --entities 1e9 --compare old.json', folderWith({ 'old.json': text }));
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
