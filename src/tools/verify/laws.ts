import { checkBilliardLaw } from './billiard-law.js';
import { checkBounceLaw } from './bounce-law.js';
import { checkFlightLaw } from './flight-law.js';
import { checkGameLaw } from './game-law.js';
import type { LawCheck } from './law-check.js';
import { checkPairLaw } from './pair-law.js';

export interface VerifyResult {
  readonly checked: number;
  readonly failures: number;
  readonly checks: readonly LawCheck[];
}

/** Runs the kernel against the laws of flight, bounce, billiards and pairs, and against the model of the game, on this machine. */
export async function verifyLaws(): Promise<VerifyResult> {
  const checks: LawCheck[] = [];
  for (const check of [checkFlightLaw, checkBounceLaw, checkBilliardLaw, checkPairLaw, checkGameLaw])
    checks.push(...(await check()));
  return { checked: checks.length, failures: checks.filter(({ passed }) => !passed).length, checks };
}
