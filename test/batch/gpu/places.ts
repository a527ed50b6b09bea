// Scenarios that are written around the origin, moved to where frames meet or end.
import { REACH_BLOCKS } from '../../../dist/src/core/limits.js';

/** Each is a name, and the place to which the scenario's origin goes. */
export const PLACES = [
  ["a corner of the origin's frame", [20_000, 0, -20_000]],
  ['a far corner of four frames', [-29_980_000, 0, 60_000]],
  ['the end of the world', [REACH_BLOCKS - 12, 0, -12_345_678]],
];

export function movedBy(offset, { world, sensors, entities, ...rest }) {
  // Rounding keeps a sum to the five decimals of a unit.
  const point = (place) => place.map((blocks, axis) => Number((blocks + offset[axis]).toFixed(5)));
  const box = (each) => ({ ...each, min: point(each.min), max: point(each.max) });
  return {
    ...rest,
    world: {
      ...world,
      origin: [0, 0, 0],
      fill: world.fill.map((each) => ({ ...each, from: point(each.from), to: point(each.to) })),
    },
    sensors: sensors.map(box),
    entities: entities.map(({ position, ...fields }) => ({
      ...fields,
      position: position.min ? box(position) : point(position),
    })),
  };
}
