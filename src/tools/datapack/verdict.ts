// How a tick ends. It works on variables, and they are written back to the ball only if the verdict lets the tick stand.

import { is, isNot, type Line, type Script, within } from './script.js';

/** The first three have the values of the kernel's `OnEnter`, and let the tick stand. */
export enum Verdict {
  Done,
  Sticks,
  Removed,
  Waits,
  Lost,
}

export const verdictOf = (script: Script) => script.variable('verdict');

/** The first verdict that a tick gets is the one that counts. */
export function decide(script: Script, condition: string, verdict: Verdict): Line {
  return script.execute([condition, is(verdictOf(script), Verdict.Done)], script.set(verdictOf(script), verdict));
}

export function loseUnlessWithin(script: Script, score: string, most: number): Line {
  return decide(script, isNot(score, within(most)), Verdict.Lost);
}
