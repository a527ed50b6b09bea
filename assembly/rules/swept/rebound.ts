// The collision response of a swept entity, on the axis across the face that it has met.
//
// Without acceleration the response is a mirror: speed and the rest of the move are turned and scaled by e.
//
// With it, a mirror makes height from nothing, so the response keeps energy instead. Count everything
// outward from the face: v is the velocity that stage S uses, y the height at which the move ends, and
// g the acceleration toward the face (negative under a ceiling). In flight
//
//     W² = (2v - g)² + 8·g·y
//
// is exactly constant, and W/2 is the speed with which the parabola through the ticks meets the face.
// The bounce adds (1 + e)·W/2 to v, and then ends the move at the y that makes the constant e²·W²,
// rounded to lose energy and never to gain it. If that is at most g², the face supports the entity.
//
// W² is constant because the next tick has v - g and y + v - g, which moves 8·g·(v - g) from its first term to its second.

import { Column } from '../../abi/columns.generated';
import { Answer } from '../../abi/rules';
import { MAX_MISPLACEMENT_UNITS, MAX_SPEED_UNITS, WHOLE } from '../../abi/units';
import { scale, scaleWide, squareRoot } from '../../math/integer';
import { Y } from '../../math/vector';
import { get } from '../../store/lane';

/** An arrival faster than this many ticks of acceleration is an impact, even if nothing bounces. */
const LANDING_TICKS = 2;

@unmanaged
export class Rebound {
  velocity: i32;
  /** What is left of the tick's move. */
  move: i32;
}

/** What `findRebound` last found. */
export const rebound = changetype<Rebound>(memory.data(offsetof<Rebound>(), 16));

/** `overshoot` is the part of the move that lies beyond the face, with its sign. The entity stays as it is. */
export function findRebound(lane: usize, axis: i32, velocity: i32, overshoot: i32, restitution: i32): Answer {
  const acceleration = get(lane, Column.AccelerationX + axis);
  if (acceleration === 0) {
    rebound.velocity = scale(-velocity, restitution);
    rebound.move = scale(-overshoot, restitution);
    return Answer.Bounce;
  }

  const outward = overshoot < 0 ? 1 : -1;
  const g = i64(-outward * acceleration);
  const v = i64(outward * velocity);
  const arriving = max<i64>(0, (2 * v - g) * (2 * v - g) - 8 * g * abs(overshoot));
  // Drag near the apex can add up to g² to the constant. Left in, it would keep a ball hopping for ever.
  const dragged = g > 0 && get(lane, axis === Y ? Column.VerticalDrag : Column.HorizontalDrag) !== 0;
  const incoming = dragged ? max<i64>(0, arriving - g * g) : arriving;
  const outgoing = i64(scaleWide(scaleWide(incoming, restitution), restitution));
  if (g > 0 && outgoing <= g * g) {
    rebound.velocity = 0;
    rebound.move = 0;
    return arriving > 4 * LANDING_TICKS * LANDING_TICKS * g * g ? Answer.Landing : Answer.Support;
  }

  const twiceSpeed = i64(squareRoot(incoming, abs(2 * v) + abs(g)));
  const leaving = max<i64>(0, v + (twiceSpeed * (WHOLE + restitution)) / (2 * WHOLE));
  const spare = outgoing - (2 * leaving - g) * (2 * leaving - g);
  // Lower is less energy: over a floor the height rounds down, and under a ceiling the depth rounds up.
  const mirrored = i64(scale(abs(overshoot), restitution));
  const height =
    g > 0
      ? min(spare / (8 * g), mirrored + MAX_MISPLACEMENT_UNITS)
      : max((spare + 8 * g + 1) / (8 * g), mirrored - MAX_MISPLACEMENT_UNITS);
  rebound.velocity = outward * i32(leaving);
  rebound.move = outward * i32(min<i64>(max<i64>(height, 0), MAX_SPEED_UNITS));
  return Answer.Bounce;
}
