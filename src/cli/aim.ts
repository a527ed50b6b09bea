import { Command } from 'commander';
import { printable } from '../core/words.js';
import { type AimOptions, type AimResult, aim, type Shot } from '../tools/aim/aim.js';
import { listFlag, numberFlag } from './flags.js';
import { decimal, report, table } from './layout.js';

function describeShots(shots: readonly Shot[]): string[] {
  const rows = shots.map(({ yaw, pitch, ticks, miss }) => [yaw, pitch, ticks, miss].map((value) => decimal(value)));
  return table([['yaw', 'pitch', 'ticks', 'miss'], ...rows]);
}

function describeAim({ speed, solutions, nearest }: AimResult, { to }: AimOptions): string[] {
  const point = `[${to.join(', ')}]`;
  if (!nearest) return [`At speed ${speed}, these reach ${point}:`, '', ...describeShots(solutions)];
  const ending = nearest.stoppedBy === null ? '' : `, which is stopped by ${printable(nearest.stoppedBy)}`;
  return [`At speed ${speed}, nothing reaches ${point}. The nearest miss${ending}:`, '', ...describeShots([nearest])];
}

export function aimCommand(fail: () => void): Command {
  return new Command('aim')
    .description("find the angles at which a scenario's first entity reaches a point")
    .argument('<file>', 'a scenario, in YAML or JSON')
    .requiredOption('--to <x,y,z>', "where the middle of the entity's bottom face is to pass", listFlag)
    .option('--ticks <n>', "the longest flight, in place of the scenario's ticks", numberFlag)
    .option('--tolerance <blocks>', 'a miss of up to this is a hit (default: 0.01)', numberFlag)
    .action(async (file: string, { json, ...options }: AimOptions & { json?: boolean }) => {
      const result = await aim(file, options);
      report(result, json, () => [
        ...describeAim(result, options),
        ...result.warnings.map((warning) => `Warning  ${warning}`),
      ]);
      if (result.nearest) fail();
    });
}
