// What sensors last saw of the entities whose size, layers or `ignore` the host has changed since the last step. With
// that, the next step can tell which sensors they have entered and left. See assembly/commands/former-bodies.ts.

import type { Columns } from '../entities/columns.js';
import type { Kernel } from '../kernel/kernel.js';
import type { Workspace } from '../kernel/workspace.js';

/** The columns by which a sensor notices an entity, besides its place. */
export const SENSED_COLUMNS = ['halfWidth', 'height', 'layers', 'loneLayers', 'ignoredLow', 'ignoredHigh'] as const;

/** An entity's id, and then its SENSED_COLUMNS. */
export type FormerBody = readonly number[];

export class FormerBodies {
  private readonly byId = new Map<number, FormerBody>();

  /** In rising order of id. */
  get rows(): FormerBody[] {
    return [...this.byId.values()].sort((a, b) => a[0] - b[0]);
  }

  /** Call this before the columns change. */
  keep(columns: Columns, slot: number): void {
    const id = columns.id[slot];
    if (!this.byId.has(id)) this.byId.set(id, [id, ...SENSED_COLUMNS.map((name) => columns[name][slot])]);
  }

  forget(id: number): void {
    this.byId.delete(id);
  }

  replace(rows?: readonly FormerBody[]): void {
    if (this.byId.size > 0) this.byId.clear();
    if (rows) for (const row of rows) this.byId.set(row[0], row);
  }

  /** Gives them to the kernel for its next `senseTeleports`. */
  lend({ exports }: Kernel, workspace: Workspace): void {
    if (this.byId.size === 0) return;
    const words = this.rows.flat();
    workspace.take(words.length).set(words);
    exports.useFormerBodies(workspace.address, this.byId.size);
  }
}
