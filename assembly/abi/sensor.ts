/** The int32 words of a sensor's row. A corner takes four: x, y, z and 0. An absent box has its low above its high. */
export enum SensorWord {
  /** These bounds enclose both of the boxes below. */
  BoundsLow = 0,
  BoundsHigh = 4,
  Low = 8,
  High = 12,
  /** This is where the sensor was in the last step. */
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
