// Scoreboard balls that collide: every ball against every other. Each number is checked to fit a score.
import { abs, add, largest, MAX_SPEED, max, S, squareRoot, subtract, within, ZERO } from './integers.ts';
import { emitter } from './tick.ts';

function score(value) {
  if (abs(value) >= 2n ** 31n) throw new Error(`${value} does not fit a score`);
  return value;
}

const dot = (a, b) => a.reduce((sum, each, axis) => score(sum + score(each * b[axis])), 0n);
const partOf = (vector, part, whole) => vector.map((each) => score(each * part) / whole);

/** How two balls meet within the next tick, if they do. `closing` is the first's velocity less the second's. */
export function meetingOf(apart, closing, reach) {
  const span = score(reach + largest(closing));
  if (largest(apart) > span) return undefined;
  const step = span / 10000n + 1n;
  const [line, move] = [partOf(apart, 1n, step), partOf(closing, 1n, step)];
  if (dot(line, move) <= 0n) return undefined;
  const excess = dot(line, line) - score((reach / step) ** 2n);
  if (excess <= 0n) return { normal: line, move, step };
  const speed = squareRoot(dot(move, move));
  const toClosest = dot(line, move) / speed;
  const spare = score(toClosest ** 2n) - excess;
  if (spare <= 0n || toClosest - squareRoot(spare) > speed) return undefined;
  const normal = subtract(line, partOf(move, toClosest - squareRoot(spare), speed));
  return dot(normal, move) > 0n ? { normal, move, step } : undefined;
}

/** What the first ball loses of its velocity. */
export function lossOf({ normal, move, step }, restitution, sharing) {
  const length = squareRoot(dot(normal, normal) - 1n) + 1n;
  const size = score((dot(normal, move) / length) * ((S + restitution) / 2n)) / S / sharing;
  return partOf(normal, size, length).map((each) => score(each * step));
}

/** Changes the balls' velocities before `tick`, and returns the events. */
export function collidePoints(balls, tick) {
  const meetingsOf = (ball) =>
    balls
      .filter((other) => other !== ball && ball.layers & other.mask && other.layers & ball.mask)
      .flatMap((other) => {
        const meeting = meetingOf(subtract(other.p, ball.p), subtract(ball.v, other.v), ball.radius + other.radius);
        return meeting ? { ...meeting, other } : [];
      });
  const all = new Map(balls.map((ball) => [ball, meetingsOf(ball)]));
  const events = [];
  for (const [ball, meetings] of all) {
    if (meetings.length === 0) continue;
    let loss = ZERO;
    for (const meeting of meetings) {
      const { other } = meeting;
      const sharing = BigInt(Math.max(meetings.length, all.get(other).length));
      loss = add(loss, lossOf(meeting, max(ball.restitution, other.restitution), sharing)).map(score);
      emitter(ball, tick, events)('pair', { other: other.id });
    }
    const v = within(subtract(ball.v, ball.attached ? loss.with(1, 0n) : loss), MAX_SPEED);
    Object.assign(ball, { v, state: 'moving', isCaught: false, bounces: ball.bounces + 1 });
  }
  return events;
}
