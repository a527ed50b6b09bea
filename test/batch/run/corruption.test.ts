// The checks must be able to fail. These break the real kernel, in a copy of the package, and run it.
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import binaryen from 'assemblyscript/binaryen';
import { loadScenario } from 'tickfall/node';
import { expect, test } from 'vitest';
import { FlightChecker } from '../../../dist/src/batch/run/flight-checker.js';
import { ChunkWorld } from '../../../dist/src/engine/simulation/chunk-world.js';
import { folderWith, ROOT, tickfall } from '../../support/command.ts';

const SCENE = {
  ticks: 150,
  world: { ground: 0 },
  entities: [{ count: 3000, position: { min: [0, 5, 0], max: [9, 50, 9] }, velocity: [0.5, 0, 0.1], drag: 0.02 }],
};

/** A copy of the package whose kernel has one constant changed. */
function packageWith(constant, replacement) {
  const folder = folderWith({ 'scene.json': SCENE });
  for (const part of ['bin', 'dist', 'package.json']) cpSync(join(ROOT, part), join(folder, part), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  const file = join(folder, 'dist/src/engine/kernel/binary.generated.js');
  const patched = readFileSync(file, 'utf8').replace(/'(.{999,})'/, (_, base64) => {
    const text = binaryen.readBinary(Buffer.from(base64, 'base64')).emitText();
    expect(text).toContain(constant);
    return `'${Buffer.from(binaryen.parseText(text.replaceAll(constant, replacement)).emitBinary()).toString('base64')}'`;
  });
  writeFileSync(file, patched);
  return (words) => tickfall(words, folder, join(folder, 'bin/tickfall.js'));
}

/** The reciprocal in the SIMD drag, in the upper halves of its four lanes. */
const reciprocal = (value) =>
  Array(4)
    .fill(`0x${(value << 16).toString(16).padStart(8, '0')}`)
    .join(' ');

test('a kernel whose SIMD drag is slightly wrong fails run, on any thread, and verify', () => {
  const broken = packageWith(reciprocal(21475), reciprocal(21000));
  for (const threads of [1, 2]) {
    const { status, stdout } = broken(`run scene.json --threads ${threads} --json`);
    expect([status, JSON.parse(stdout).verify.failures > 0]).toEqual([1, true]);
  }
  expect(broken('run scene.json').stdout).toMatch(/FAILED.*\n +entity \d+, ticks \d+ to \d+: v?[xyz] is /);
  expect(broken('run scene.json --verify off').status).toBe(0);
  expect(broken('verify')).toMatchObject({ status: 1, stdout: expect.stringContaining('FAILED') });
  expect(packageWith(reciprocal(21475), reciprocal(21475))('run scene.json').status).toBe(0);
});

test.each([
  ['a flier by one unit of position', { position: [0, 900, 0] }, 'x', 1, 'x'],
  ['a flier by one unit of velocity', { position: [0, 900, 0] }, 'velocityY', -1, 'vy'],
  ['a bouncing ball', { position: [0, 9, 0], restitution: 1 }, 'y', 1, 'y'],
  ['a sleeper', { position: [0, 1, 0], preset: 'item' }, 'z', 1, 'z'],
  ['an ended entity', { position: [0, 9, 0], preset: 'snowball' }, 'velocityY', 1, 'vy'],
  ['a dragged flier just past its bound', { position: [0, 900, 0], drag: 0.02 }, 'x', 27, 'x'],
])('a result that moves %s is caught', async (_, fields, column, change, quantity) => {
  const scenario = await loadScenario({ world: { ground: 0 }, entities: [fields] });
  const world = await ChunkWorld.create(scenario, (records) => checker.take(records));
  const checker = new FlightChecker(world.simulation);
  const check = (error) => {
    const { firstSlot } = world.load({ firstId: 0, count: 1 });
    checker.watch(firstSlot);
    world.simulation.step(100);
    world.simulation.store.columns[column][firstSlot] += error;
    return checker.finish();
  };
  expect(check(0)).toMatchObject({ checked: 1, failures: 0 });
  expect(check(change)).toMatchObject({ failures: 1, deviations: [{ id: 0, tick: 100, quantity }] });
});
