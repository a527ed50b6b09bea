/**
 * The int32 words of a sensor's row. A corner takes four: x as a coarse coordinate, y in units, z as x, and then the units
 * that are left of x and of z, as two uint16. An absent box has its low above its high.
 */
export enum SensorWord {
  /** These bounds enclose all the boxes below. They are coarse on all three axes. */
  BoundsLow = 0,
  BoundsHigh = 4,
  Low = 8,
  High = 12,
  /** This is where the sensor was in the last step. */
  FormerLow = 16,
  FormerHigh = 20,
  /** A sensor that `Sweeps` travels from here through the next tick. */
  StartLow = 24,
  StartHigh = 28,
  KeyLow = 32,
  KeyHigh,
  OnEnter,
  /** It notices only entities on one of these layers. With all of them, it notices even those on none. */
  Mask,
  Sweeps,
  Count = 40,
}

export enum OnEnter {
  Report,
  Stick,
  Remove,
}
