// The kernel's integer arithmetic, with its 64-bit products, in 32-bit scores.
//
// With v = 1000·a + b, floor((v·k + c) / 100,000) is floor((a·k + floor((b·k + c) / 1000)) / 100). At the kernel's
// limit of 200 blocks per tick, a·k is 2·10⁹, which fits. So every coefficient is exact at every legal speed.

import { WHOLE } from '../../../assembly/abi/units.js';
import { AXES } from '../../core/vector.js';
import { comment, type Line, RETURN, type Scores, type Script } from './script.js';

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

export function dropSign(script: Script, value: string): Line {
  return script.when(value, '..-1', script.apply(value, '*=', -1));
}

/** Sets `result` to the greatest size of a vector on any axis. */
export function largest(script: Script, result: string, [x, y, z]: Scores): Line[] {
  const least = script.variable('least');
  return [
    script.apply(result, '=', x),
    script.apply(least, '=', x),
    ...[y, z].flatMap((value) => [script.apply(result, '>', value), script.apply(least, '<', value)]),
    script.apply(least, '*=', -1),
    script.apply(result, '>', least),
  ];
}

export function dot(script: Script, result: string, first: Scores, second: Scores): Line[] {
  const term = script.variable('term');
  return AXES.flatMap((axis) => {
    const product = axis === 0 ? result : term;
    const lines = [script.apply(product, '=', first[axis]), script.apply(product, '*=', second[axis])];
    return axis === 0 ? lines : [...lines, script.apply(result, '+=', term)];
  });
}

/** Divides each value by a positive divisor, and rounds toward zero. */
export function truncated(script: Script, values: readonly string[], divisor: string): Line[] {
  const offset = script.variable('offset');
  return [
    script.apply(offset, '=', divisor),
    ...script.add(offset, -1),
    ...values.flatMap((value) => [
      script.when(value, '..-1', script.apply(value, '+=', offset)),
      script.apply(value, '/=', divisor),
    ]),
  ];
}

/** From a guess that is at most four times too large, this many of Newton's steps reach the root of any score. */
const NEWTON_STEPS = 6;

/** Sets `result` to the square root of `value`, rounded down. */
export function squareRoot(script: Script, result: string, value: string): Line[] {
  const [square, root, next] = ['square', 'root', 'next'].map((name) => script.variable(name));
  const step = [
    script.apply(next, '=', square),
    script.apply(next, '/=', root),
    script.apply(next, '+=', root),
    script.apply(next, '/=', 2),
    script.apply(root, '<', next),
  ];
  const body = () => [
    script.set(root, 0),
    script.when(square, 0, RETURN),
    ...Array.from({ length: 8 }, (_, power) =>
      script.when(square, `${16 ** power}..`, script.set(root, 4 ** (power + 1))),
    ),
    ...Array.from({ length: NEWTON_STEPS }, () => step).flat(),
  ];
  return [script.apply(square, '=', value), script.call('internal/square_root', body), script.apply(result, '=', root)];
}

/** The square of this still fits a score. */
const SMALL_FACTOR = 46_340;
/** A tick's move is below 32^5 units, and 63 times that move fits a score. */
const [BASE, DIGITS] = [32, 5];

/**
 * Sets the variables `quotient` and `remainder` to those of `first · second / divisor`, by long multiplication.
 * None of the three is negative or longer than a tick's move, and one factor is at most the divisor.
 */
export function multiplyDivide(script: Script, first: string, second: string, divisor: string): Line[] {
  const [a, b, c, digit, quotient, remainder] = ['first', 'second', 'divisor', 'digit', 'quotient', 'remainder'].map(
    (name) => script.variable(name),
  );
  const divide = [
    script.apply(digit, '=', remainder),
    script.apply(digit, '/=', c),
    script.apply(quotient, '+=', digit),
    script.apply(remainder, '%=', c),
  ];
  const byDigit = (power: number) => [
    script.apply(digit, '=', a),
    script.apply(digit, '/=', BASE ** power),
    script.apply(digit, '%=', BASE),
    script.apply(digit, '*=', b),
    script.apply(remainder, '*=', BASE),
    script.apply(remainder, '+=', digit),
    script.apply(quotient, '*=', BASE),
    ...divide,
  ];
  const long = () => [
    script.set(remainder, 0),
    ...Array.from({ length: DIGITS }, (_, done) => byDigit(DIGITS - 1 - done)).flat(),
    RETURN,
  ];
  const body = () => [
    script.set(quotient, 0),
    ...[a, b].map((factor) =>
      script.when(factor, `${SMALL_FACTOR + 1}..`, {
        text: `return run ${script.call('internal/multiply_divide_long', long).text}`,
      }),
    ),
    script.apply(remainder, '=', a),
    script.apply(remainder, '*=', b),
    ...divide,
  ];
  return [
    script.apply(a, '=', first),
    script.apply(b, '=', second),
    script.apply(c, '=', divisor),
    script.call('internal/multiply_divide', body),
  ];
}
