// Turns a scenario's entities into the scores of a pack, and the kind of tick function that each needs.

import { Division } from '../../../assembly/abi/entity.js';
import { NEVER_TICK, WHOLE } from '../../../assembly/abi/units.js';
import type { Order } from '../../analytic/flight.js';
import { InputError } from '../../core/errors.js';
import { MAX_DATAPACK_ENTITIES } from '../../core/limits.js';
import { AXES, AXIS_NAMES, type Axis, perAxis, type Vector } from '../../core/vector.js';
import { grouped } from '../../core/words.js';
import { ORDER_BY_CODE } from '../../engine/entities/codes.js';
import {
  ACCELERATION,
  type ColumnName,
  type ColumnVector,
  DRAG,
  POSITION,
  VELOCITY,
} from '../../engine/entities/columns.js';
import { contactRulesOf, hasDelay, hasPower } from '../../engine/entities/groups.js';
import { sensorKey } from '../../engine/entities/sensor-names.js';
import { ChunkWorld } from '../../engine/simulation/chunk-world.js';
import type { Scenario } from '../../formats/scenario/scenario.js';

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
  /** What sensors and other balls test their masks against. */
  readonly layers: number;
  /** Set if it collides with other balls. */
  readonly collider?: { readonly mask: number; readonly radiusUnits: number };
  /** The other scores that its kind reads, by the objective's name without the namespace. */
  readonly settings: Readonly<Record<string, number>>;
}

export const keptScoreOn = (axis: Axis) => (axis === 1 ? 'kept_vertical' : 'kept_horizontal');

/** The name spells out the kind, so that a ball from an earlier export never gets a tick that needs other scores. */
export function nameOf({ order, truncates, acceleratedAxes, draggedAxes, hasGroundDrag, hasLifetime }: Kind): string {
  const axesOf = (prefix: string, axes: Kind['draggedAxes']) =>
    axes.length > 0 && prefix + axes.map((axis) => AXIS_NAMES[axis]).join('');
  const traits = [
    axesOf('a', acceleratedAxes),
    axesOf('d', draggedAxes),
    truncates && 'truncate',
    hasGroundDrag && 'ground',
    hasLifetime && 'lifetime',
  ];
  return [order.toLowerCase(), ...traits.filter(Boolean)].join('_');
}

/** `sensorNumbers` gives each sensor's place in the order of names, by its key. */
function ballOf(value: (column: ColumnName) => number, sensorNumbers: ReadonlyMap<string, number>): Ball {
  const ignored = sensorNumbers.get([value('ignoredLow'), value('ignoredHigh')].join());
  const collider = value('layers') === 0 ? undefined : { mask: value('mask'), radiusUnits: value('pointRadius') };
  const dragOn = (axis: Axis) => value(DRAG[axis]);
  const kind = {
    order: ORDER_BY_CODE[value('order')],
    truncates: value('division') === Division.Truncate,
    acceleratedAxes: AXES.filter((axis) => value(ACCELERATION[axis]) !== 0),
    draggedAxes: AXES.filter((axis) => dragOn(axis) !== 0),
    hasGroundDrag: value('groundDrag') !== 0,
    hasLifetime: value('expiryTick') !== NEVER_TICK,
  };
  const settings = {
    ...Object.fromEntries(kind.acceleratedAxes.map((axis) => [`a${AXIS_NAMES[axis]}`, value(ACCELERATION[axis])])),
    ...Object.fromEntries(kind.draggedAxes.map((axis) => [`r${AXIS_NAMES[axis]}`, 0])),
    ...Object.fromEntries(kind.draggedAxes.map((axis) => [keptScoreOn(axis), WHOLE - dragOn(axis)])),
    restitution: value('restitution'),
    kept_in_bounce: WHOLE - value('bounceFriction'),
    rest_speed: value('restSpeed'),
    landed: 0,
    ...(kind.hasGroundDrag && { kept_on_ground: WHOLE - value('groundDrag') }),
    ...(kind.hasLifetime && { ticks_left: value('expiryTick') }),
    ...(ignored !== undefined && { ignored }),
    ...(ignored !== undefined && value('ignoringAges') > 0 && { ignore_ticks: value('ignoringAges') - 1 }),
    ...(collider && { radius: collider.radiusUnits, layers: value('layers'), mask: collider.mask }),
  };
  const vectorAt = (vector: ColumnVector) => perAxis((axis) => value(vector[axis]));
  const layers = value('layers') || value('loneLayers') ^ 1;
  return { kind, position: vectorAt(POSITION), velocity: vectorAt(VELOCITY), layers, collider, settings };
}

function refuseDelaysAndExplosions({ groups, entityCount, firstEntry }: Scenario): void {
  // A lone entity has nothing to push, so the power that its preset gives it changes nothing.
  const countsPower = entityCount > 1 || firstEntry?.power !== undefined;
  for (const [index, group] of groups.entries()) {
    const refusal = (field: string, problem: string) => new InputError(problem, { field: ['entities', index, field] });
    if (hasDelay(group)) throw refusal('delay', 'a pack starts all its balls at once. Remove the delay.');
    if (countsPower && hasPower(group)) throw refusal('power', 'the balls of a pack cannot explode. Set power: 0.');
  }
}

function refuseOtherRules({ groups }: Scenario): void {
  for (const [index, group] of groups.entries()) {
    const rule = contactRulesOf(group).find((each) => each !== 'scoreboard');
    if (!rule) continue;
    const problem = `commands cannot run the ${rule} rule. In each entry, set contact: scoreboard, or preset: classic with its gravity of 0.002`;
    const remedy =
      'remove any mass, onImpact, stepHeight and buoyancy, and any size unless it collides; and tune it again.';
    throw new InputError(`${problem}; ${remedy}`, {
      field: ['entities', index],
    });
  }
}

/** Gives the balls as a run of the scenario would start them, with their random fields drawn. */
export async function ballsOf(scenario: Scenario): Promise<Ball[]> {
  const { entityCount } = scenario;
  if (entityCount === 0 || entityCount > MAX_DATAPACK_ENTITIES) {
    const problem = `a pack holds from 1 to ${grouped(MAX_DATAPACK_ENTITIES)} entities, and this has ${grouped(entityCount)}`;
    throw new InputError(`${problem}. ${entityCount === 0 ? 'Add one' : 'Use fewer'}.`, { field: ['entities'] });
  }
  refuseOtherRules(scenario);
  refuseDelaysAndExplosions(scenario);
  const world = await ChunkWorld.create(scenario, () => {});
  const { firstSlot } = world.load({ firstId: 0, count: entityCount });
  const { columns } = world.simulation.store;
  const sensorNumbers = new Map(scenario.sensors.map(({ name }, number) => [sensorKey(name).join(), number]));
  return Array.from({ length: entityCount }, (_, id) =>
    ballOf((column) => columns[column][firstSlot + id], sensorNumbers),
  );
}
