// Runs a scenario on both back ends, and compares all that they give.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runScenario, runSweep } from 'tickfall/node';
import { expect } from 'vitest';
import { folderWith } from './command.ts';

export async function expectSameRun(scenario, options = {}) {
  const folder = folderWith();
  const runOn = (backend) => runScenario(scenario, { ...options, backend, out: join(folder, `${backend}.csv`) });
  const [cpu, gpu] = [await runOn('cpu'), await runOn('gpu')];
  expect(readFileSync(join(folder, 'gpu.csv'), 'utf8')).toBe(readFileSync(join(folder, 'cpu.csv'), 'utf8'));
  const { hash, states, awakeEntityTicks, faults, verify } = cpu;
  expect(gpu).toMatchObject({ backend: 'gpu', hash, states, awakeEntityTicks, faults, verify });
  expect(gpu.warnings.filter((warning) => !warning.includes('software'))).toEqual(cpu.warnings);
  return gpu;
}

export async function expectSameSweep(scenario, options = {}) {
  const folder = folderWith();
  const [cpu, gpu] = await Promise.all(
    ['cpu', 'gpu'].map((backend) =>
      runSweep(scenario, { ...options, backend, out: join(folder, `${backend}.parquet`) }),
    ),
  );
  expect([gpu.backend, gpu.hits, gpu.best]).toEqual(['gpu', cpu.hits, cpu.best]);
  expect(readFileSync(join(folder, 'gpu.parquet')).equals(readFileSync(join(folder, 'cpu.parquet')))).toBe(true);
  return gpu;
}
