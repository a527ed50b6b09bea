import type { ColumnName, Columns } from '../entities/columns.js';

/** Which of the kernel's columns each bitecs component shows, and under what name. */
const COMPONENT_COLUMNS = {
  Position: { x: 'x', y: 'y', z: 'z', anchor: 'anchor' },
  Velocity: { x: 'velocityX', y: 'velocityY', z: 'velocityZ' },
  Acceleration: { x: 'accelerationX', y: 'accelerationY', z: 'accelerationZ' },
  Body: {
    halfWidth: 'halfWidth',
    height: 'height',
    mass: 'mass',
    horizontalDrag: 'horizontalDrag',
    verticalDrag: 'verticalDrag',
    restitution: 'restitution',
    bounceFriction: 'bounceFriction',
    groundDrag: 'groundDrag',
  },
  Status: { id: 'id', tag: 'tag', state: 'state', bounces: 'bounces' },
} as const;

type Layout = typeof COMPONENT_COLUMNS;

/**
 * Views on the kernel's memory, indexed by bitecs entity id, in units. A position counts from the origin while its
 * `anchor` is 0, and otherwise from the middle of the frame that the anchor names.
 */
export type Components = {
  readonly [Name in keyof Layout]: { readonly [Field in keyof Layout[Name]]: Readonly<Int32Array> };
};

/** Points components at `columns`. bitecs knows a component by its object, so those stay the same. */
export function bindComponents(columns: Columns, existing?: Components): Components {
  const components: Record<string, Record<string, Readonly<Int32Array>>> = existing ?? {};
  for (const [name, fields] of Object.entries(COMPONENT_COLUMNS)) {
    components[name] ??= {};
    for (const [field, column] of Object.entries(fields)) components[name][field] = columns[column as ColumnName];
  }
  return components as Components;
}
