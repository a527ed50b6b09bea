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

/** The server's answer to a page that asks for news. */
export interface ViewUpdate {
  /** It names the last reading of the scenario that worked. */
  readonly version: string;
  /** That reading, unless the page has it already. */
  readonly view?: ViewData;
  /** What is wrong with the file now, or else empty. */
  readonly mistake: string;
}
