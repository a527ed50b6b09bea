import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { COMMAND, folderWith, tickfall, tickfallJson } from '../support/command.ts';

test('the main job: a million balls, 1,000 ticks, on every core, and checked', () => {
  expect(tickfallJson('run scenarios/arena-swept.yaml')).toMatchObject({
    entities: 1_000_000,
    ticks: 1000,
    hash: expect.stringMatching(/^[0-9a-f]{16}$/),
    physicsVersion: 3,
    states: { buried: 0, waiting: 0, lost: 0, removed: 0 },
    threads: tickfallJson('bench --entities 1 --ticks 1 --repeat 1').machine.cores,
    backend: 'cpu',
    awakeEntityTicks: expect.any(Number),
    simulateSeconds: expect.any(Number),
    verify: { checked: 512, failures: 0 },
    warnings: [],
  });
});

test('run prints a summary, and no progress where there is no terminal', () => {
  const { status, stdout, stderr } = tickfall('run test/cases/classic-room.json --ticks 700');
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/^Simulated 2 entities for 700 ticks in .* on 1 thread\.\n[\s\S]*Check +passed/);
});

test('fall prints a table, or JSON, and takes negative values as written', () => {
  const pearl = 'fall ender_pearl --position -1024,255,-1024 --velocity -8,0,-8 --ticks 2';
  expect(tickfall(pearl).stdout).toMatch(/ 2 +-1039\.76080 +254\.91120 +-1039\.76080 +-7\.84080/);
  expect(tickfallJson(pearl).position[0]).toBeCloseTo(-1039.760800227356, 9);
  expect(tickfallJson('fall ball --gravity 0.08 --drag 0.09,0.02 --order sad --height 100')).toMatchObject({
    terminalVelocity: [0, expect.closeTo(-3.92, 12), 0],
    ticksToTerminal: 638,
    ticksToFall: 61,
  });
});

test('verify prints each error beside its bound', () => {
  const { status, stdout } = tickfall('verify');
  expect(status).toBe(0);
  expect(stdout).toMatch(/item 1\.21\.7 +position \(units\)( +[\d.]+ ≤ 26){6}\n[\s\S]*All 907 checks passed/);
});

test('bench gives a row for each count of entities and of threads', () => {
  const { rows } = tickfallJson(
    'bench scenarios/arena-swept.yaml --entities 100,3e3 --threads 1,2 --ticks 50 --repeat 2',
  );
  expect(rows.map(({ entities, threads, allSeconds }) => [entities, threads, allSeconds.length])).toEqual([
    [100, 1, 2],
    [100, 2, 2],
    [3000, 1, 2],
    [3000, 2, 2],
  ]);
  expect(rows[3]).toMatchObject({
    hash: rows[2].hash,
    entityTicksPerSecond: rows[3].awakeEntityTicks / rows[3].simulateSeconds,
  });
});

/** A cell so small that every tick has dozens of contacts. */
const fill = [
  { from: [-1, -1, -1], to: [1, 1, 1], block: 'stone' },
  { from: [0, 0, 0], to: [0, 0, 0], block: 'air' },
];

test.skipIf(process.platform === 'win32').each([1, 2])(
  'Ctrl-C on %i threads gives status 130 and no file',
  async (threads) => {
    const folder = folderWith({
      'scene.json': {
        ticks: 2e9,
        world: { fill },
        entities: [{ count: 99, position: [0.5, 0.3, 0.5], velocity: [30, 20, 10], restitution: 1, bounceFriction: 0 }],
      },
    });
    const child = spawn(process.execPath, [COMMAND, 'run', 'scene.json', '--out', 'out.csv', '--threads', threads], {
      cwd: folder,
    });
    while (readdirSync(folder).length === 1 && child.exitCode === null) await setTimeout(20);
    child.kill('SIGINT');
    expect([(await once(child, 'exit'))[0], readdirSync(folder)]).toEqual([130, ['scene.json']]);
  },
);
