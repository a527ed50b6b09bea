// Adds a scenario's file and line to an error about one of its fields.

import { type ErrorPlace, InputError } from '../../core/errors.js';
import type { Scenario } from './scenario.js';

/** The same error, with its file and line. */
export function located(error: unknown, { locate }: { locate(place: ErrorPlace): ErrorPlace }): unknown {
  return error instanceof InputError ? new InputError(error.problem, locate(error.place)) : error;
}

/** Runs `work`, and adds the file and line to a refusal of the scenario's entities, sweep or ticks. */
export function locating<Result>(scenario: Scenario, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw locatedIfOwn(error, scenario);
  }
}

export function locatedIfOwn(error: unknown, scenario: Scenario): unknown {
  const isOwn = error instanceof InputError && ['entities', 'sweep', 'ticks'].includes(String(error.place.field?.[0]));
  return isOwn ? located(error, scenario) : error;
}
