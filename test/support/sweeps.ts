import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { sweep } from 'tickfall/node';
import { onTestFinished, vi } from 'vitest';
import { COMMAND } from './command.ts';

export const until = (check) => vi.waitFor(check, { timeout: 90_000, interval: 10 });

export async function rowsOf(scenario, options) {
  const rows = [];
  for await (const row of sweep(scenario, options)) rows.push(row);
  return rows;
}

/** Neither its run nor a launch of its sweep ends within a test. */
export const ENDLESS = {
  ticks: 2e9,
  world: { ground: 0 },
  entities: [
    { position: [0, 9, 0], restitution: 1 },
    { position: [0, 9, 0], restitution: 1, count: 999 },
  ],
  sweep: { vary: { 'position.y': { from: 1, to: 2, count: 100 } } },
};

/** A real cauldron before a backboard, with a sensor in its hollow. */
export function bucketScene(sweepData, entity = {}) {
  return {
    ticks: 300,
    world: {
      ground: 4,
      fill: [
        { from: [12, 4, 8], to: [12, 4, 8], block: 'cauldron' },
        { from: [13, 4, 6], to: [13, 8, 10], block: 'oak_planks' },
      ],
    },
    sensors: [{ name: 'bucket', min: [12.2, 4.25, 8.2], max: [12.8, 4.9, 8.8] }],
    entities: [{ position: [1.5, 5.5, 8.5], speed: 0.8, yaw: -90, pitch: -45, restitution: 0.6, ...entity }],
    sweep: sweepData,
  };
}

export const gridOf = (speeds, pitches) => ({
  vary: { speed: { from: 0.5, to: 1.2, count: speeds }, pitch: { from: -80, to: 0, count: pitches } },
  target: 'bucket',
});

/** The command as a process of its own, which the end of the test kills. `output` gathers what it prints. */
export function started(words, cwd) {
  const child = spawn(process.execPath, [COMMAND, ...words.split(' ')], { cwd });
  const running = { child, output: '', ended: once(child, 'close').then(([status, signal]) => status ?? signal) };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      running.output += text;
    });
  }
  onTestFinished(() => child.kill('SIGKILL'));
  return running;
}
