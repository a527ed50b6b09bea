export const WORD_BYTES = Int32Array.BYTES_PER_ELEMENT;

/** Joins the parts into a new array of type `Kind`. */
export function joined<Whole extends Uint8Array | Int32Array | Float64Array>(
  Kind: new (length: number) => Whole,
  parts: readonly (Uint8Array | Int32Array | Float64Array)[],
): Whole {
  const whole = new Kind(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
