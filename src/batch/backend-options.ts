// What the library's calls take and give that says where a batch is stepped.

import { MAX_THREADS } from '../core/limits.js';
import { choice, integerIn } from '../core/schema.js';
import type { Adapter } from './gpu/adapter.js';

export const backendSchema = choice(['cpu', 'gpu']);
export const threadsSchema = integerIn(1, MAX_THREADS);

export type Backend = 'cpu' | 'gpu';

export interface BackendResult {
  readonly backend: Backend;
  /** Null on the CPU. */
  readonly adapter: Adapter | null;
}
