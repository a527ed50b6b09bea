export interface Adapter {
  readonly name: string;
  /** It runs on the CPU, and far slower than the cpu back end. */
  readonly isSoftware: boolean;
}
