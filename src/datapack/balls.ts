// A scenario's entities as a pack has them: scores, and the kind of tick that they need.
import { Column, Contact, Division } from '../../assembly/contract/entity.js';
import { NEVER_TICK, WHOLE } from '../../assembly/contract/units.js';
import { ChunkWorld } from '../batch/chunk-world.js';
import { InputError } from '../core/errors.js';
import { MAX_DATAPACK_ENTITIES } from '../core/limits.js';
import { AXES, AXIS_NAMES, type Axis, perAxis, type Vector } from '../core/vector.js';
import { grouped } from '../core/words.js';
import { ORDER_BY_CODE } from '../entities/codes.js';
import type { Order } from '../laws/flight.js';
import type { Scenario } from '../scenario/scenario.js';

/** What decides a ball's commands. Its coefficients are scores, so balls that differ only in those share them. */
export interface Kind {
  readonly order: Order;
  readonly truncates: boolean;
  readonly acceleratedAxes: readonly Axis[];
  readonly draggedAxes: readonly Axis[];
  readonly hasGroundDrag: boolean;
  readonly hasLifetime: boolean;
}

export interface Ball {
  readonly kind: Kind;
  /** In units, from the origin. */
  readonly position: Vector;
  readonly velocity: Vector;
  /** By objective, without the namespace: all that its kind reads besides those two. */
  readonly settings: Readonly<Record<string, number>>;
}

export const keptScoreOn = (axis: Axis) => (axis === 1 ? 'kept_vertical' : 'kept_horizontal');

function ballOf(value: (column: Column) => number): Ball {
  const dragOn = (axis: Axis) => value(axis === 1 ? Column.VerticalDrag : Column.HorizontalDrag);
  const kind = {
    order: ORDER_BY_CODE[value(Column.Order)],
    truncates: value(Column.Division) === Division.Truncate,
    acceleratedAxes: AXES.filter((axis) => value(Column.AccelerationX + axis) !== 0),
    draggedAxes: AXES.filter((axis) => dragOn(axis) !== 0),
    hasGroundDrag: value(Column.GroundDrag) !== 0,
    hasLifetime: value(Column.ExpiryTick) !== NEVER_TICK,
  };
  const settings = {
    ...Object.fromEntries(
      kind.acceleratedAxes.map((axis) => [`a${AXIS_NAMES[axis]}`, value(Column.AccelerationX + axis)]),
    ),
    ...Object.fromEntries(kind.draggedAxes.map((axis) => [`r${AXIS_NAMES[axis]}`, 0])),
    ...Object.fromEntries(kind.draggedAxes.map((axis) => [keptScoreOn(axis), WHOLE - dragOn(axis)])),
    restitution: value(Column.Restitution),
    kept_in_bounce: WHOLE - value(Column.BounceFriction),
    rest_speed: value(Column.RestSpeed),
    ...(kind.hasGroundDrag && { landed: 0, kept_on_ground: WHOLE - value(Column.GroundDrag) }),
    ...(kind.hasLifetime && { ticks_left: value(Column.ExpiryTick) }),
  };
  const vectorAt = (columnX: Column) => perAxis((axis) => value(columnX + axis));
  return { kind, position: vectorAt(Column.X), velocity: vectorAt(Column.VelocityX), settings };
}

function refuseSwept({ groups }: Scenario): void {
  for (const [index, { body, columns }] of groups.entries()) {
    const valuesOf = (column: Column) => columns?.get(column) ?? [body[column]];
    if (!valuesOf(Column.Contact).includes(Contact.Swept)) continue;
    const problem = [...valuesOf(Column.Layers)].some((layers) => layers !== 0)
      ? 'entities that collide cannot be exported. Remove collideEntities, and set contact: scoreboard'
      : 'commands cannot run the swept rule. In each entry, set contact: scoreboard, or preset: classic with its gravity of 0.002';
    throw new InputError(`${problem}; remove any size, mass and onImpact; and tune it again.`, {
      field: ['entities', index],
    });
  }
}

/** As a run of the scenario starts them, random fields included. */
export async function ballsOf(scenario: Scenario): Promise<Ball[]> {
  const { entityCount } = scenario;
  if (entityCount === 0 || entityCount > MAX_DATAPACK_ENTITIES) {
    const problem = `a pack holds from 1 to ${grouped(MAX_DATAPACK_ENTITIES)} entities, and this has ${grouped(entityCount)}`;
    throw new InputError(`${problem}. ${entityCount === 0 ? 'Add one' : 'Use fewer'}.`, { field: ['entities'] });
  }
  refuseSwept(scenario);
  const world = await ChunkWorld.create(scenario, () => {});
  const { firstSlot } = world.load({ firstId: 0, count: entityCount });
  const { columns } = world.simulation.store;
  return Array.from({ length: entityCount }, (_, id) => ballOf((column) => columns[column][firstSlot + id]));
}
