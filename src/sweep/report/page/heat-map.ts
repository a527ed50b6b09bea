import { plot, rect } from '@observablehq/plot';
import { element, labelled, setOptions } from '../../../pages/dom.js';
import { pairsOf, type ReportAxis, type ReportData } from '../report-data.js';
import { figure, PLOT_STYLE, rounded } from './figure.js';

const MOST_TICKS = 9;
const FIRST_CHOICES = ['hitRate', 'miss', 'apex'];

interface Cell {
  readonly across: number;
  readonly up: number;
  readonly value: number;
}

function cellsOf(
  { axes, outcomes }: ReportData,
  means: Float32Array,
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

const short = (value: number | string) => (typeof value === 'number' ? rounded(value) : value);

function binText({ name, bins }: ReportAxis, bin: number): string {
  const [low, high] = bins[bin];
  return name && `${name} ${low === high ? low : `${low} to ${high}`}\n`;
}

function scaleOf({ name, bins }: ReportAxis) {
  const ticks = [...bins.keys()].filter((bin) => bin % Math.ceil(bins.length / MOST_TICKS) === 0);
  return {
    label: name || null,
    domain: [-0.5, bins.length - 0.5],
    ticks,
    tickFormat: (bin: number) => short(bins[bin][0]),
    labelAnchor: 'center',
    labelArrow: false,
  } as const;
}

export function heatMap(data: ReportData, means: Float32Array): HTMLElement {
  const { axes, outcomes, summary } = data;
  const names = outcomes.map(({ name }) => name);
  const offered = names.filter((name) => summary.states[name as 'moving'] !== 0);
  const colour = setOptions(
    element('select'),
    offered,
    offered.indexOf(FIRST_CHOICES.find((name) => names.includes(name)) as string),
  );
  const [across, up] = [0, 1].map((axis) =>
    setOptions(
      element('select'),
      axes.map(({ name }) => name || 'nothing'),
      axis,
    ),
  );
  const chart = (width: number) => {
    const outcome = names.indexOf(colour.value);
    const { name, isShare } = outcomes[outcome];
    const [acrossAxis, upAxis] = [axes[across.selectedIndex], axes[up.selectedIndex]];
    const cells = cellsOf(data, means, across.selectedIndex, up.selectedIndex, outcome);
    const valueText = (value: number) => (isShare ? `${rounded(100 * value)}%` : rounded(value));
    if (cells.length === 0) return element('p', { class: 'faint' }, `No row has a ${name}.`);
    return plot({
      ...PLOT_STYLE,
      width,
      marginLeft: 64,
      ariaLabel: `Heat map of ${name}`,
      x: scaleOf(acrossAxis),
      y: scaleOf(upAxis),
      color: {
        type: 'linear',
        scheme: 'inferno',
        range: [0.08, 0.97],
        reverse: name === 'miss',
        legend: true,
        label: name,
        tickFormat: valueText,
      },
      marks: [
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
  for (const [changed, other] of [
    [across, up],
    [up, across],
  ])
    changed.addEventListener('change', () => {
      if (other.selectedIndex === changed.selectedIndex) other.selectedIndex = changed.selectedIndex === 0 ? 1 : 0;
    });
  const note = 'A cell is the mean of its rows, over any other varied field. It is empty where no row has a value.';
  return figure('Outcomes', [labelled('Colour', colour), labelled('Across', across), labelled('Up', up)], chart, note);
}
