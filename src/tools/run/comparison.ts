// Sets a benchmark beside an earlier one.

import * as z from 'zod';
import { InputError } from '../../core/errors.js';
import { readLimited } from '../../core/files/read.js';
import { checked } from '../../core/schema.js';
import { decodeText } from '../../core/text.js';
import { grouped, quoted } from '../../core/words.js';
import { ratioOf } from './welch.js';

/** The chance that noise alone passes for a difference, in any row of a comparison. */
const FALSE_ALARM_CHANCE = 0.05;
/** Runs in one process do not show how much processes differ, so a ratio must also be at least this far from 1. */
const LEAST_RATIO = 1.05;
const MAX_FILE_BYTES = 16 << 20;

const REMEDY = 'Use what bench --json printed.';
const complaint = { error: REMEDY };
const [words, amount] = [z.string(complaint), z.number(complaint).min(0, complaint)];

const rowSchema = z.object(
  {
    scene: words,
    entities: amount,
    ticks: amount,
    threads: amount,
    hash: words,
    physicsVersion: amount,
    simulateSeconds: amount,
    allSeconds: z.array(amount, complaint).min(1, complaint).readonly(),
  },
  complaint,
);

const benchmarkSchema = z.object(
  {
    machine: z.object({ cpu: words, cores: amount, platform: words, node: words }, complaint),
    /** Release 0.1.0 did not write this. */
    versions: z.object({ tickfall: words }, complaint).optional(),
    rows: z.array(rowSchema, complaint).min(1, complaint).readonly(),
  },
  complaint,
);

type Row = z.output<typeof rowSchema>;
type Benchmark = z.output<typeof benchmarkSchema>;

export interface ComparedRow {
  /** The median of the earlier row that is most like this one. */
  readonly earlierSeconds: number;
  /** The earlier time over this one, so over 1 is faster. It is null if the two rows did different work. */
  readonly speedup: number | null;
  /** The confidence interval of `speedup`. It is null unless both rows have at least two runs. */
  readonly interval: readonly [low: number, high: number] | null;
  readonly verdict: 'faster' | 'slower' | 'noise' | 'unknown';
  /** A phrase for each of the scene, entities, ticks, threads and hash that was not the same. */
  readonly differences: readonly string[];
}

export interface Comparison {
  /** One for each row of the benchmark. */
  readonly rows: readonly ComparedRow[];
  /** A phrase for each part of the machine, and each version, that was not the same. */
  readonly differences: readonly string[];
}

/** `input` is the path of a file, or its data. */
export async function readBenchmark(input: unknown): Promise<Benchmark> {
  if (typeof input !== 'string') return checked(benchmarkSchema, input, 'compare');
  const json = decodeText(await readLimited(input, MAX_FILE_BYTES), input);
  try {
    return checked(benchmarkSchema, JSON.parse(json));
  } catch (error) {
    if (error instanceof InputError) throw new InputError(error.problem, { ...error.place, file: input });
    const fault = json.trim() === '' ? 'is empty' : 'is not JSON, or is cut short';
    throw new InputError(`the file ${fault}. ${REMEDY}`, { file: input });
  }
}

function differencesIn<Key extends string>(
  keys: readonly Key[],
  earlier: Record<Key, string | number>,
  now: Record<Key, string | number>,
): string[] {
  const shown = (value: string | number) => (typeof value === 'number' ? grouped(value) : quoted(value));
  return keys
    .filter((key) => earlier[key] !== now[key])
    .map((key) => `${key} was ${shown(earlier[key])} and is now ${shown(now[key])}`);
}

/** A file that was only renamed still has its hash. */
const isSameScene = (a: Row, b: Row) => a.scene === b.scene || a.hash === b.hash;
const isSameWork = (a: Row, b: Row) => isSameScene(a, b) && a.entities === b.entities && a.ticks === b.ticks;

function verdictOf(speedup: number | null, interval: ComparedRow['interval']): ComparedRow['verdict'] {
  if (speedup === null || interval === null) return 'unknown';
  if (interval[0] > 1 && speedup >= LEAST_RATIO) return 'faster';
  return interval[1] < 1 && speedup <= 1 / LEAST_RATIO ? 'slower' : 'noise';
}

function compareRow(row: Row, earlierRows: readonly Row[], alpha: number): ComparedRow {
  const likeness = (other: Row) =>
    4 * Number(isSameWork(row, other)) + 2 * Number(isSameScene(row, other)) + Number(row.threads === other.threads);
  const earlier = earlierRows.reduce((best, other) => (likeness(other) > likeness(best) ? other : best));
  const isTimed = [...earlier.allSeconds, ...row.allSeconds].every((seconds) => seconds > 0);
  const { ratio: speedup, interval } =
    isSameWork(row, earlier) && isTimed
      ? ratioOf(earlier.allSeconds, row.allSeconds, alpha)
      : { ratio: null, interval: null };
  return {
    earlierSeconds: earlier.simulateSeconds,
    speedup,
    interval,
    verdict: verdictOf(speedup, interval),
    differences: differencesIn(['scene', 'entities', 'ticks', 'threads', 'hash'], earlier, row),
  };
}

export function compareBenchmarks(earlier: Benchmark, now: Benchmark): Comparison {
  const setupOf = ({ machine, versions, rows }: Benchmark) => ({
    ...machine,
    tickfall: versions?.tickfall ?? '0.1.0',
    physics: rows[0].physicsVersion,
  });
  return {
    // Bonferroni's correction shares the chance of a false alarm among the rows.
    rows: now.rows.map((row) => compareRow(row, earlier.rows, FALSE_ALARM_CHANCE / now.rows.length)),
    differences: [
      ...differencesIn(['cpu', 'cores', 'platform', 'node', 'tickfall', 'physics'], setupOf(earlier), setupOf(now)),
      ...(earlier.versions ? [] : ['the earlier runs had no warm-up, so they may look slower and noisier']),
    ],
  };
}
