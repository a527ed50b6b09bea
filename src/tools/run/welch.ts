// Welch's confidence interval for the ratio of two sets of times. It works on their logarithms, since noise grows with
// the time, and it does not assume that both sets are equally noisy.

const STEPS = 4000;

/** The t that Student's distribution exceeds, on either side, with the chance `alpha`. */
export function criticalT(alpha: number, degreesOfFreedom: number): number {
  // With t = √ν tan θ the density is in proportion to cos θ to the power ν - 1, on an interval that is finite.
  const stepRadians = Math.PI / 2 / STEPS;
  const weights = Array.from(
    { length: STEPS },
    (_, step) => Math.cos((step + 0.5) * stepRadians) ** (degreesOfFreedom - 1),
  );
  let left = (1 - alpha) * weights.reduce((sum, weight) => sum + weight);
  let step = 0;
  while (left > weights[step]) left -= weights[step++];
  return Math.sqrt(degreesOfFreedom) * Math.tan((step + left / weights[step]) * stepRadians);
}

function meanOfLogs(values: readonly number[]) {
  const logs = values.map(Math.log);
  const mean = logs.reduce((sum, log) => sum + log) / logs.length;
  const degrees = logs.length - 1;
  return { mean, degrees, squaredError: logs.reduce((sum, log) => sum + (log - mean) ** 2, 0) / degrees / logs.length };
}

/** The ratio is of the geometric means of positive values. Without two in each set, there is no interval. */
export function ratioOf(
  above: readonly number[],
  below: readonly number[],
  alpha: number,
): { ratio: number; interval: readonly [low: number, high: number] | null } {
  const [a, b] = [above, below].map(meanOfLogs);
  const ratio = Math.exp(a.mean - b.mean);
  if (a.degrees === 0 || b.degrees === 0) return { ratio, interval: null };
  const variance = a.squaredError + b.squaredError;
  if (variance === 0) return { ratio, interval: [ratio, ratio] };
  const degrees = variance ** 2 / (a.squaredError ** 2 / a.degrees + b.squaredError ** 2 / b.degrees);
  const spread = Math.exp(criticalT(alpha, degrees) * Math.sqrt(variance));
  return { ratio, interval: [ratio / spread, ratio * spread] };
}
