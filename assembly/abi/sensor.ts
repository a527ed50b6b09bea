/** The int32 words of a sensor's row. A corner is four: x, y, z and 0. A box that is not there has low above high. */
export enum SensorWord {
  /** The kernel writes these, around both of the boxes below. */
  BoundsLow = 0,
  BoundsHigh = 4,
  Low = 8,
  High = 12,
  /** As of the last step. */
  FormerLow = 16,
  FormerHigh = 20,
  KeyLow = 24,
  KeyHigh,
  OnEnter,
  Count = 28,
}

export enum OnEnter {
  Report,
  Stick,
  Remove,
}
