// Formats the labels of an axis and estimates their width, which Plot does not measure.

const CHARACTER_EMS = 0.62;

/** Formats with enough decimals to tell apart a hundredth of `span`. */
export function formatWithin(span: number): (value: number) => string {
  const decimals = span > 0 ? Math.max(0, Math.min(Math.ceil(2 - Math.log10(span)), 5)) : 3;
  return (value) => String(Number(value.toFixed(decimals)));
}

export function widthOfLabels(labels: readonly string[], fontPixels: number): number {
  return Math.ceil(CHARACTER_EMS * fontPixels * Math.max(...labels.map(({ length }) => length)));
}
