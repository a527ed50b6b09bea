// An entity's box against the shapes of blocks.
import { AXES, add, dot, max, min, subtract } from './integers.ts';

export function boxOf({ p, halfWidth, height }) {
  return { low: [p[0] - halfWidth, p[1], p[2] - halfWidth], high: [p[0] + halfWidth, p[1] + height, p[2] + halfWidth] };
}

/** The blocks that have a face flush against the entity's face on one side of `axis`, or within `reach` of it. */
export function touching(entity, terrain, axis, direction, reach = 1n) {
  const { low, high } = boxOf(entity);
  const beyond = direction < 0n ? low[axis] - reach : high[axis];
  return terrain
    .shapesIn({ low: low.with(axis, beyond), high: high.with(axis, beyond + reach) })
    .map(({ block }) => block);
}

export const grown = ({ low, high }, by) => ({ low: add(low, [-by, -by, -by]), high: add(high, [by, by, by]) });

const FACES = [
  ['west', 'east'],
  ['down', 'up'],
  ['north', 'south'],
];

export const impactOn = (axis, travel, { block, cell, point }) => ({
  face: FACES[axis][Number(travel < 0n)],
  block: block.name,
  blockPosition: cell,
  point,
});

export const restitutionOf = (entity, block) =>
  block.isRestitutionSet ? block.restitution : max(entity.restitution, block.restitution);

/** The shape that an impact names, with the point of it. Of equals, the first by y, z and x. */
export function shapeHit(entity, terrain, axis, travel) {
  const box = boxOf(entity);
  const face = travel < 0n ? box.low[axis] : box.high[axis];
  const layerOf = ({ low, high }) => ({
    low: low.with(axis, travel < 0n ? face - 1n : face),
    high: high.with(axis, travel < 0n ? face : face + 1n),
  });
  const middle = AXES.map((each) => (each === axis ? face : box.low[each] + (box.high[each] - box.low[each]) / 2n));
  const against = terrain.shapesIn(layerOf(box));
  return (against.length > 0 ? against : terrain.shapesIn(layerOf(grown(box, 1n))))
    .map((shape) => {
      const point = AXES.map((each) => max(shape.low[each], min(middle[each], shape.high[each])));
      return { ...shape, point, distance: dot(subtract(point, middle), subtract(point, middle)) };
    })
    .sort(
      (a, b) =>
        Number(
          restitutionOf(entity, b.block) - restitutionOf(entity, a.block) ||
            b.block.restitution - a.block.restitution ||
            a.distance - b.distance,
        ) ||
        a.cell[1] - b.cell[1] ||
        a.cell[2] - b.cell[2] ||
        a.cell[0] - b.cell[0],
    )[0];
}
