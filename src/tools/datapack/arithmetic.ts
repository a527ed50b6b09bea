// Computes the kernel's 64-bit products with 32-bit scores.
//
// With v = 1000·a + b, floor((v·k + c) / 100,000) is floor((a·k + floor((b·k + c) / 1000)) / 100). At the kernel's
// limit of 200 blocks per tick, a·k is 2·10⁹, which fits. So every coefficient is exact at every legal speed.

import { WHOLE } from '../../../assembly/abi/units.js';
import { comment, type Line, type Script } from './script.js';

const LOW_PART = 1000;
const HIGH_PART = WHOLE / LOW_PART;

/** Sets `value` to floor((value·share + offset) / WHOLE), and `remainder` to what that leaves. */
function product(script: Script, value: string, share: string, offset: readonly Line[], remainder?: string): Line[] {
  const [low, digits] = [script.variable('low'), script.variable('digits')];
  const keeping = (...lines: ((score: string) => Line)[]) => (remainder ? lines.map((line) => line(remainder)) : []);
  return [
    script.apply(low, '=', value),
    script.apply(low, '%=', LOW_PART),
    script.apply(low, '*=', share),
    ...offset,
    ...keeping(
      () => script.apply(digits, '=', low),
      () => script.apply(digits, '%=', LOW_PART),
    ),
    script.apply(low, '/=', LOW_PART),
    script.apply(value, '/=', LOW_PART),
    script.apply(value, '*=', share),
    script.apply(value, '+=', low),
    ...keeping(
      (score) => script.apply(score, '=', value),
      (score) => script.apply(score, '%=', HIGH_PART),
      (score) => script.apply(score, '*=', LOW_PART),
      (score) => script.apply(score, '+=', digits),
    ),
    script.apply(value, '/=', HIGH_PART),
  ];
}

/** `value · share`, rounded down or toward zero. The share is not negative. */
export function scaled(script: Script, value: string, share: string, truncates: boolean): Line[] {
  const toZero = script.add(script.variable('low'), WHOLE - 1).map((line) => script.when(value, '..-1', line));
  return product(script, value, share, truncates ? toZero : []);
}

/** Stage D on one axis: to the nearest unit, with ties toward zero, and the remainder carried. */
export function dragged(script: Script, velocity: string, kept: string, remainder: string): Line[] {
  const half = WHOLE / 2;
  const isPositiveTie = [`if score ${remainder} matches 0`, `if score ${velocity} matches 1..`];
  return [
    ...product(
      script,
      velocity,
      kept,
      [script.apply(script.variable('low'), '+=', remainder), ...script.add(script.variable('low'), half)],
      remainder,
    ),
    comment('A tie has gone up. Above zero, take it back.'),
    script.execute(isPositiveTie, script.set(remainder, WHOLE)),
    ...script.add(velocity, -1).map((line) => script.when(remainder, WHOLE, line)),
    ...script.add(remainder, -half),
  ];
}
