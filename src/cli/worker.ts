import { Command } from 'commander';
import { runWorker, type WorkerOptions } from '../batch/queue/worker.js';
import { counted } from '../core/words.js';
import { numberFlag } from './flags.js';
import { report } from './layout.js';
import { longTask, notify } from './long-task.js';

export function workerCommand(): Command {
  return new Command('worker')
    .description('work on the sweeps in a queue, until it is stopped')
    .requiredOption('--redis <url>', 'as in redis://:password@host:6379')
    .option('--threads <n>', 'default: every core', numberFlag)
    .action(({ json, ...options }: WorkerOptions & { json?: boolean }) =>
      longTask(async ({ signal }) => {
        const result = await runWorker({ ...options, signal, onNotice: notify });
        report(result, json, ({ shards, rows }) => [`Did ${counted(shards, 'shard')}, with ${counted(rows, 'row')}.`]);
        signal.throwIfAborted();
      }, 'other workers take what is left.'),
    );
}
