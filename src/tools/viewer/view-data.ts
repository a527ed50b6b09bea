/** All that the page gets of a scenario. It reads the entities itself, so that tuning them is the same as editing the file. */
export interface ViewData {
  /** The file's name, without its folder. */
  readonly name: string;
  readonly text: string;
  /** Overrides the scenario's `ticks`. */
  readonly ticks?: number;
  /** A packed snapshot of the terrain. */
  readonly world: string;
  /** The packed bytes of each CSV file, by its path as the scenario spells it. */
  readonly tables: readonly (readonly [path: string, bytes: string])[];
  readonly warnings: readonly string[];
}

export type ViewUpdate = ViewData | { readonly error: string };
