// A ball at rest has a tag that keeps it out of the tick. Selectors watch its scores, since a user's commands may change
// those to launch it again.

import { AXES, AXIS_NAMES } from '../../core/vector.js';
import type { Line, Script } from './script.js';

export function rest(script: Script): Line {
  const body = () => [
    script.tag('add', 'resting'),
    ...script.applyEach(script.vectorOfBall('rest_'), '=', script.vectorOfBall('p')),
    // A missing score does not match 0, so each acceleration gets one.
    ...script.applyEach(script.vectorOfBall('a'), '+=', 0),
    // It looks for no other ball, so those that move look for it.
    script.set(script.ofBall('search'), 0),
  ];
  return script.call('internal/rest', body, 'seldom');
}

export function dropRemainders(script: Script): Line[] {
  return script.vectorOfBall('r').map((score) => script.set(score, 0));
}

/** A ball that a sensor holds rests although it has gravity. */
export function stick(script: Script): Line {
  const body = () => [
    ...script.vectorOfBall('v').map((score) => script.set(score, 0)),
    ...dropRemainders(script),
    script.tag('add', 'stuck'),
    rest(script),
  ];
  return script.call('internal/stick', body, 'seldom');
}

export function wake(script: Script): Line {
  return script.call(
    'internal/wake',
    () => [script.tag('remove', 'resting'), script.tag('remove', 'stuck')],
    'contact',
  );
}

/** Wakes the balls whose scores were changed. Each ball at rest is tested by four of these commands. */
export function wakeChanged(script: Script): Line[] {
  const zeroes = (...prefixes: string[]) =>
    script.scoring(Object.fromEntries(prefixes.flatMap((prefix) => AXIS_NAMES.map((name) => [prefix + name, 0]))));
  const [position, restPosition] = [script.vectorOfBall('p'), script.vectorOfBall('rest_')];
  return [
    [`as ${script.balls('resting', `tag=!${script.own('stuck')}`)}`, `unless entity @s[${zeroes('v', 'a')}]`],
    [`as ${script.balls('stuck')}`, `unless entity @s[${zeroes('v')}]`],
    ...AXES.map((axis) => [`as ${script.balls('resting')}`, `unless score ${position[axis]} = ${restPosition[axis]}`]),
  ].map((conditions) => script.execute(conditions, wake(script)));
}

/** Takes one from a count of ticks, for all balls at rest in one command. */
export function countRestingTick(script: Script, count: string): Line {
  const balls = script.balls('resting', script.scoring({ [count]: '1..' }));
  return { text: `scoreboard players remove ${balls} ${script.own(count)} 1` };
}
