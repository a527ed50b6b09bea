// With no gravity and no loss, a ball in a box room follows a triangle wave on each axis.

import { ORDERS } from '../../analytic/flight.js';
import { toUnits } from '../../core/units.js';
import { AXES, type Vector } from '../../core/vector.js';
import { type LawCheck, Worst } from './law-check.js';
import { createRoom } from './room.js';

const TICKS = 2000;
const ROOM: Vector = [9, 7, 12];
const SIZE = 0.25;
const START: Vector = [2.3, 3.1, 7.7];

const VELOCITIES: Readonly<Record<string, Vector>> = {
  slow: [0.03117, -0.01903, 0.04271],
  brisk: [0.71309, 0.43711, -0.90107],
  'many bounces a tick': [-83.12347, 41.70011, 120.00503],
};

/** Where a straight line at `unfolded` is, once folded between 0 and `span`. */
function triangleWave(unfolded: number, span: number): number {
  const phase = Math.abs(unfolded) % (2 * span);
  return Math.min(phase, 2 * span - phase);
}

export async function checkBilliardLaw(): Promise<LawCheck[]> {
  const world = await createRoom(ROOM);
  const balls = Object.entries(VELOCITIES).flatMap(([subject, velocity]) =>
    ORDERS.map((order) => ({
      entity: world.spawn({
        position: START,
        velocity,
        order,
        size: SIZE,
        gravity: 0,
        restitution: 1,
        bounceFriction: 0,
      }),
      launch: velocity,
      positions: new Worst({ law: 'billiard', subject, order, quantity: 'position', unit: 'units' }),
      speeds: new Worst({ law: 'billiard', subject, order, quantity: 'speed', unit: 'units' }),
    })),
  );
  while (world.tick < TICKS) {
    world.step();
    for (const { entity, launch, positions, speeds } of balls) {
      const { position, velocity, bounces } = world.get(entity);
      for (const axis of AXES) {
        const least = axis === 1 ? 0 : toUnits(SIZE / 2);
        const unfolded = toUnits(START[axis]) - least + toUnits(launch[axis]) * world.tick;
        const expected = least + triangleWave(unfolded, toUnits(ROOM[axis] - SIZE));
        positions.note({ error: Math.abs(toUnits(position[axis]) - expected), bound: bounces });
        speeds.note({ error: Math.abs(toUnits(Math.abs(velocity[axis]) - Math.abs(launch[axis]))), bound: 0 });
      }
    }
  }
  world.dispose();
  return balls.flatMap(({ positions, speeds }) => [positions.check, speeds.check]);
}
