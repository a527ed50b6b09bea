import type { EntityEntry } from '../../formats/scenario/schema.js';
import type { Variation } from '../../formats/scenario/sweep/variation.js';

/** What to write into a scenario so that it makes one launch. */
export interface Answer {
  /** The watched entry, for `entities`. */
  readonly entry: EntityEntry;
  /** The values of the varied keys that lie outside it, by those keys. */
  readonly elsewhere: Readonly<Record<string, unknown>>;
}

export function answerOf(variation: Variation, values: readonly unknown[]): Answer {
  const { axes, watch } = variation;
  const entry = Object.entries(variation.scenarioOf(values).entities[watch]).filter(([, value]) => value !== undefined);
  const elsewhere = axes.flatMap(({ key: { key, path } }, axis) =>
    path[0] === 'entities' && path[1] === watch ? [] : [[key, values[axis]]],
  );
  return { entry: Object.fromEntries(entry), elsewhere: Object.fromEntries(elsewhere) };
}
