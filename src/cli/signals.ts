// Ctrl-C and its like. A handler cannot run while a large file is parsed, so none is set until there is something to
// clean up: before that, a signal simply ends the process.

import { constants } from 'node:os';
import { hasUnfinished } from '../core/files/unfinished.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
type StopSignal = (typeof STOP_SIGNALS)[number];

export const NOTHING_WRITTEN = 'nothing was written.';

export class Interruption extends Error {
  readonly exitStatus: number;

  constructor(signal: StopSignal, aftermath: string) {
    super(`interrupted; ${aftermath}`);
    this.exitStatus = 128 + constants.signals[signal];
  }
}

let task: { readonly controller: AbortController; readonly aftermath: string } | undefined;

/** The first signal asks the task to stop. A second one ends the process without waiting. */
function onSignal(signal: StopSignal): void {
  // The files are whole, and only the result is left to print.
  if (!task && !hasUnfinished()) return;
  const interruption = new Interruption(signal, task?.aftermath ?? NOTHING_WRITTEN);
  if (task && !task.controller.signal.aborted) {
    task.controller.abort(interruption);
    return;
  }
  process.stderr.write(`${process.stderr.isTTY ? '\n' : ''}tickfall: ${interruption.message}\n`);
  process.exit(interruption.exitStatus);
}

export function catchSignals(): void {
  for (const signal of STOP_SIGNALS)
    if (!process.listeners(signal).includes(onSignal as () => void)) process.on(signal, onSignal);
}

export function releaseSignals(): void {
  for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
}

/** `aftermath` tells the user what is left if the work is interrupted. */
export async function stoppable<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
  aftermath: string,
): Promise<Result> {
  task = { controller: new AbortController(), aftermath };
  catchSignals();
  try {
    return await work(task.controller.signal);
  } finally {
    task = undefined;
  }
}
