import { Counter } from '../abi/counters';

const COUNTERS = memory.data(Counter.Count * 8, 16);

export function countersAddress(): usize {
  return COUNTERS;
}

export function countOf(counter: Counter): i64 {
  return load<i64>(COUNTERS + counter * 8);
}

export function tally(counter: Counter, amount: i64 = 1): void {
  store<i64>(COUNTERS + counter * 8, countOf(counter) + amount);
}
