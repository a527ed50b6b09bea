/** The float64 words of a square in which entities end. */
export enum LandingWord {
  X,
  Z,
  All,
  /** How many of them the map picks out, such as a sweep's hits. */
  Marked,
  Count,
}

export interface Landings {
  /** In blocks. */
  readonly side: number;
  /** Packed `LandingWord`s, with places in blocks. */
  readonly squares: string;
}
