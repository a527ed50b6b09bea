import { runScenario } from 'tickfall/node';
import { rate, seconds, table } from '../dist/src/cli/layout.js';
import { thisMachine } from '../dist/src/tools/run/benchmark.js';

/** Gives numbers from 0 up to 1. */
export function seededRandom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) | 0;
    return (Math.imul(state ^ (state >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
  };
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/**
 * Runs the contenders in turn, `rounds` times over, so that a busy moment on the machine falls on all
 * alike. Each returns its seconds; the result has each one's list of them.
 */
export async function interleaved(rounds, contenders) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) times[name].push(await run());
  }
  return times;
}

/** How many times as fast as `slower` is `faster`, round by round: the median, and the least and greatest. */
export function speedUp(slower, faster) {
  const ratios = slower.map((time, round) => time / faster[round]);
  const digits = (ratio) => ratio.toPrecision(3);
  return `${digits(median(ratios))} (${digits(Math.min(...ratios))} to ${digits(Math.max(...ratios))})`;
}

/** A contender that times whole runs, and remembers the work that one does. */
export function runner(scenario, threads) {
  const run = async () => {
    const result = await runScenario(scenario, { threads });
    if (result.verify.failures > 0) throw new Error('A run failed its check.');
    run.awakeEntityTicks = result.awakeEntityTicks;
    return result.simulateSeconds;
  };
  return run;
}

export const timing = (times, entityTicks) => [seconds(median(times)), rate(entityTicks / median(times))];

export const spread = (times) => `${seconds(Math.min(...times))} to ${seconds(Math.max(...times))}`;

export function millisecondsOf(work) {
  const startedMs = performance.now();
  work();
  return performance.now() - startedMs;
}

export const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1];
export const shownMs = (ms) => (Math.abs(ms) < 0.5 ? `${Math.round(ms * 1000)} µs` : `${ms.toPrecision(3)} ms`);
/** The median, the 99th percentile and the slowest of times in milliseconds. */
export const tickSpread = (times) => [0.5, 0.99, 1].map((share) => shownMs(percentile(times, share)));

/** Prints the table of each part that is named, or of all. */
export async function runParts(parts, names, options) {
  if (names.some((name) => !Object.hasOwn(parts, name))) {
    console.error(`The parts are ${Object.keys(parts).join(', ')}.`);
    process.exit(2);
  }
  const { cpu, cores, platform, node } = thisMachine();
  console.log(`${cpu}, ${cores} cores, ${platform}, Node ${node}. Speed counts only entities that are awake.`);
  for (const name of names.length > 0 ? names : Object.keys(parts))
    console.log(['', ...table(await parts[name](options), 1)].join('\n'));
}
