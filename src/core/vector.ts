/** The components are x, y and z, and y points up. */
export type Vector = readonly [number, number, number];

export type Axis = 0 | 1 | 2;

export const AXES: readonly Axis[] = [0, 1, 2];
export const AXIS_NAMES = ['x', 'y', 'z'] as const;
export const ZERO: Vector = [0, 0, 0];

export function perAxis<Component>(component: (axis: Axis) => Component): [Component, Component, Component] {
  return [component(0), component(1), component(2)];
}

export function difference(a: Vector, b: Vector): Vector {
  return perAxis((axis) => a[axis] - b[axis]);
}

export function dot(a: Vector, b: Vector): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** Unlike Math.hypot, a square root has the same bits in every engine. */
export function lengthOf(vector: Vector): number {
  return Math.sqrt(dot(vector, vector));
}

/** A box in units from the origin. Its faces belong to it. */
export interface UnitBox {
  readonly low: Vector;
  readonly high: Vector;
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

export function boxAt(low: Vector, size: Vector): BlockBox {
  return { low, high: perAxis((axis) => low[axis] + size[axis]) };
}

export function sizeOf({ low, high }: BlockBox): Vector {
  return difference(high, low);
}

export function moved(box: BlockBox, by: Vector): BlockBox {
  const low = perAxis((axis) => box.low[axis] + by[axis]);
  return boxAt(low, sizeOf(box));
}

/** Returns undefined if the boxes share no block. */
export function overlapOf(box: BlockBox, other: BlockBox): BlockBox | undefined {
  const low = perAxis((axis) => Math.max(box.low[axis], other.low[axis]));
  const high = perAxis((axis) => Math.min(box.high[axis], other.high[axis]));
  return AXES.every((axis) => low[axis] < high[axis]) ? { low, high } : undefined;
}
