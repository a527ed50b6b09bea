// A map of where the rows end, seen from above and to scale, with a histogram along its longer side.

import { binX, dot, plot, type RectYOptions, rect, rectY, ruleY, text } from '@observablehq/plot';
import { counted } from '../../../core/words.js';
import { LandingWord, type ReportData } from '../../sweep/report/report-data.js';
import { formatWithin, widthOfLabels } from '../axis-labels.js';
import { element } from '../dom.js';
import { FONT_PIXELS, figure, PLOT_STYLE } from './figure.js';

const [HIT, MISS, MARK] = ['var(--accent)', '#6f8fd6', '#2ee6d0'];
const MARGINS = { marginRight: 24, marginTop: 16 };
const BARS = 70;
/** Dots keep their least size up to this many rows. */
const FEW_ROWS = 40;
const [MAP_HEIGHT, BARS_HEIGHT] = [320, 130];

interface Spot {
  readonly x: number;
  readonly z: number;
  readonly rows: number;
  readonly isHit: boolean;
}

function spotsOf(words: Float64Array): Spot[] {
  const spots: Spot[] = [];
  for (let at = 0; at < words.length; at += LandingWord.Count) {
    const [x, z, rows, hits] = words.subarray(at, at + LandingWord.Count);
    spots.push({ x, z, rows: rows - hits, isHit: false }, { x, z, rows: hits, isHit: true });
  }
  return spots.filter(({ rows }) => rows > 0).sort((a, b) => Number(a.isHit) - Number(b.isHit));
}

export function landingMap({ landings, start, target }: ReportData, words: Float64Array): HTMLElement {
  const spots = spotsOf(words);
  const marked = [start, ...(target ? [target.min, target.max] : [])].map(([x, , z]) => ({ x, z }));
  const extentOn = (axis: 'x' | 'z') => {
    const values = [...spots, ...marked].map((spot) => spot[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { axis, middle: (low + high) / 2, span: 1.1 * (high - low) + 1 };
  };
  const [across, up] = [extentOn('x'), extentOn('z')].sort((a, b) => b.span - a.span);
  const format = formatWithin(across.span);
  const mostRows = Math.max(FEW_ROWS, ...spots.map(({ rows }) => rows));
  const [acrossWidth, upWidth] = [across, up].map(({ middle }) =>
    widthOfLabels(
      [-0.5, 0.5].map((side) => format(middle + side * across.span)),
      FONT_PIXELS,
    ),
  );
  const marginLeft = 36 + upWidth;
  const fill = ({ isHit }: Spot) => (isHit ? HIT : MISS);
  const chart = (width: number) => {
    const [innerWidth, innerHeight] = [width - marginLeft - MARGINS.marginRight, MAP_HEIGHT - 2 * MARGINS.marginTop];
    const blocksPerPixel = Math.max(across.span / innerWidth, up.span / innerHeight);
    const around = (middle: number, pixels: number) =>
      [-0.5, 0.5].map((side) => middle + side * pixels * blocksPerPixel);
    const domain = around(across.middle, innerWidth);
    const thresholds = Array.from(
      { length: BARS + 1 },
      (_, bar) => domain[0] + (bar * innerWidth * blocksPerPixel) / BARS,
    );
    const ticks = innerWidth / (30 + acrossWidth);
    const place = { x: across.axis, y: up.axis };
    const [origin, low, high] = marked;
    const map = plot({
      ...PLOT_STYLE,
      ...MARGINS,
      marginLeft,
      width,
      height: MAP_HEIGHT,
      marginBottom: MARGINS.marginTop,
      ariaLabel: 'Map of landing points',
      grid: true,
      x: { domain, ticks, label: null, tickFormat: () => '', tickSize: 0 },
      // As seen from above, z grows downward.
      y: {
        domain: around(up.middle, innerHeight),
        reverse: up.axis === 'z',
        label: up.axis,
        tickFormat: format,
        labelAnchor: 'center',
        labelArrow: false,
      },
      r: { domain: [0, mostRows], range: [1, 7] },
      marks: [
        dot(spots, {
          ...place,
          r: 'rows',
          fill,
          fillOpacity: 0.7,
          sort: null,
          tip: true,
          title: ({ x, z, rows, isHit }: Spot) =>
            `x ${format(x)}, z ${format(z)}\n${counted(rows, isHit ? 'hit' : 'row')}`,
        }),
        dot([origin], { ...place, symbol: 'times', stroke: MARK, r: 5 }),
        text([origin], { ...place, text: () => 'start of row 0', fill: MARK, stroke: 'var(--card)', dy: -16 }),
        target &&
          rect([0], {
            x1: low[across.axis],
            x2: high[across.axis],
            y1: low[up.axis],
            y2: high[up.axis],
            stroke: MARK,
            strokeWidth: 1.5,
            inset: -2,
          }),
        target &&
          text([target.name], {
            x: () => (low[across.axis] + high[across.axis]) / 2,
            y: () => (up.axis === 'z' ? low : high)[up.axis],
            fill: MARK,
            dy: -14,
          }),
      ],
    });
    const bars = plot({
      ...PLOT_STYLE,
      ...MARGINS,
      marginLeft,
      width,
      height: BARS_HEIGHT,
      marginTop: 6,
      ariaLabel: `Rows by ${across.axis}`,
      x: { domain, ticks, tickFormat: format, label: across.axis, labelAnchor: 'center', labelArrow: false },
      y: { label: 'rows', labelAnchor: 'center', labelArrow: false, ticks: 3, tickFormat: '~s' },
      marks: [
        rectY(spots, binX<RectYOptions>({ y: 'sum' }, { x: across.axis, y: 'rows', fill, thresholds })),
        ruleY([0]),
      ],
    });
    return element('div', {}, map, bars);
  };
  const key = (colour: string, label: string) => element('span', { class: 'key', style: `--colour: ${colour}` }, label);
  const note = `Where each row is at its end, from above. Rows within a square of ${Number(landings.side.toPrecision(2))} blocks share a dot.`;
  return figure('Landing points', target ? [key(HIT, 'hit'), key(MISS, 'miss')] : [], chart, note);
}
