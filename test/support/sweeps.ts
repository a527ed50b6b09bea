import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { runScenario, sweep } from 'tickfall/node';
import { onTestFinished, vi } from 'vitest';
import { COMMAND, folderWith, readCsv } from './command.ts';
import { gzipped, sponge } from './map-files.ts';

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

const ramp = (top) => gzipped(sponge([9, 4, 6], (x, y) => (2 * y <= x ? top : 'air')));

/** A sweep whose keys for the terrain come last, so that they change with every row. */
export async function mapScenarioFile(speeds = 2) {
  const scenario = {
    ticks: 40,
    world: { ground: 0, import: [{ file: 'ice.schem', at: [0, 0, 0] }], blocks: { stone: { restitution: 0.2 } } },
    entities: [{ file: 'near.csv', yaw: -70, pitch: 10 }],
    sweep: {
      vary: {
        speed: { from: 0.1, to: 0.6, count: speeds },
        file: ['near.csv', 'far.csv'],
        'world.blocks.stone.restitution': [0.1, 0.9],
        'world.import.0.file': ['ice.schem', 'slime.schem'],
        'world.import.0.rotate': [0, 180],
      },
    },
  };
  const folder = folderWith({
    's.json': scenario,
    'ice.schem': await ramp('ice'),
    'slime.schem': await ramp('slime_block'),
    'near.csv': 'x,y,z\n1,5,2\n3,5,3\n',
    'far.csv': 'x,y,z\n-5,5,1\n',
  });
  return join(folder, 's.json');
}

/** The outcomes of the entity `id`, worked out from the tables of a run. Its first contact must be an event. */
export async function outcomesOfRun(scenario, options = {}, id = 0) {
  const folder = folderWith();
  const [out, trace, events] = ['out', 'trace', 'events'].map((name) => join(folder, `${name}.csv`));
  await runScenario(scenario, { ...options, out, trace, events });
  const [[last], [first], told] = [out, trace, events].map((file) => readCsv(file).filter((row) => row.id === `${id}`));
  const contact = told.find(({ type }) => type === 'impact' || type === 'pair');
  const end = told.find(({ type }) => type === 'removed' || type === 'lost');
  const stoppers = (scenario.sensors ?? []).filter(({ onEnter = 'report' }) => onEnter !== 'report');
  const stop = told.find(({ type, sensor }) => type === 'enter' && stoppers.some(({ name }) => name === sensor));
  const numberOf = (event, name) => (event ? Number(event[name]) : null);
  const rounded = (blocks) => Math.round(blocks * 1e5) / 1e5;
  const speedOf = ({ vx, vy, vz }) => rounded(Math.hypot(vx, vy, vz));
  return {
    row: {
      ...Object.fromEntries(['x', 'y', 'z', 'bounces'].map((name) => [name, Number(last[name])])),
      state: last.state,
      firstContactTick: numberOf(contact, 'tick'),
      firstContactX: numberOf(contact, 'x'),
      firstContactY: numberOf(contact, 'y'),
      firstContactZ: numberOf(contact, 'z'),
      firstContactBlock: contact?.block.split('[')[0] || null,
      range: rounded(Math.hypot(last.x - first.x, last.z - first.z)),
      endTick: numberOf(end, 'tick'),
      stoppedBy: stop?.sensor ?? null,
    },
    speeds: { last: speedOf(last), contact: contact && speedOf(contact), stop: stop && speedOf(stop) },
  };
}

/** Throws in all directions meet several kinds of block, a sensor that holds them and one that removes them. */
export function yardScene(entity) {
  return {
    ticks: 60,
    world: {
      ground: 0,
      fill: [
        { from: [0, -1, 0], to: [6, -1, 6], block: 'slime_block' },
        { from: [-6, 0, -6], to: [-1, 0, -1], block: 'oak_slab' },
        { from: [4, 0, -9], to: [4, 5, 0], block: 'glass' },
        { from: [-3, 0, 1], to: [-3, 0, 6], block: 'oak_fence' },
      ],
    },
    sensors: [
      { name: 'net', min: [-1, 0, 3], max: [1, 9, 4], onEnter: 'stick' },
      { name: 'fire', min: [-1, 0, -4], max: [1, 9, -3], onEnter: 'remove' },
    ],
    entities: [{ position: [0.1, 2.5, 0.1], speed: 0.6, ...entity }],
    sweep: { vary: { yaw: { from: -180, to: 135, step: 45 }, pitch: [-20, 10, 50] } },
  };
}
