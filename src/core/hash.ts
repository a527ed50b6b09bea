/** Formats a sum of entities' hashes as the 16 hexadecimal digits that users see. */
export function formatHash(sum: bigint): string {
  return BigInt.asUintN(64, sum).toString(16).padStart(16, '0');
}
