// The samples beside the fitted path, and what is left between them.

import { dot, line, type PlotOptions, plot, ruleY } from '@observablehq/plot';
import { AXES, AXIS_NAMES } from '../../../../core/vector.js';
import { formatWithin, widthOfLabels } from '../../../page-kit/axis-labels.js';
import { element } from '../../../page-kit/dom.js';
import { colourKey, FONT_PIXELS, figure, PLOT_STYLE } from '../../../page-kit/page/figure.js';
import type { FitReportData } from '../report-data.js';

const [OBSERVED, FITTED] = ['var(--accent)', '#6f8fd6'];
const CHART_HEIGHT = 170;
/** A coordinate that never changes still needs a scale. */
const LEAST_SPAN_BLOCKS = 0.001;

interface Reading {
  readonly tick: number;
  readonly blocks: number;
}

/** A card with a chart against time for each coordinate that was observed. */
function card(
  { samples, path }: FitReportData,
  title: string,
  keys: readonly Node[],
  note: string,
  seriesOf: (observed: Reading[], axis: number) => { dots: Reading[]; curve?: Reading[] },
): HTMLElement {
  const series = AXES.flatMap((axis) => {
    const name = AXIS_NAMES[axis];
    const observed = samples.flatMap(({ tick, [name]: blocks }) => (blocks === null ? [] : { tick, blocks }));
    if (observed.length === 0) return [];
    const { dots, curve } = seriesOf(observed, axis);
    const values = [...dots, ...(curve ?? [{ blocks: 0 }])].map(({ blocks }) => blocks).sort((a, b) => a - b);
    const [low, high] = [values[0], values[values.length - 1]];
    const margin = Math.max(high - low, LEAST_SPAN_BLOCKS) / 10;
    return { name, dots, curve, domain: [low - margin, high + margin], format: formatWithin(10 * margin) };
  });
  const labels = series.flatMap(({ domain, format }) => domain.map(format));
  const place = { x: 'tick', y: 'blocks' };
  const chartOf = ({ name, dots, curve, domain, format }: (typeof series)[0], width: number): PlotOptions => ({
    ...PLOT_STYLE,
    width,
    height: CHART_HEIGHT,
    marginLeft: 36 + widthOfLabels(labels, FONT_PIXELS),
    ariaLabel: `${title} of ${name}`,
    grid: true,
    x: {
      domain: [0, Math.max(1, path.length - 1)],
      ticks: Math.min(path.length - 1, width / 80),
      label: 'tick',
      labelArrow: false,
    },
    y: { domain, ticks: 4, tickFormat: format, label: name, labelAnchor: 'center', labelArrow: false },
    marks: [
      curve ? line(curve, { ...place, stroke: FITTED }) : ruleY([0], { stroke: FITTED }),
      dot(dots, {
        ...place,
        r: 2.5,
        fill: OBSERVED,
        tip: true,
        title: ({ tick, blocks }: Reading) => `tick ${tick}\n${name} ${formatWithin(LEAST_SPAN_BLOCKS)(blocks)}`,
      }),
    ],
  });
  return figure(title, keys, (width) => element('div', {}, ...series.map((each) => plot(chartOf(each, width)))), note);
}

export function pathCard(data: FitReportData): HTMLElement {
  const note = 'Each coordinate in blocks. The line is the simulation at every tick, with the fitted values.';
  return card(data, 'Path', [colourKey(OBSERVED, 'observed'), colourKey(FITTED, 'fitted')], note, (dots, axis) => ({
    dots,
    curve: data.path.map((place, tick) => ({ tick, blocks: place[axis] })),
  }));
}

export function residualsCard(data: FitReportData): HTMLElement {
  const note =
    'Observed minus fitted, in blocks. Noise scatters evenly around 0. A curve or a step is a fault of the model.';
  return card(data, 'Residuals', [], note, (observed, axis) => ({
    dots: observed.map(({ tick, blocks }) => ({ tick, blocks: blocks - data.path[tick][axis] })),
  }));
}
