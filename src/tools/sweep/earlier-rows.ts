// The finished rows of a journal that another release wrote. Only doing them again shows whether they still come out
// the same, so they are saved as a table of their own until that is known.

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import type { Sweep } from '../../batch/sweep/plan.js';
import { ShardWord, startOfRows } from '../../batch/sweep/shard.js';
import { pauseFor } from '../../batch/threads/pause.js';
import { joined } from '../../core/arrays.js';
import { removeLeftover } from '../../core/files/unfinished.js';
import { counted } from '../../core/words.js';
import type { Chunk } from '../../engine/simulation/chunk-world.js';
import { labelColumn, NULL_CELL, type TableColumn } from '../../formats/tables/table.js';
import { openTable } from '../../formats/tables/table-file.js';
import type { Journal, JournalLayout } from './journal.js';
import type { RunSweepOptions } from './options.js';

/** Journals of release 0.1.0 do not describe their shards. These three constants do, so they must never change. */
const FIRST_COUNT_WORDS = 27;
const FIRST_STATES = ['moving', 'resting', 'buried', 'waiting', 'lost', 'removed'];
const FIRST_OUTCOMES =
  'x y z state bounces firstContactTick lastBounceTick restTick apex hit enterTick endedInside miss hitRate'.split(' ');

/** Format 1 had int32 cells, and this one stood for a missing value. */
const FIRST_NULL_CELL = -(2 ** 31);

function firstColumns({ selection: { columns } }: Sweep): TableColumn[] {
  const outcomes = FIRST_OUTCOMES.flatMap((name) =>
    name === 'state' ? labelColumn(name, FIRST_STATES) : (columns.all[columns.indexOf(name)] ?? []),
  );
  return [...columns.all.slice(0, 1 + columns.varied.length), ...outcomes];
}

function migrateNulls(cells: Float64Array, columns: readonly TableColumn[]): void {
  for (const [at, cell] of cells.entries())
    if (cell === FIRST_NULL_CELL && columns[at % columns.length].mayBeNull) cells[at] = NULL_CELL;
}

/** Lists a shard's rows once each, in order. If it has kept rows, its best rows are among them. */
function rowsIn(shard: Float64Array, start: number, width: number): Float64Array[] {
  const length = shard[ShardWord.KeptCount] || (shard.length - start) / width;
  const rowAt = (index: number) => shard.subarray(start + index * width, start + (index + 1) * width);
  return Array.from({ length }, (_, index) => rowAt(index)).sort((a, b) => a[0] - b[0]);
}

/** Whether a row starts with the values that the sweep gives its run. */
function isOfSweep(row: Float64Array, { variation, selection }: Sweep): boolean {
  const values = variation.valuesOf(row[0]);
  return selection.columns.varied.every(({ axis, cellOf }, index) => (cellOf(values[axis]) | 0) === row[1 + index]);
}

const digestOf = (cells: Float64Array) => createHash('sha256').update(cells).digest('hex');

function unusedPath(out: string, physicsVersion: number): string {
  const extension = extname(out);
  const stem = `${out.slice(0, out.length - extension.length)}.physics-${physicsVersion}`;
  let path = stem + extension;
  for (let copy = 2; existsSync(path); copy++) path = `${stem}.${copy}${extension}`;
  return path;
}

export class EarlierRows {
  /** The sweep must start with these chunks, since the best rows of a shard depend on where it ends. */
  readonly chunks: Chunk[] = [];
  /** The digests of the earlier shards that no new shard has matched yet, by first row. */
  private readonly digests = new Map<number, string>();
  private readonly columns: readonly TableColumn[];
  private rowCount = 0;
  private path = '';

  constructor(
    private readonly layout: JournalLayout,
    private readonly sweep: Sweep,
  ) {
    this.columns = layout.columns ?? firstColumns(sweep);
  }

  /** Writes the journal's rows beside `out`. A journal that is plainly of another sweep is refused. */
  async save(journal: Journal, out: string, { signal, onNotice }: RunSweepOptions): Promise<void> {
    const { sweep, layout, columns } = this;
    const { countWords = FIRST_COUNT_WORDS, meetingWords = 0 } = layout;
    this.path = unusedPath(out, layout.physicsVersion);
    const { encoder, file } = await openTable(this.path, columns, {
      table: 'sweep',
      physicsVersion: layout.physicsVersion,
    });
    try {
      for (const shard of journal.records()) {
        const [firstId, count] = shard;
        const start = countWords + meetingWords * shard[ShardWord.MeetingCount];
        const isPlaced = firstId === this.rowCount && count > 0 && firstId + count <= sweep.variation.rowCount;
        if (!isPlaced || (shard.length - start) % columns.length !== 0) throw journal.refusal();
        const rows = rowsIn(shard, start, columns.length);
        const fits = ({ 0: run }: Float64Array) => run >= firstId && run < firstId + count;
        if (!rows.every((row) => fits(row) && (layout.columns || isOfSweep(row, sweep)))) throw journal.refusal();
        const cells = joined(Float64Array, rows);
        if (layout.formatVersion === 1) migrateNulls(cells, columns);
        encoder.write(cells);
        this.chunks.push({ firstId, count });
        this.digests.set(firstId, digestOf(cells));
        this.rowCount += count;
        await pauseFor(signal);
      }
      if (this.rowCount === 0) return;
      encoder.finish();
      file.commit();
      onNotice?.(`Another release began this sweep. Its rows are saved as ${this.path} while they are checked.`);
    } finally {
      file.discard();
    }
  }

  /** Compares one of today's shards with the earlier one, in the columns that the earlier one had. */
  check(shard: Float64Array): void {
    const digest = this.digests.get(shard[ShardWord.FirstRow]);
    if (digest === undefined) return;
    const { columns } = this.sweep.selection;
    const indices = Float64Array.from(this.columns, ({ name }) => columns.indexOf(name));
    const rows = rowsIn(shard, startOfRows(shard), columns.width).map((row) => indices.map((index) => row[index]));
    if (digestOf(joined(Float64Array, rows)) === digest) this.digests.delete(shard[ShardWord.FirstRow]);
  }

  /** Call this when the sweep's table is complete. The saved table is deleted if all its rows came out the same. */
  settle(): { readonly resumedRows: number; readonly warnings: string[] } {
    if (this.digests.size === 0) {
      if (this.rowCount > 0) removeLeftover(this.path);
      return { resumedRows: this.rowCount, warnings: [] };
    }
    const earlier = `Another release had finished ${counted(this.rowCount, 'row')}, of which some now come out otherwise`;
    return {
      resumedRows: 0,
      warnings: [`${earlier}, so the sweep started anew. The earlier rows are in ${this.path}.`],
    };
  }
}
