// Formats numbers and labels, and estimates their width, which Plot does not measure.

const CHARACTER_EMS = 0.62;
const LONGEST_LABEL = 22;
/** A difference of two doubles that is smaller than this is only their rounding. */
const ROUNDING_ERROR = 1e-9;

/** Formats with enough decimals to tell apart a hundredth of `span`, and with more where that would give a false 0. */
export function formatWithin(span: number): (value: number) => string {
  const decimals = span > 0 ? Math.max(0, Math.min(Math.ceil(2 - Math.log10(span)), 5)) : 3;
  return (value) =>
    String(Number(value.toFixed(decimals)) || (Math.abs(value) < ROUNDING_ERROR ? 0 : Number(value.toPrecision(2))));
}

/** A share that is neither none nor all keeps two digits of its distance from the nearer of them. */
export function percentOf(share: number): string {
  const distance = 100 * Math.min(share, 1 - share);
  const decimals = distance > 0 ? Math.max(1, Math.ceil(1 - Math.log10(distance))) : 0;
  return `${Number((100 * share).toFixed(decimals))}%`;
}

/** Cuts out the middle, as names often differ only at their ends. */
export function abridged(label: string): string {
  const [characters, half] = [[...label], LONGEST_LABEL / 2];
  if (characters.length <= LONGEST_LABEL) return label;
  return [...characters.slice(0, half - 1), '…', ...characters.slice(-half)].join('');
}

export function widthOfLabels(labels: readonly string[], fontPixels: number): number {
  return Math.ceil(CHARACTER_EMS * fontPixels * Math.max(...labels.map(({ length }) => length)));
}
