// What every long command has: a progress bar on a terminal, and a clean stop on Ctrl-C.
import { constants } from 'node:os';

const BAR_CELLS = 30;
const CLEAR_LINE = '\r\x1b[K';
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export class Interruption extends Error {
  readonly exitStatus: number;

  constructor(signal: (typeof STOP_SIGNALS)[number]) {
    super('interrupted; nothing was written.');
    this.exitStatus = 128 + constants.signals[signal];
  }
}

function drawBar(share: number, elapsedSeconds: number): void {
  const filled = Math.round(share * BAR_CELLS);
  const left = share > 0 ? `  ${Math.ceil((elapsedSeconds * (1 - share)) / share)} s left` : '';
  const line = `${'█'.repeat(filled)}${'░'.repeat(BAR_CELLS - filled)} ${String(Math.floor(share * 100)).padStart(3)}%${left}`;
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || Infinity) - 1));
}

export async function longTask<Result>(
  work: (controls: { signal: AbortSignal; onProgress?: (share: number) => void }) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const interrupt = (signal: (typeof STOP_SIGNALS)[number]) => controller.abort(new Interruption(signal));
  // Only the first is caught, so a second Ctrl-C ends the process at once.
  for (const signal of STOP_SIGNALS) process.once(signal, interrupt);
  const startedMs = performance.now();
  const { isTTY } = process.stderr;
  const onProgress = isTTY ? (share: number) => drawBar(share, (performance.now() - startedMs) / 1000) : undefined;
  try {
    return await work({ signal: controller.signal, onProgress });
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, interrupt);
    if (isTTY) process.stderr.write(CLEAR_LINE);
  }
}
