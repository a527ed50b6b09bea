// How an entity's fields and its preset combine into a free flight, before anything is rounded.

import type { Order } from '../../analytic/flight.js';
import type { Preset } from '../../analytic/presets.js';
import { InputError } from '../../core/errors.js';
import { lengthOf, perAxis, type Vector, ZERO } from '../../core/vector.js';
import type { EntityFields } from './fields.js';
import { launchDirection } from './launch.js';

/** In blocks and ticks. The start velocity is `launch` plus the `velocity` field. */
export interface Motion {
  readonly order: Order;
  readonly launch: Vector;
  readonly acceleration: Vector;
  readonly drag: Preset['drag'];
}

function aimOf({ speed, yaw, pitch }: EntityFields, { loftDegrees }: Preset): Vector | undefined {
  if ((speed ?? yaw ?? pitch) === undefined) return undefined;
  const look = launchDirection(yaw ?? 0, pitch ?? 0);
  if (!loftDegrees) return look;
  const lofted: Vector = [look[0], launchDirection(0, (pitch ?? 0) - loftDegrees)[1], look[2]];
  return perAxis((axis) => lofted[axis] / lengthOf(lofted));
}

/** The velocity that `speed`, `yaw` and `pitch` give. */
export function launchOf(fields: EntityFields, preset: Preset, aim = aimOf(fields, preset)): Vector {
  if (!aim) return ZERO;
  const speed = fields.speed ?? preset.speed;
  if (speed === undefined) {
    const problem = `needs a speed, and the ${fields.preset ?? 'ball'} preset has none. Add one, such as speed: 1.5.`;
    throw new InputError(problem, { field: [fields.yaw === undefined ? 'pitch' : 'yaw'] });
  }
  return [speed * aim[0], speed * aim[1], speed * aim[2]];
}

function accelerationOf(fields: EntityFields, preset: Preset, aim: Vector | undefined): Vector {
  if (fields.acceleration) {
    if (fields.gravity === undefined) return fields.acceleration;
    throw new InputError('cannot be given beside acceleration. Keep one of them.', { field: ['gravity'] });
  }
  const gravity = fields.gravity ?? preset.gravity;
  const heading = aim ?? fields.velocity ?? ZERO;
  const thrust = preset.thrust && lengthOf(heading) > 0 ? preset.thrust / lengthOf(heading) : 0;
  return perAxis((axis) => thrust * heading[axis] - (axis === 1 ? gravity : 0) + 0);
}

export function motionOf(fields: EntityFields, preset: Preset): Motion {
  const aim = aimOf(fields, preset);
  const given = typeof fields.drag === 'number' ? { horizontal: fields.drag, vertical: fields.drag } : fields.drag;
  return {
    order: fields.order ?? preset.order,
    launch: launchOf(fields, preset, aim),
    acceleration: accelerationOf(fields, preset, aim),
    drag: {
      horizontal: given?.horizontal ?? preset.drag.horizontal,
      vertical: given?.vertical ?? preset.drag.vertical,
    },
  };
}
