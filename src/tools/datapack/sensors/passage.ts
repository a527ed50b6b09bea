// When a move touches a sensor, by the slab method, as in assembly/rules/sensors/passage.ts.
//
// The move goes from the ball's own position to the variables px, py and pz. Times are exact fractions of it.

import { AXES, AXIS_NAMES, type Axis } from '../../../core/vector.js';
import { dropSign, multiplyDivide } from '../arithmetic.js';
import { NO_FACE } from '../hooks.js';
import { is, type Line, RETURN, type Script } from '../script.js';

export interface Time {
  readonly distance: string;
  readonly travel: string;
}

export function timeNamed(script: Script, name: string): Time {
  return { distance: script.variable(`${name}_distance`), travel: script.variable(`${name}_travel`) };
}

export function copyTime(script: Script, to: Time, from: Time): Line[] {
  return [script.apply(to.distance, '=', from.distance), script.apply(to.travel, '=', from.travel)];
}

export function setTime(script: Script, { distance, travel }: Time, whole: number): Line[] {
  return [script.set(distance, whole), script.set(travel, 1)];
}

/** Sets the variable `lateness` above 0 if `time` is later than `other`, and to 0 if they are equal. */
export function compare(script: Script, time: Time, other: Time): Line[] {
  const lateness = script.variable('lateness');
  return [
    ...multiplyDivide(script, time.distance, other.travel, time.travel),
    script.apply(lateness, '=', script.variable('quotient')),
    script.apply(lateness, '-=', other.distance),
    script.execute([is(lateness, 0), is(script.variable('remainder'), '1..')], script.set(lateness, 1)),
  ];
}

/** Sets the box around the move, in the variables `least_` and `most_`. */
export function boundMove(script: Script): Line {
  const bound = (prefix: string, keep: '<' | '>') => [
    ...script.applyEach(script.vector(prefix), '=', script.vector('p')),
    ...script.applyEach(script.vector(prefix), keep, script.vectorOfBall('p')),
  ];
  return script.call('internal/sensors/bound_move', () => [...bound('least_', '<'), ...bound('most_', '>')]);
}

/** Narrows the times `entry` and `exit` to those at which the ball is within the sensor on one axis. */
function clipOn(script: Script, axis: Axis): Line {
  const name = AXIS_NAMES[axis];
  const [low, high, least, most, end] = ['low_', 'high_', 'least_', 'most_', 'p'].map((each) =>
    script.variable(each + name),
  );
  const [near, far, travel, lateness, face] = ['near', 'far', 'travel', 'lateness', 'entry_face'].map((each) =>
    script.variable(each),
  );
  const [entry, exit] = [timeNamed(script, 'entry'), timeNamed(script, 'exit')];
  const goesBack = `if score ${end} = ${least}`;
  const mirror = () => [
    script.apply(near, '=', most),
    script.apply(near, '-=', high),
    script.apply(far, '=', most),
    script.apply(far, '-=', low),
  ];
  const enterLater = () => [
    ...compare(script, { distance: near, travel }, entry),
    script.when(lateness, '..0', RETURN),
    ...copyTime(script, entry, { distance: near, travel }),
    script.set(face, 2 * axis),
    script.execute([goesBack], script.set(face, 2 * axis + 1)),
    script.apply(script.variable('entry_speed'), '=', script.variable(`v${name}`)),
    dropSign(script, script.variable('entry_speed')),
  ];
  const leaveSooner = () => [
    ...compare(script, { distance: far, travel }, exit),
    script.when(lateness, '0..', RETURN),
    ...copyTime(script, exit, { distance: far, travel }),
  ];
  const body = () => [
    // Cut down to the box around the move, the sensor's sides are never too far away for a score.
    script.apply(low, '>', least),
    script.apply(high, '<', most),
    ...[
      [travel, most],
      [near, low],
      [far, high],
    ].flatMap(([length, to]) => [script.apply(length, '=', to), script.apply(length, '-=', least)]),
    script.execute([goesBack], script.call(`internal/sensors/mirror_${name}`, mirror)),
    script.when(near, '1..', script.call(`internal/sensors/enter_${name}`, enterLater)),
    script.execute([`if score ${far} < ${travel}`], script.call('internal/sensors/leave', leaveSooner)),
  ];
  return script.execute([`if score ${least} < ${most}`], script.call(`internal/sensors/clip_${name}`, body));
}

/**
 * Sets the times `entry` and `exit` for the sensor between the variables `low_` and `high_`, which touches the box around
 * the move. It leaves the function if the move misses the sensor.
 */
export function findPassage(script: Script): Line[] {
  const [entry, exit] = [timeNamed(script, 'entry'), timeNamed(script, 'exit')];
  return [
    ...setTime(script, entry, 0),
    ...setTime(script, exit, 1),
    script.set(script.variable('entry_face'), NO_FACE),
    script.set(script.variable('entry_speed'), 0),
    ...AXES.map((axis) => clipOn(script, axis)),
    ...compare(script, entry, exit),
    script.when(script.variable('lateness'), '1..', RETURN),
  ];
}

/** Ends the move at `time`, rounded toward its start. */
export function shortenMove(script: Script, time: Time): Line[] {
  const [length, quotient] = [script.variable('length'), script.variable('quotient')];
  const [start, end, least, most] = [
    script.vectorOfBall('p'),
    ...['p', 'least_', 'most_'].map((each) => script.vector(each)),
  ];
  return AXES.flatMap((axis) => [
    script.apply(length, '=', most[axis]),
    script.apply(length, '-=', least[axis]),
    ...multiplyDivide(script, length, time.distance, time.travel),
    script.execute([`if score ${end[axis]} < ${start[axis]}`], script.apply(quotient, '*=', -1)),
    script.apply(end[axis], '=', start[axis]),
    script.apply(end[axis], '+=', quotient),
  ]);
}
