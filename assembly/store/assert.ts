import { Invariant } from '../abi/counters';
import { failAssertion } from './host';

/** A constant, so the release build drops whatever stands behind `if (IS_DEBUG)`. */
export const IS_DEBUG = !ASC_NO_ASSERT;

export function assertThat(holds: bool, invariant: Invariant, slot: i32): void {
  if (IS_DEBUG && !holds) failAssertion(invariant, slot);
}
