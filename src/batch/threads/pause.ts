import { setImmediate } from 'node:timers/promises';

/** Yields to the event loop, so that Ctrl-C is noticed, and throws if the signal has been aborted. */
export async function pauseFor(signal: AbortSignal | undefined): Promise<void> {
  await setImmediate();
  signal?.throwIfAborted();
}
