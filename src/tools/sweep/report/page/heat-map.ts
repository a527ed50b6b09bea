import { plot, rect } from '@observablehq/plot';
import { formatWithin, widthOfLabels } from '../../../page-kit/axis-labels.js';
import { element, labelled, setOptions } from '../../../page-kit/dom.js';
import { FONT_PIXELS, figure, PLOT_STYLE } from '../../../page-kit/page/figure.js';
import { pairsOf, type ReportAxis, type ReportData } from '../report-data.js';

const MOST_TICKS_UP = 16;
const LONGEST_LABEL = 20;
const FIRST_CHOICES = ['hitRate', 'miss'];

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

/** A label stands at the middle of its bin, so it shows the middle value. */
function labelsOf({ bins }: ReportAxis): string[] {
  const format = formatWithin((Number(bins[bins.length - 1][1]) - Number(bins[0][0])) / bins.length);
  return bins.map(([low, high]) => {
    if (typeof low === 'string') return low.length > LONGEST_LABEL ? `${low.slice(0, LONGEST_LABEL - 1)}…` : low;
    return low === high ? String(low) : format((low + Number(high)) / 2);
  });
}

function scaleOf({ name }: ReportAxis, labels: readonly string[], mostTicks: number) {
  const ticks = [...labels.keys()].filter(
    (bin) => bin % Math.ceil(labels.length / Math.max(1, Math.floor(mostTicks))) === 0,
  );
  return {
    label: name || null,
    domain: [-0.5, labels.length - 0.5],
    ticks,
    tickFormat: (bin: number) => labels[bin],
    labelAnchor: 'center',
    labelArrow: false,
  } as const;
}

function spanOf(cells: readonly Cell[]): number {
  return (
    cells.reduce((most, { value }) => Math.max(most, value), -Infinity) -
    cells.reduce((least, { value }) => Math.min(least, value), Infinity)
  );
}

export function heatMap(data: ReportData, means: Float64Array): HTMLElement {
  const { axes, outcomes, summary } = data;
  const names = outcomes.map(({ name }) => name);
  const offered = names.filter((name) => summary.states[name as 'moving'] !== 0);
  const varies = (name = '') => offered.includes(name) && spanOf(cellsOf(data, means, 0, 1, names.indexOf(name))) > 0;
  const first = [data.rankedBy, ...FIRST_CHOICES, ...offered].find(varies) ?? offered[0];
  const colour = setOptions(element('select'), offered, offered.indexOf(first));
  const axisNames = axes.map(({ name }) => name || 'nothing');
  const [across, up] = [0, 1].map((axis) => setOptions(element('select'), axisNames, axis));
  const chart = (width: number) => {
    const outcome = names.indexOf(colour.value);
    const { name, isShare } = outcomes[outcome];
    const [acrossAxis, upAxis] = [axes[across.selectedIndex], axes[up.selectedIndex]];
    const cells = cellsOf(data, means, across.selectedIndex, up.selectedIndex, outcome);
    const format = formatWithin(isShare ? 100 : spanOf(cells) / 10);
    const valueText = (value: number) => (isShare ? `${format(100 * value)}%` : format(value));
    const [acrossLabels, upLabels] = [acrossAxis, upAxis].map(labelsOf);
    const marginLeft = 34 + widthOfLabels(upLabels, FONT_PIXELS);
    if (cells.length === 0) return element('p', { class: 'faint' }, `No row has a ${name}.`);
    return plot({
      ...PLOT_STYLE,
      width,
      marginLeft,
      ariaLabel: `Heat map of ${name}`,
      x: scaleOf(acrossAxis, acrossLabels, (width - marginLeft) / (20 + widthOfLabels(acrossLabels, FONT_PIXELS))),
      y: scaleOf(upAxis, upLabels, MOST_TICKS_UP),
      color: {
        type: 'linear',
        scheme: 'inferno',
        range: [0.16, 0.97],
        reverse: name === 'miss',
        legend: true,
        ticks: 4,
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
  const keepApart = (changed: HTMLSelectElement, other: HTMLSelectElement) => {
    if (other.selectedIndex === changed.selectedIndex) other.selectedIndex = changed.selectedIndex === 0 ? 1 : 0;
  };
  across.addEventListener('change', () => keepApart(across, up));
  up.addEventListener('change', () => keepApart(up, across));
  const note = 'A cell is the mean of its rows, over any other varied field. It is empty where no row has a value.';
  return figure('Outcomes', [labelled('Colour', colour), labelled('Across', across), labelled('Up', up)], chart, note);
}
