/** x, y, z. Y is up. */
export type Vector = readonly [number, number, number];

export type Axis = 0 | 1 | 2;

export const AXES: readonly Axis[] = [0, 1, 2];
export const AXIS_NAMES = ['x', 'y', 'z'] as const;
export const ZERO: Vector = [0, 0, 0];

export function perAxis<Component>(component: (axis: Axis) => Component): [Component, Component, Component] {
  return [component(0), component(1), component(2)];
}

/** Unlike Math.hypot, a square root has the same bits in every engine. */
export function lengthOf([x, y, z]: Vector): number {
  return Math.sqrt(x * x + y * y + z * z);
}

/** Whole blocks from `low` up to, but not including, `high`. */
export interface BlockBox {
  readonly low: Vector;
  readonly high: Vector;
}

/** The box with these two blocks at opposite corners. */
export function boxBetween(from: Vector, to: Vector): BlockBox {
  return {
    low: perAxis((axis) => Math.min(from[axis], to[axis])),
    high: perAxis((axis) => Math.max(from[axis], to[axis]) + 1),
  };
}

export function unionOf(box: BlockBox | undefined, other: BlockBox): BlockBox {
  if (!box) return other;
  return {
    low: perAxis((axis) => Math.min(box.low[axis], other.low[axis])),
    high: perAxis((axis) => Math.max(box.high[axis], other.high[axis])),
  };
}
