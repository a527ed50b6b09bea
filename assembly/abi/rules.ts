// Numbers that the rules use, in the kernel and in the shader.

/** What a tick found, as bits. The low three are the axes on which the entity ends in resting contact. */
export enum Outcome {
  /** Terrain changed the motion, so this tick was not free flight. */
  Touched = 8,
  OutOfRange = 16,
  /** The entity came to touch terrain that is not loaded. */
  Unloaded = 32,
}

/** How a face answers a swept entity. */
export enum Answer {
  /** The face holds the entity up. */
  Support,
  /** Support, after a fall that is worth an event. */
  Landing,
  Bounce,
}

/** In place of the axes of a contact: a sensor that stops entities. */
export const SENSOR_FACE = 8;

/** Bit n is set if the mask of axes n stands for a face, an edge or a corner. */
export const FACES = (1 << 0b001) | (1 << 0b010) | (1 << 0b100);
export const EDGES = (1 << 0b011) | (1 << 0b101) | (1 << 0b110);
export const CORNERS = 1 << 0b111;

export const NOTHING_THERE = 2147483647;
