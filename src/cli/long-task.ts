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

/** Replaces the last status, on a terminal only. */
function showStatus(line: string): void {
  const { isTTY, columns } = process.stderr;
  if (isTTY) process.stderr.write(CLEAR_LINE + line.slice(0, (columns || Infinity) - 1));
}

export async function whileSaying<Result>(status: string, work: () => Promise<Result>): Promise<Result> {
  showStatus(status);
  try {
    return await work();
  } finally {
    showStatus('');
  }
}

function drawBar(share: number, elapsedSeconds: number): void {
  const filled = Math.round(share * BAR_CELLS);
  const left = share > 0 ? `  ${Math.ceil((elapsedSeconds * (1 - share)) / share)} s left` : '';
  showStatus(
    `${'█'.repeat(filled)}${'░'.repeat(BAR_CELLS - filled)} ${String(Math.floor(share * 100)).padStart(3)}%${left}`,
  );
}

export async function longTask<Result>(
  work: (controls: { signal: AbortSignal; onProgress: (share: number) => void }) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const interrupt = (signal: (typeof STOP_SIGNALS)[number]) => controller.abort(new Interruption(signal));
  for (const signal of STOP_SIGNALS) process.once(signal, interrupt);
  const startedMs = performance.now();
  const onProgress = (share: number) => drawBar(share, (performance.now() - startedMs) / 1000);
  try {
    return await work({ signal: controller.signal, onProgress });
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, interrupt);
    showStatus('');
  }
}
