// What a thread and the GPU's owner say to each other about one chunk, over a port of its own:
// a `Greeting` to the thread, its `Order`, counts of ticks done, the order's words again, and its `Verdict`.

import { on } from 'node:events';
import type { MessagePort } from 'node:worker_threads';
import type { Load } from './pace.js';
import type { SceneImage } from './scene.js';

export interface Greeting {
  /** All threads have the same scene, so only the first chunk brings it. */
  readonly wantsScene: boolean;
}

export interface Order {
  readonly scene: SceneImage | undefined;
  /** The chunk's store. Its first `resultWords` come back changed. */
  readonly words: Int32Array<ArrayBuffer>;
  readonly resultWords: number;
  /** With the words that are of the chunk. */
  readonly settings: Int32Array<ArrayBuffer>;
  readonly ticks: number;
  readonly ruleBits: number;
  readonly load: Load;
}

export type Progress = number | Order['words'];

/** The first difference between the GPU's results and the kernel's, in words, or null. */
export type Verdict = string | null;

/** Each call gives the next message, or nothing once the port has closed. */
export function inboxOf(port: MessagePort): <Message>() => Promise<Message | undefined> {
  const messages = on(port, 'message', { close: ['close'] });
  return async () => (await messages.next()).value?.[0];
}
