import { Document, isMap, visit } from 'yaml';
import type { EntityEntry, ScenarioData } from '../../formats/scenario/schema.js';
import type { Variation } from '../../formats/scenario/sweep/variation.js';

/** What to write into a scenario so that it makes one launch. */
export interface Answer {
  /** The watched entry, with the values that were found. */
  readonly entry: EntityEntry;
  /** Each top-level key of the scenario that holds a varied value, whole. These take the place of the scenario's own. */
  readonly changes: Partial<ScenarioData>;
}

/** `ticks` are given if they took the place of the scenario's. */
export function answerOf(variation: Variation, values: readonly unknown[], ticks?: number): Answer {
  // The copy has no fields that are undefined, and shares nothing with the caller's scenario.
  const scenario: ScenarioData = JSON.parse(JSON.stringify(variation.scenarioOf(values)));
  const changed = Object.entries(scenario).filter(([name]) => variation.changes(name as keyof ScenarioData));
  return {
    entry: scenario.entities[variation.watch],
    changes: { ...(ticks !== undefined && { ticks }), ...Object.fromEntries(changed) },
  };
}

/** Writes each entity, sensor and fill on one line, as scenarios have them. */
export function yamlOf({ changes }: Answer): string {
  const document = new Document(changes);
  visit(document, {
    Collection(key, node) {
      const isItem = typeof key === 'number';
      node.flow = isItem || (!isMap(node) && !node.items.some(isMap));
      return node.flow ? visit.SKIP : undefined;
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false }).trimEnd();
}
