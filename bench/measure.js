export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/**
 * Runs the contenders in turn, `rounds` times over, so that a busy moment on the machine falls on all
 * alike. Each returns its seconds; the result has each one's list of them.
 */
export async function interleaved(rounds, contenders) {
  const seconds = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) seconds[name].push(await run());
  }
  return seconds;
}

/** How many times as fast as `slower` is `faster`, round by round: the median, and the least and greatest. */
export function speedUp(slower, faster) {
  const ratios = slower.map((seconds, round) => seconds / faster[round]);
  const digits = (ratio) => ratio.toPrecision(3);
  return `${digits(median(ratios))} (${digits(Math.min(...ratios))} to ${digits(Math.max(...ratios))})`;
}
