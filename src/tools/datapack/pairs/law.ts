// The collision of two balls, as in assembly/rules/scoreboard/pair-law.ts. The first ball is in the variables `first_`, and
// the second runs the commands.

import { PAIR_STEPS, WHOLE } from '../../../../assembly/abi/units.js';
import { dot, largest, squareRoot, truncated } from '../arithmetic.js';
import { type Line, RETURN, type Script } from '../script.js';

/** Moves the normal from the line of centres to where they touch, or clears `meets` if they do not within the tick. */
function findTouch(script: Script): Line[] {
  const [normal, move, part] = ['normal_', 'move_', 'part_'].map((name) => script.vector(name));
  const [meets, approach, excess, speed, way, spare] = ['meets', 'approach', 'excess', 'speed', 'way', 'spare'].map(
    (name) => script.variable(name),
  );
  return [
    script.set(meets, 0),
    ...dot(script, speed, move, move),
    ...squareRoot(script, speed, speed),
    script.apply(way, '=', approach),
    script.apply(way, '/=', speed),
    script.apply(spare, '=', way),
    script.apply(spare, '*=', way),
    script.apply(spare, '-=', excess),
    script.when(spare, '..0', RETURN),
    ...squareRoot(script, spare, spare),
    script.apply(way, '-=', spare),
    script.execute([`if score ${way} > ${speed}`], RETURN),
    ...script.applyEach(part, '=', move),
    ...script.applyEach(part, '*=', way),
    ...truncated(script, part, speed),
    ...script.applyEach(normal, '-=', part),
    ...dot(script, approach, normal, move),
    script.when(approach, '1..', script.set(meets, 1)),
  ];
}

/** Sets the variable `meets` to 1 if the two touch within the next tick while they approach, and else to 0. */
export function findMeeting(script: Script): Line {
  const [normal, move] = [script.vector('normal_'), script.vector('move_')];
  const [meets, reach, step, gap, approach, excess] = ['meets', 'reach', 'step', 'gap', 'approach', 'excess'].map(
    (name) => script.variable(name),
  );
  return script.call('internal/pairs/find_meeting', () => [
    script.set(meets, 0),
    ...script.applyEach(normal, '=', script.vectorOfBall('p')),
    ...script.applyEach(normal, '-=', script.vector('first_p')),
    ...script.applyEach(move, '=', script.vector('first_v')),
    ...script.applyEach(move, '-=', script.vectorOfBall('v')),
    script.apply(reach, '=', script.variable('first_radius')),
    script.apply(reach, '+=', script.ofBall('radius')),
    ...largest(script, step, move),
    script.apply(step, '+=', reach),
    ...largest(script, gap, normal),
    script.execute([`if score ${gap} > ${step}`], RETURN),
    script.apply(step, '/=', PAIR_STEPS),
    ...script.add(step, 1),
    ...truncated(script, [...normal, ...move], step),
    ...dot(script, approach, normal, move),
    script.when(approach, '..0', RETURN),
    script.apply(reach, '/=', step),
    script.apply(reach, '*=', reach),
    ...dot(script, excess, normal, normal),
    script.apply(excess, '-=', reach),
    script.set(meets, 1),
    script.when(
      excess,
      '1..',
      script.call('internal/pairs/find_touch', () => findTouch(script)),
    ),
  ]);
}

/** After a meeting is found, sets the variables `loss_` to what the first ball loses, and `closing` to their speed of approach. */
export function lossOfMeeting(script: Script): Line[] {
  const [normal, loss] = [script.vector('normal_'), script.vector('loss_')];
  const [length, closing, share, size, step] = ['length', 'closing', 'share', 'size', 'step'].map((name) =>
    script.variable(name),
  );
  const greater = (name: string) => [
    script.apply(share, '=', script.variable(`first_${name}`)),
    script.apply(share, '>', script.ofBall(name)),
  ];
  return [
    ...dot(script, length, normal, normal),
    ...script.add(length, -1),
    ...squareRoot(script, length, length),
    ...script.add(length, 1),
    script.apply(closing, '=', script.variable('approach')),
    script.apply(closing, '/=', length),
    ...greater('restitution'),
    ...script.add(share, WHOLE),
    script.apply(share, '/=', 2),
    script.apply(size, '=', closing),
    script.apply(size, '*=', share),
    script.apply(size, '/=', WHOLE),
    ...greater('meetings'),
    script.apply(size, '/=', share),
    ...script.applyEach(loss, '=', normal),
    ...script.applyEach(loss, '*=', size),
    ...truncated(script, loss, length),
    ...script.applyEach(loss, '*=', step),
    script.apply(closing, '*=', step),
  ];
}
