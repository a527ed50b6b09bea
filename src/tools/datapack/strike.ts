// The functions that set a ball going again. They run as the ball.

import type { Vector } from '../../core/vector.js';
import { readVelocity, refuse, refuseTooFast } from './arguments.js';
import { type Ball, nameOf } from './balls.js';
import { readHeading, showScores } from './display.js';
import { dropRemainders, wake } from './rest.js';
import { ANY_VALUE, is, isNot, type Line, type Script } from './script.js';

/** Gives the ball the variables vx, vy and vz, and the gravity that it had before it landed. */
function setGoing(script: Script, balls: readonly Ball[]): Line[] {
  const [gravity, saved] = [script.ofBall('ay'), script.ofBall('saved_ay')];
  const gravities = new Map(balls.toReversed().map(({ kind, settings }) => [nameOf(kind), settings.ay]));
  return [
    ...script.applyEach(script.vectorOfBall('v'), '=', script.vector('v')),
    ...dropRemainders(script),
    // A ball that landed under an older pack has saved nothing, so it gets the gravity of the first of its kind.
    ...[...gravities].flatMap(([kind, ay]) =>
      ay === undefined ? [] : script.execute([script.isTagged(kind), isNot(saved, ANY_VALUE)], script.set(saved, ay)),
    ),
    script.execute([is(gravity, 0)], script.apply(gravity, '=', saved)),
    script.set(script.ofBall('landed'), 0),
    wake(script),
  ];
}

export function writeStrikes(script: Script, origin: Vector, balls: readonly Ball[]): void {
  const strike = (name: string, readArguments: readonly Line[]) => {
    const example = `execute as @e[tag=${script.own('ball')}] run function ${script.id(name)}`;
    script.call(name, () => [
      ...refuse(
        script,
        [`unless entity @s[tag=${script.own('ball')}]`],
        `Run ${script.id(name)} as a ball: ${example} ...`,
      ),
      ...readArguments,
      ...refuseTooFast(script, name),
      script.call('internal/set_going', () => setGoing(script, balls)),
    ]);
  };
  strike('strike', readVelocity(script));
  // Reading the heading teleports the ball, which would take it into the command's dimension. A distance selects only in that one.
  const refuseElsewhere = refuse(
    script,
    ['positioned as @s', `unless entity ${script.balls('ball', 'distance=..0.001')}`],
    `Run ${script.id('strike_forward')} in the ball's dimension: execute at @s rotated ... run ...`,
  );
  strike('strike_forward', [...refuseElsewhere, readHeading(script, '$(speed)'), ...showScores(script, origin)]);
}
