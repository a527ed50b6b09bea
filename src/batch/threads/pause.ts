import { setImmediate } from 'node:timers/promises';

/** Lets the thread do other things, such as hear Ctrl-C, and throws if the signal has come. */
export async function pauseFor(signal: AbortSignal | undefined): Promise<void> {
  await setImmediate();
  signal?.throwIfAborted();
}
