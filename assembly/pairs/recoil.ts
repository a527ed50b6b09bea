// What a collision does to the velocity of one of its two entities.

import { Column } from '../abi/columns.generated';
import { squareRoot } from '../math/integer';
import { along, nonZeroAxes, partOf, subtract } from '../math/vector';
import { stopAxis } from '../rules/flight';
import { supportedAxes } from '../rules/swept/support';
import { get, set, setVector } from '../store/lane';
import { doneBy, TICK_END } from './legs';
import { Mover } from './mover';

/** Rounding alone can put the end of a leg so far from where its velocity leads. */
const ROUNDING_UNITS = 4;

/**
 * To keep energy, a bounce off terrain ends its leg lower than its velocity leads. The leg after a collision
 * follows the velocity, and so would make height from nothing. This takes that height out of the speed.
 */
export function payForHeight(mover: Mover, time: i32): void {
  const rest = subtract(mover.move, doneBy(mover, mover.move, time));
  const shift = subtract(partOf(mover.velocity, TICK_END - time, TICK_END), rest);
  for (let axes = nonZeroAxes(mover.acceleration); axes !== 0; axes &= axes - 1) {
    const axis = ctz(axes);
    const acceleration = i64(along(mover.acceleration, axis));
    const work = acceleration * along(shift, axis);
    if (work >= 0 || abs(along(shift, axis)) <= ROUNDING_UNITS) continue;
    const velocity = get(mover.lane, Column.VelocityX + axis);
    // Twice the velocity, at this instant, of the parabola through the ticks.
    const twice = 2 * i64(velocity) + (acceleration * (2 * i64(time) - TICK_END)) / TICK_END;
    const lost = i32((abs(twice) - i64(squareRoot(max<i64>(0, twice * twice + 8 * work), abs(twice)))) >> 1);
    set(mover.lane, Column.VelocityX + axis, twice < 0 ? velocity + lost : velocity - lost);
  }
}

/**
 * A kick too weak to lift it off its support for a tick does not lift it. From a hair above the floor it would
 * fall with a whole tick of acceleration, which a slope turns into more speed than the kick had.
 */
export function kick(mover: Mover, change: v128): void {
  const supported = supportedAxes(mover.lane);
  setVector(mover.lane, Column.VelocityX, subtract(mover.velocity, change));
  for (let axes = supported; axes !== 0; axes &= axes - 1) {
    const velocity = along(mover.velocity, ctz(axes));
    const acceleration = along(mover.acceleration, ctz(axes));
    if (i64(velocity) * acceleration < 0 && abs(velocity) <= abs(acceleration)) stopAxis(mover.lane, ctz(axes));
  }
}
