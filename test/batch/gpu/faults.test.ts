import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { runScenario, runSweep } from 'tickfall/node';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folderWith, ROOT, tickfall, tickfallJson } from '../../support/command.ts';
import { needGpu } from '../../support/needs.ts';
import { bucketScene, gridOf } from '../../support/sweeps.ts';

const SCENARIO = {
  ticks: 50,
  world: { ground: 0 },
  entities: [{ preset: 'classic', count: 300, position: { min: [0, 0, 0], max: [9, 1, 9] } }],
};

/** Has a method of WebGPU's go through `change`, until the test ends. */
async function tamper(kind, method, change) {
  const { prototype } = (await import('webgpu')).globals[kind];
  const own = prototype[method];
  prototype[method] = function (...given) {
    return change.call(this, (...changed) => own.apply(this, changed), ...given);
  };
  onTestFinished(() => Object.assign(prototype, { [method]: own }));
}

test('the command names its adapter, says if that is a software one, and ends', async (context) => {
  await needGpu(context);
  const folder = folderWith({ 's.json': SCENARIO });
  const { status, stdout } = tickfall('run s.json --backend gpu --json', folder);
  const { adapter, warnings, hash } = JSON.parse(stdout);
  expect([status, hash, adapter.name.length > 0]).toEqual([0, tickfallJson('run s.json', folder).hash, true]);
  expect([adapter.isSoftware, warnings.some((warning) => warning.includes('is a software one'))]).toEqual(
    new Array(2).fill(/swiftshader/i.test(adapter.name)),
  );
});

// This comes before any test that would leave a device with the true shader.
test('a shader that is one unit off fails the run and the sweep, and leaves no table', async (context) => {
  await needGpu(context);
  await tamper('GPUDevice', 'createShaderModule', (create, { code }) =>
    create({
      code: code.replace('velocity += acceleration;', 'velocity += acceleration + Vector(0, 0, i32(tick == 7));'),
    }),
  );
  const folder = folderWith();
  const options = { backend: 'gpu', out: join(folder, 'rows.csv') };
  await expect(runScenario(SCENARIO, { ...options, verify: 'off', chunkSize: 100 })).rejects.toThrow(
    /gave a wrong result: entity \d+ .*has z /,
  );
  await expect(runSweep(bucketScene(gridOf(3, 3), { preset: 'classic' }), options)).rejects.toThrow(
    'gave a wrong result',
  );
  expect(readdirSync(folder)).toEqual([]);
});

test('a device that is lost half way is an error', async (context) => {
  await needGpu(context);
  let encoders = 0;
  await tamper('GPUDevice', 'createCommandEncoder', function (create) {
    if (++encoders === 4) this.destroy();
    return create();
  });
  await expect(runScenario(SCENARIO, { backend: 'gpu', chunkSize: 50 })).rejects.toThrow(
    /the GPU .* (was lost|failed) .*use the cpu back end/,
  );
});

test('a long run is many short dispatches, and can be stopped', async (context) => {
  await needGpu(context);
  const [controller, spans] = [new AbortController(), []];
  await tamper('GPUQueue', 'writeBuffer', (write, buffer, offset, words) => {
    if (buffer.size < 400 && words.length > 50 && spans.push(words[1] - words[0]) === 100)
      controller.abort(new Error('enough'));
    write(buffer, offset, words);
  });
  const scenario = {
    ticks: 1e9,
    entities: [{ preset: 'classic', position: [0, 0, 0], gravity: 0, velocity: [0.00001, 0, 0] }],
  };
  await expect(runScenario(scenario, { backend: 'gpu', signal: controller.signal })).rejects.toThrow('enough');
  expect(Math.max(...spans)).toBeLessThanOrEqual(1024);
});

test.skipIf(process.platform !== 'linux')('with no adapter it says what to install, and does not fall back', () => {
  const folder = folderWith({ 's.json': SCENARIO });
  vi.stubEnv('VK_ICD_FILENAMES', join(folder, 'none.json'));
  onTestFinished(() => vi.unstubAllEnvs());
  expect(tickfall('run s.json --backend gpu', folder)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/--backend: .*Install (its driver|it again)/),
  });
});

test('so it does with no package', () => {
  const folder = folderWith({ 's.json': SCENARIO });
  for (const part of ['bin', 'dist', 'package.json']) cpSync(join(ROOT, part), join(folder, part), { recursive: true });
  expect(tickfall('run s.json --backend gpu', folder, join(folder, 'bin/tickfall.js'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('npm install webgpu'),
  });
});

test.each([
  [
    'run s.json',
    { entities: [{ position: [0, 0, 0], collideEntities: true }] },
    'cannot do entities that collide with each other. Remove collideEntities',
  ],
  [
    'run s.json',
    { ticks: 100, entities: [{ preset: 'tnt', position: [0, 0, 0], lifetime: 80, count: 2 }] },
    'Set power: 0',
  ],
  ['run s.json --trace t.csv', SCENARIO, 'and no trace'],
  ['run s.json --events e.csv', SCENARIO, 'and no events'],
  ['sweep s.json --redis redis://127.0.0.1:1', bucketScene(gridOf(2, 2)), 'Leave the queue out'],
])('%s is refused where a GPU cannot do it', (words, scenario, message) => {
  expect(tickfall(`${words} --backend gpu`, folderWith({ 's.json': scenario }))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('a GPU takes 256 sensors that stop entities, and refuses 257', async (context) => {
  await needGpu(context);
  const sensorAt = (_, x) => ({ name: `s${x}`, min: [x, 0, 0], max: [x + 1, 1, 1], onEnter: 'remove' });
  const runWith = (length) =>
    runScenario(
      {
        ticks: 60,
        sensors: Array.from({ length }, sensorAt),
        entities: [{ preset: 'classic', position: [255.5, 2, 0.5] }],
      },
      { backend: 'gpu' },
    );
  expect((await runWith(256)).states.removed).toBe(1);
  await expect(runWith(257)).rejects.toThrow('at most 256 sensors');
});
