import { Column } from '../../assembly/contract/entity.js';

/** Which of the kernel's columns each bitecs component shows, and under what name. */
const COMPONENT_COLUMNS = {
  Position: { x: Column.X, y: Column.Y, z: Column.Z },
  Velocity: { x: Column.VelocityX, y: Column.VelocityY, z: Column.VelocityZ },
  Acceleration: { x: Column.AccelerationX, y: Column.AccelerationY, z: Column.AccelerationZ },
  Body: {
    halfWidth: Column.HalfWidth,
    height: Column.Height,
    mass: Column.Mass,
    horizontalDrag: Column.HorizontalDrag,
    verticalDrag: Column.VerticalDrag,
    restitution: Column.Restitution,
    bounceFriction: Column.BounceFriction,
    groundDrag: Column.GroundDrag,
  },
  Status: { id: Column.Id, tag: Column.Tag, state: Column.State, bounces: Column.Bounces },
};

type Layout = typeof COMPONENT_COLUMNS;

/** Views on the kernel's memory, indexed by bitecs entity id. In units, and positions from the origin. */
export type Components = {
  readonly [Name in keyof Layout]: { readonly [Field in keyof Layout[Name]]: Readonly<Int32Array> };
};

/** Points components at `columns`. bitecs knows a component by its object, so those stay the same. */
export function bindComponents(columns: readonly Int32Array[], existing?: Components): Components {
  const components: Record<string, Record<string, Readonly<Int32Array>>> = existing ?? {};
  for (const [name, fields] of Object.entries(COMPONENT_COLUMNS)) {
    components[name] ??= {};
    for (const [field, column] of Object.entries(fields)) components[name][field] = columns[column];
  }
  return components as Components;
}
