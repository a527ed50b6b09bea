// Balls that the user adds. They are like the first entity without its delay, and come after all of the scenario's.

import { WHOLE } from '../../../../../assembly/abi/units.js';
import { velocityToReach } from '../../../../analytic/inverses.js';
import { MAX_SPEED_BLOCKS } from '../../../../core/limits.js';
import { toBlocks } from '../../../../core/units.js';
import { difference, lengthOf, perAxis, type Vector } from '../../../../core/vector.js';
import { bodyOf, presetOf } from '../../../../engine/entities/body.js';
import { ORDER_BY_CODE } from '../../../../engine/entities/codes.js';
import { ACCELERATION, DRAG } from '../../../../engine/entities/columns.js';
import type { EntityFields } from '../../../../engine/entities/fields.js';
import { fieldDrawer } from '../../../../engine/entities/ranges.js';
import type { Scenario } from '../../../../formats/scenario/scenario.js';
import { type Aim, aimAlong, arcsTo } from '../../../aim/arcs.js';

/** A lob takes this long for each block of its way, and a little more. */
const TICKS_PER_BLOCK = 1.1;
const LEAST_FLIGHT_TICKS = 6;
const LONGEST_ARC_TICKS = 400;

/** A throw takes all the first entry's fields but these. */
const LEFT_OUT_FIELDS = ['count', 'file', 'delay', 'position', 'velocity', 'yaw', 'pitch'];

/** These are a scenario's own fields, so an entry that has them flies exactly as the throw does. */
export interface Launch extends Aim {
  readonly position: Vector;
  readonly speed: number;
}

export interface Throw {
  readonly tick: number;
  readonly launch: Launch;
}

/** The fields that every throw has. */
export function modelOf({ firstEntry = {}, seed }: Scenario): EntityFields {
  const kept = Object.entries(firstEntry).filter(([name]) => !LEFT_OUT_FIELDS.includes(name));
  return fieldDrawer(Object.fromEntries(kept), seed)(0);
}

export function entryOf(scenario: Scenario, launch: Launch): EntityFields {
  return { ...modelOf(scenario), ...launch };
}

const rounded = (value: number) => Number(value.toFixed(3)) + 0;

function lobTo(model: EntityFields, game: string, offset: Vector): Omit<Launch, 'position'> {
  const body = bodyOf({ ...model, speed: undefined }, game);
  const ticks = Math.round(LEAST_FLIGHT_TICKS + TICKS_PER_BLOCK * lengthOf(offset));
  const velocity = perAxis((axis) => {
    const [acceleration, drag] = [toBlocks(body[ACCELERATION[axis]]), body[DRAG[axis]] / WHOLE];
    return velocityToReach({ order: ORDER_BY_CODE[body.order], acceleration, drag }, offset[axis], ticks) ?? 0;
  });
  // The speed is rounded up, so that it still reaches. The arcs then allow for that, and for a preset's loft or thrust.
  const speed = Math.min(rounded(lengthOf(velocity) + 0.001), MAX_SPEED_BLOCKS);
  const direct = aimAlong(velocity);
  const gapOf = ({ pitch }: Aim) => Math.abs(pitch - direct.pitch);
  const [aim = direct] = arcsTo({ ...model, speed }, game, offset, 2 * ticks).sort((a, b) => gapOf(a) - gapOf(b));
  return { speed, ...aim };
}

/** Aims a free flight from `position` through `to`. It keeps the first entity's speed if that is enough. */
export function launchBetween(scenario: Scenario, position: Vector, to: Vector): Launch {
  const [model, offset] = [modelOf(scenario), difference(to, position)];
  const ownSpeed = model.speed ?? presetOf(model, scenario.game).speed ?? 0;
  const arcs = arcsTo({ ...model, speed: ownSpeed }, scenario.game, offset, LONGEST_ARC_TICKS);
  const { speed, yaw, pitch } = arcs.length > 1 ? { speed: ownSpeed, ...arcs[0] } : lobTo(model, scenario.game, offset);
  return { position, speed, yaw: rounded(yaw), pitch: rounded(pitch) };
}
