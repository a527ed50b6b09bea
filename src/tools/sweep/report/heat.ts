// The mean of every outcome over every two varied columns, in bins whose number does not grow with the rows.

import { UNITS_PER_BLOCK } from '../../../../assembly/abi/units.js';
import type { VariedColumn } from '../../../batch/sweep/columns.js';
import type { Sweep } from '../../../batch/sweep/plan.js';
import { RANGE_BLOCKS } from '../../../core/limits.js';
import type { Axis } from '../../../formats/scenario/sweep/axes.js';
import { cellValue, NULL_CELL, type TableColumn } from '../../../formats/tables/table.js';
import { pairsOf, type ReportAxis, type ReportOutcome } from './report-data.js';

/** The heat maps of all pairs of columns have this many cells together. */
const MOST_CELLS = 36_000;
/** A longer range is evenly spaced, so its values need not be listed. */
const MOST_LISTED_VALUES = 100_000;
/** Where several fields are drawn at random, their bins are sized so that about this many samples fall into each cell. */
const SAMPLES_PER_CELL = 2;
/** Up to this many words have a bin each, however many columns share the cells. */
const MOST_WORDS_APART = 64;
/** The blocks and the sensors are shown only if there are no more than this, as each makes the page larger. */
const MOST_OPTIONAL_LABELS = 4;

/** Each bin is given by its least and its greatest value, as the table stores them. */
type Bins = readonly (readonly [number, number])[];

/** `isPaired` says that the axis is drawn at random together with another, so that its samples spread over a plane. */
function binsOf({ cellOf, column }: VariedColumn, axis: Axis, most: number, isPaired: boolean): Bins {
  if (!isPaired && axis.count <= MOST_LISTED_VALUES) {
    const cells = Float64Array.from(
      new Set(Array.from({ length: axis.count }, (_, index) => cellOf(axis.valueAt(index)))),
    ).sort();
    const width = Math.ceil(cells.length / (column.kind === 'label' ? Math.max(most, MOST_WORDS_APART) : most));
    return Array.from({ length: Math.ceil(cells.length / width) }, (_, bin) => [
      cells[bin * width],
      cells[Math.min((bin + 1) * width, cells.length) - 1],
    ]);
  }
  const [low, high] = axis.extremes.map(cellOf).sort((a, b) => a - b);
  const count = Math.min(most, high - low + 1, isPaired ? Math.ceil(Math.sqrt(axis.count / SAMPLES_PER_CELL)) : most);
  const edge = (bin: number) => low + Math.ceil((bin * (high - low + 1)) / count);
  return Array.from({ length: count }, (_, bin) => [edge(bin), edge(bin + 1) - 1]);
}

function binHolding(bins: Bins, cell: number): number {
  let [low, high] = [0, bins.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (bins[middle][1] < cell) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A column of labels gives one outcome for each label: the share of rows that have it. */
interface Outcome extends ReportOutcome {
  readonly index: number;
  readonly label?: number;
  readonly column: TableColumn;
}

function outcomesOf(column: TableColumn, index: number): Outcome[] {
  if (column.kind === 'label') {
    const { name, labels, mayBeNull } = column;
    const shares = labels.map((text, label) => ({
      name: mayBeNull ? `${name}: ${text}` : text,
      isShare: true,
      offset: 0,
      index,
      label,
      column,
    }));
    return mayBeNull && labels.length > MOST_OPTIONAL_LABELS ? [] : shares;
  }
  const isShare = column.kind === 'flag' || column.name === 'hitRate';
  return [{ name: column.name, isShare, offset: column.kind === 'blocks' ? column.originBlocks : 0, index, column }];
}

/** Single precision packs into half the bytes, but is too coarse for places far from the origin. */
const shortened = (mean: number) => (Math.abs(mean) <= RANGE_BLOCKS ? Math.fround(mean) : mean);

export class HeatBins {
  readonly axes: readonly ReportAxis[];
  readonly outcomes: readonly Outcome[];
  private readonly bins: readonly Bins[];
  private readonly width: number;
  private readonly tables: readonly { first: number; second: number; sums: Float64Array; counts: Float64Array }[];

  constructor({ variation, selection: { columns } }: Sweep) {
    const { varied, all } = columns;
    const most = Math.floor(
      (MOST_CELLS / Math.max(1, pairsOf(varied.length).length)) ** (varied.length > 1 ? 0.5 : 0.6),
    );
    const drawn = variation.axes.filter(({ isDrawn, extremes }) => isDrawn && extremes[0] !== extremes[1]);
    const bins = varied.map((each) => {
      const axis = variation.axes[each.axis];
      return binsOf(each, axis, most, axis.isDrawn && drawn.length > 1);
    });
    const axes: ReportAxis[] = varied.map(({ column }, index) => {
      const shown = (cell: number) =>
        column.kind === 'flag' ? String(cell !== 0) : (cellValue(column, cell) as number | string);
      return { name: column.name, bins: bins[index].map(([low, high]) => [shown(low), shown(high)]) };
    });
    // A heat map needs two axes. A missing one gets a single bin for all rows.
    while (axes.length < 2) {
      axes.push({ name: '', bins: [['', '']] });
      bins.push([[0, 0]]);
    }
    this.axes = axes;
    this.bins = bins;
    this.width = columns.width;
    this.outcomes = all.flatMap((column, index) => (index > varied.length ? outcomesOf(column, index) : []));
    this.tables = pairsOf(axes.length).map(([first, second]) => {
      const length = bins[first].length * bins[second].length * this.outcomes.length;
      return { first, second, sums: new Float64Array(length), counts: new Float64Array(length) };
    });
  }

  add(rows: Float64Array): void {
    const { bins, outcomes, tables, width } = this;
    const places = new Int32Array(bins.length);
    const values = new Float64Array(outcomes.length);
    for (let at = 0; at < rows.length; at += width) {
      for (let axis = 0; axis < bins.length; axis++) places[axis] = binHolding(bins[axis], rows[at + 1 + axis]);
      for (let each = 0; each < outcomes.length; each++) {
        const { index, label } = outcomes[each];
        const cell = rows[at + index];
        values[each] = label !== undefined ? Number(cell === label) : cell === NULL_CELL ? NaN : cell;
      }
      for (const { first, second, sums, counts } of tables) {
        const start = (places[first] * bins[second].length + places[second]) * values.length;
        for (let each = 0; each < values.length; each++) {
          if (Number.isNaN(values[each])) continue;
          sums[start + each] += values[each];
          counts[start + each]++;
        }
      }
    }
  }

  means(): Float64Array {
    const scales = this.outcomes.map(({ column }) => (column.kind === 'blocks' ? UNITS_PER_BLOCK : 1));
    return Float64Array.from(
      this.tables.flatMap(({ sums, counts }) =>
        Array.from(sums, (sum, at) => shortened(sum / counts[at] / scales[at % scales.length])),
      ),
    );
  }
}
