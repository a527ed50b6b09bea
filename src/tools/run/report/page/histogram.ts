import { plot, rectY, ruleY } from '@observablehq/plot';
import { grouped } from '../../../../core/words.js';
import { widthOfLabels } from '../../../page-kit/axis-labels.js';
import { element } from '../../../page-kit/dom.js';
import { colourKey, FONT_PIXELS, figure, PLOT_STYLE } from '../../../page-kit/page/figure.js';
import type { Bar } from '../report-data.js';
import { STATE_COLOURS, STATES } from './states.js';

const HEIGHT = 260;
/** The axis is at least this many bars wide, so that a single bar does not fill it. */
const LEAST_BARS = 10;

export function histogram(title: string, unit: string, bars: readonly Bar[], note: string): HTMLElement {
  const states = STATES.filter((state) => bars.some((bar) => bar.state === state));
  const chart = (width: number) => {
    if (bars.length === 0) return element('p', {}, 'There is no such entity.');
    const [{ from: low, to: firstEnd }, { to: high }] = [bars[0], bars[bars.length - 1]];
    const padding = Math.max(0, LEAST_BARS * (firstEnd - low) - (high - low)) / 2;
    const wholeOnly = (format: (value: number) => string) => (value: number) =>
      Number.isInteger(value) ? format(value) : '';
    return plot({
      ...PLOT_STYLE,
      width,
      height: HEIGHT,
      marginLeft:
        36 +
        widthOfLabels(
          bars.map(({ count }) => grouped(10 * count)),
          FONT_PIXELS,
        ),
      marginRight: 24,
      ariaLabel: `Histogram of ${title.toLowerCase()}`,
      x: {
        domain: [Math.max(0, low - padding), high + padding],
        ticks: width / (60 + widthOfLabels([grouped(high)], FONT_PIXELS)),
        label: unit,
        labelAnchor: 'center',
        labelArrow: false,
      },
      y: {
        label: 'entities',
        labelAnchor: 'center',
        labelArrow: false,
        grid: true,
        ticks: 4,
        tickFormat: wholeOnly(grouped),
      },
      marks: [
        rectY(bars, {
          x1: 'from',
          x2: 'to',
          y: 'count',
          z: 'state',
          order: states,
          fill: ({ state }: Bar) => STATE_COLOURS[state],
          insetRight: 0.5,
          tip: true,
          title: ({ from, to, state, count }: Bar) => `${from} to under ${to} ${unit}\n${grouped(count)} ${state}`,
        }),
        ruleY([0]),
      ],
    });
  };
  const card = figure(
    title,
    states.map((state) => colourKey(STATE_COLOURS[state], state)),
    chart,
    note,
  );
  card.classList.add('short');
  return card;
}
