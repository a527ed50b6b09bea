// The two axes of a heat map, and its colours.

import type { PlotOptions, ScaleOptions } from '@observablehq/plot';
import { abridged, formatWithin, widthOfLabels } from '../../../page-kit/axis-labels.js';
import { FONT_PIXELS, PLOT_STYLE } from '../../../page-kit/page/figure.js';
import type { ReportAxis, ReportOutcome } from '../report-data.js';

const MOST_TICKS_UP = 16;
/** Numbers are all labelled up to this count, as those of a short list cannot be guessed from their neighbours. */
const FEW_BINS = 10;
const LINE_PIXELS = FONT_PIXELS + 4;
const [MARGIN_TOP, MARGIN_RIGHT] = [20, 20];
const LEGEND_PIXELS = 240;
/** The part of the colour scheme that is used. Its dark end would look like the card, which shows through empty cells. */
const [DARKEST, BRIGHTEST] = [0.3, 1];

/** A label stands at the middle of its bin, so it shows the middle value. */
function labelsOf({ bins }: ReportAxis): string[] {
  const format = formatWithin((Number(bins[bins.length - 1][1]) - Number(bins[0][0])) / bins.length);
  return bins.map(([low, high]) => {
    if (typeof low === 'string') return abridged(low === high ? low : `${low} to ${high}`);
    return low === high ? String(low) : format((low + Number(high)) / 2);
  });
}

const labelsEveryBin = ({ bins }: ReportAxis) => typeof bins[0][0] === 'string' || bins.length <= FEW_BINS;

function scaleOf(axis: ReportAxis, labels: readonly string[], mostTicks: number) {
  const step = labelsEveryBin(axis) ? 1 : Math.ceil(labels.length / Math.max(1, Math.floor(mostTicks)));
  return {
    label: axis.name || null,
    domain: [-0.5, labels.length - 0.5],
    ticks: [...labels.keys()].filter((bin) => bin % step === 0),
    tickFormat: (bin: number) => labels[bin],
    labelAnchor: 'center',
    labelArrow: false,
  } as const;
}

/** Labels that do not fit side by side are turned upright, and the chart grows until each has a line. */
export function layoutOf(across: ReportAxis, up: ReportAxis, width: number): PlotOptions {
  const [acrossLabels, upLabels] = [across, up].map(labelsOf);
  const [acrossWidth, upWidth] = [acrossLabels, upLabels].map((labels) => widthOfLabels(labels, FONT_PIXELS));
  const marginLeft = 34 + upWidth;
  const innerWidth = width - marginLeft - MARGIN_RIGHT;
  const x = scaleOf(across, acrossLabels, innerWidth / (20 + acrossWidth));
  const y = scaleOf(up, upLabels, MOST_TICKS_UP);
  const isTurned = x.ticks.length * (acrossWidth + 4) > innerWidth;
  const marginBottom = PLOT_STYLE.marginBottom + (isTurned ? acrossWidth - FONT_PIXELS : 0);
  const innerHeight = Math.max(PLOT_STYLE.height - PLOT_STYLE.marginBottom - MARGIN_TOP, y.ticks.length * LINE_PIXELS);
  return {
    width: marginLeft + Math.max(innerWidth, x.ticks.length * LINE_PIXELS) + MARGIN_RIGHT,
    height: MARGIN_TOP + innerHeight + marginBottom,
    marginLeft,
    marginRight: Math.max(MARGIN_RIGHT, isTurned ? 0 : (acrossWidth - innerWidth / acrossLabels.length) / 2),
    marginBottom,
    x: { ...x, tickRotate: isTurned ? -90 : 0 },
    y,
  };
}

export function coloursOf({ name, isShare }: ReportOutcome, least: number, greatest: number): ScaleOptions {
  // Plot would paint a single value in the middle colour. The darkest colour of a share always means none.
  const domain = isShare ? [0, greatest || 1] : [least, greatest > least ? greatest : least + 1];
  // Ticks are round numbers, so all their digits can be shown.
  const tickFormat = (value: number) =>
    isShare ? `${Number((100 * value).toPrecision(12))}%` : String(Number(value.toPrecision(15)));
  const labelWidth = widthOfLabels(domain.map(formatWithin(domain[1] - domain[0])), FONT_PIXELS);
  return {
    type: 'linear',
    scheme: 'viridis',
    range: name === 'miss' ? [BRIGHTEST, DARKEST] : [DARKEST, BRIGHTEST],
    domain,
    legend: true,
    ticks: Math.min(4, LEGEND_PIXELS / (30 + labelWidth)),
    label: name,
    tickFormat,
  };
}
