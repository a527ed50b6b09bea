// Where the rows end, from above and to scale, over how many end at each place along the longer side.
import { binX, dot, plot, type RectYOptions, rect, rectY, ruleY, text } from '@observablehq/plot';
import { counted } from '../../../core/words.js';
import { element } from '../../../pages/dom.js';
import { LandingWord, type ReportData } from '../report-data.js';
import { figure, PLOT_STYLE, rounded } from './figure.js';

const [HIT, MISS, MARK] = ['var(--accent)', '#6f8fd6', '#2ee6d0'];
const MARGINS = { marginLeft: 56, marginRight: 16, marginTop: 16 };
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
  const fill = ({ isHit }: Spot) => (isHit ? HIT : MISS);
  const chart = (width: number) => {
    const [innerWidth, innerHeight] = [
      width - MARGINS.marginLeft - MARGINS.marginRight,
      MAP_HEIGHT - 2 * MARGINS.marginTop,
    ];
    const blocksPerPixel = Math.max(across.span / innerWidth, up.span / innerHeight);
    const around = (middle: number, pixels: number) =>
      [-0.5, 0.5].map((side) => middle + side * pixels * blocksPerPixel);
    const domain = around(across.middle, innerWidth);
    const place = { x: across.axis, y: up.axis };
    const [origin, low, high] = marked;
    const map = plot({
      ...PLOT_STYLE,
      ...MARGINS,
      width,
      height: MAP_HEIGHT,
      marginBottom: MARGINS.marginTop,
      ariaLabel: 'Map of landing points',
      grid: true,
      x: { domain, label: null, tickFormat: () => '', tickSize: 0 },
      // As seen from above, z grows downward.
      y: {
        domain: around(up.middle, innerHeight),
        reverse: up.axis === 'z',
        label: up.axis,
        labelAnchor: 'center',
        labelArrow: false,
      },
      r: { range: [1.6, 7] },
      marks: [
        dot(spots, {
          ...place,
          r: 'rows',
          fill,
          fillOpacity: 0.7,
          sort: null,
          tip: true,
          title: ({ x, z, rows, isHit }: Spot) =>
            `x ${rounded(x)}, z ${rounded(z)}\n${counted(rows, isHit ? 'hit' : 'row')}`,
        }),
        dot([origin], { ...place, symbol: 'times', stroke: MARK, r: 5 }),
        text([origin], { ...place, text: () => 'start', fill: MARK, dy: -16 }),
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
      width,
      height: BARS_HEIGHT,
      marginTop: 6,
      ariaLabel: `Rows by ${across.axis}`,
      x: { domain, label: across.axis, labelAnchor: 'center', labelArrow: false },
      y: { label: 'rows', labelAnchor: 'center', labelArrow: false, ticks: 3, tickFormat: '~s' },
      marks: [
        rectY(spots, binX<RectYOptions>({ y: 'sum' }, { x: across.axis, y: 'rows', fill, thresholds: 60 })),
        ruleY([0]),
      ],
    });
    return element('div', {}, map, bars);
  };
  const key = (colour: string, label: string) => element('span', { class: 'key', style: `--colour: ${colour}` }, label);
  const note = `Where each row is at its end, from above. Rows within a square of ${rounded(landings.side)} blocks share a dot.`;
  return figure('Landing points', target ? [key(HIT, 'hit'), key(MISS, 'miss')] : [], chart, note);
}
