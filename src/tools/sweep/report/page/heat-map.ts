import { frame, plot, rect } from '@observablehq/plot';
import { formatWithin, percentOf } from '../../../page-kit/axis-labels.js';
import { element, labelled, setOptions } from '../../../page-kit/dom.js';
import { figure, PLOT_STYLE } from '../../../page-kit/page/figure.js';
import { pairsOf, type ReportAxis, type ReportData } from '../report-data.js';
import { coloursOf, layoutOf } from './heat-scales.js';

const FIRST_CHOICES = ['hitRate', 'hit', 'miss'];

interface Cell {
  readonly across: number;
  readonly up: number;
  readonly value: number;
}

function cellsOf(
  { axes, outcomes }: ReportData,
  means: Float64Array,
  acrossAxis: number,
  upAxis: number,
  outcome: number,
): Cell[] {
  const cells: Cell[] = [];
  let at = outcome;
  for (const [first, second] of pairsOf(axes.length)) {
    const isShown = first === Math.min(acrossAxis, upAxis) && second === Math.max(acrossAxis, upAxis);
    for (const firstBin of axes[first].bins.keys()) {
      for (const secondBin of axes[second].bins.keys()) {
        const [across, up] = first === acrossAxis ? [firstBin, secondBin] : [secondBin, firstBin];
        if (isShown && !Number.isNaN(means[at]))
          cells.push({ across, up, value: means[at] + outcomes[outcome].offset });
        at += outcomes.length;
      }
    }
  }
  return cells;
}

function binText({ name, bins }: ReportAxis, bin: number): string {
  const [low, high] = bins[bin];
  return name && `${name} ${low === high ? low : `${low} to ${high}`}\n`;
}

function extentOf(cells: readonly Cell[]): [least: number, greatest: number] {
  return [
    cells.reduce((least, { value }) => Math.min(least, value), Infinity),
    cells.reduce((greatest, { value }) => Math.max(greatest, value), -Infinity),
  ];
}

export function heatMap(data: ReportData, means: Float64Array): HTMLElement {
  const { axes, outcomes, summary } = data;
  const names = outcomes.map(({ name }) => name);
  const offered = names.filter((name) => summary.states[name as 'moving'] !== 0);
  // A column that never changes, such as one part of a varied vector, comes last.
  const isConstant = (axis: number) => Number(axes[axis].bins.length === 1);
  const [firstAcross, firstUp] = [...axes.keys()].sort((a, b) => isConstant(a) - isConstant(b));
  const varies = (name = '') => {
    if (!offered.includes(name)) return false;
    const [least, greatest] = extentOf(cellsOf(data, means, firstAcross, firstUp, names.indexOf(name)));
    return greatest > least;
  };
  const first = [data.rankedBy, ...FIRST_CHOICES, ...offered].find(varies) ?? offered[0];
  const colour = setOptions(element('select'), offered, offered.indexOf(first));
  const axisNames = axes.map(({ name }) => name || 'nothing');
  const [across, up] = [firstAcross, firstUp].map((axis) => setOptions(element('select'), axisNames, axis));
  const chart = (width: number) => {
    const outcome = names.indexOf(colour.value);
    const { name, isShare } = outcomes[outcome];
    const [acrossAxis, upAxis] = [axes[across.selectedIndex], axes[up.selectedIndex]];
    const cells = cellsOf(data, means, across.selectedIndex, up.selectedIndex, outcome);
    if (cells.length === 0) return element('p', { class: 'faint' }, `No row has a ${name}.`);
    const [least, greatest] = extentOf(cells);
    const valueText = isShare ? percentOf : formatWithin((greatest - least) / 10);
    return plot({
      ...PLOT_STYLE,
      ...layoutOf(acrossAxis, upAxis, width),
      ariaLabel: `Heat map of ${name}`,
      color: coloursOf(outcomes[outcome], least, greatest),
      marks: [
        frame({ stroke: 'var(--line)' }),
        rect(cells, {
          x1: (cell: Cell) => cell.across - 0.5,
          x2: (cell: Cell) => cell.across + 0.5,
          y1: (cell: Cell) => cell.up - 0.5,
          y2: (cell: Cell) => cell.up + 0.5,
          fill: 'value',
          shapeRendering: 'crispEdges',
          title: (cell: Cell) =>
            `${binText(acrossAxis, cell.across)}${binText(upAxis, cell.up)}${name} ${valueText(cell.value)}`,
          tip: true,
        }),
      ],
    });
  };
  // The same field cannot be on both axes.
  const keepApart = (changed: HTMLSelectElement, other: HTMLSelectElement) => {
    if (other.selectedIndex === changed.selectedIndex) other.selectedIndex = changed.selectedIndex === 0 ? 1 : 0;
  };
  across.addEventListener('change', () => keepApart(across, up));
  up.addEventListener('change', () => keepApart(up, across));
  const note = 'A cell is the mean of its rows, over any other varied field. It is empty where no row has a value.';
  return figure('Outcomes', [labelled('Colour', colour), labelled('Across', across), labelled('Up', up)], chart, note);
}
