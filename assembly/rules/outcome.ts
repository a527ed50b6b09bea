/** What stage S found, as bits. The low three are the axes on which the entity is supported. */
export enum Outcome {
  /** Terrain changed the motion, so this tick was not free flight. */
  Touched = 8,
  OutOfRange = 16,
}
