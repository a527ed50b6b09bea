// Numbers that the rules use, in the kernel and in the shader.

/** What a tick found, as bits. The low three are the axes on which the entity ends in resting contact. */
export enum Outcome {
  /** Terrain changed the motion, so this tick was not free flight. */
  Touched = 8,
  OutOfRange = 16,
  /** The entity came to touch terrain that is not loaded. */
  Unloaded = 32,
  /** Something other than a contact changed the motion, such as a fluid, so this tick was not free flight either. */
  Irregular = 64,
  /** A pearl has hit. */
  Arrived = 128,
}

/** The collision response of a swept entity to a face. */
export enum Answer {
  /** The face holds the entity up. */
  Support,
  /** The face holds it up after a fall that is worth an event. */
  Landing,
  Bounce,
}

/** This stands in place of the axes of a contact when the entity has met a sensor that stops it. */
export const SENSOR_FACE = 8;

/** A contact is on one, two or three axes. Each of these has a bit for every set of axes of that size. */
export const FACES = (1 << 0b001) | (1 << 0b010) | (1 << 0b100);
export const EDGES = (1 << 0b011) | (1 << 0b101) | (1 << 0b110);
export const CORNERS = 1 << 0b111;

/** A search for slipperiness returns this if it finds no shape. */
export const NOTHING_THERE = 2147483647;
