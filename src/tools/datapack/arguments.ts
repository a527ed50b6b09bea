// Reads the velocity that a user gives to a function of the pack.

import { MAX_SPEED_UNITS, UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { toBlocks } from '../../core/units.js';
import { AXES, AXIS_NAMES } from '../../core/vector.js';
import { is, type Line, type Script, within } from './script.js';

/** One more digit is read than is kept, since the game rounds down, and 0.29 is a little less as a double. */
const TENTHS = 10;

/** Sets the variables vx, vy and vz from the macro arguments with those names, which are in blocks per tick. */
export function readVelocity(script: Script): Line[] {
  const velocity = script.vector('v');
  const names = AXIS_NAMES.map((name) => `v${name}`);
  return [
    { text: `data modify ${script.stored('given')} set value {${names.map((name) => `${name}:$(${name})`)}}` },
    ...AXES.flatMap((axis) => [
      script.read(velocity[axis], `${script.stored(`given.${names[axis]}`)} ${UNITS_PER_BLOCK * TENTHS}`),
      ...script.add(velocity[axis], TENTHS / 2),
      script.apply(velocity[axis], '/=', TENTHS),
    ]),
  ];
}

/** Says `message` in chat and leaves the function, if the conditions hold. */
export function refuse(script: Script, conditions: readonly string[], message: string): Line[] {
  return [script.tell('@a', message), { text: 'return fail' }].map((line) => script.execute(conditions, line));
}

/** Refuses the variables vx, vy and vz if they are too fast for the rule. */
export function refuseTooFast(script: Script, functionName: string): Line[] {
  const isLegal = script.variable('is_legal');
  const message = `${script.id(functionName)} takes at most ${toBlocks(MAX_SPEED_UNITS)} blocks per tick on each axis.`;
  return [
    script.set(isLegal, 0),
    script.execute(
      script.vector('v').map((score) => is(score, within(MAX_SPEED_UNITS))),
      script.set(isLegal, 1),
    ),
    ...refuse(script, [is(isLegal, 0)], message),
  ];
}
