// A map of where entities end, seen from above and to scale, with a histogram along its longer side.

import { binX, dot, plot, type RectYOptions, rect, rectY, ruleY, text } from '@observablehq/plot';
import type { Vector } from '../../../core/vector.js';
import { counted } from '../../../core/words.js';
import { formatWithin, widthOfLabels } from '../axis-labels.js';
import { element, unpacked } from '../dom.js';
import { type Landings, LandingWord } from '../landing-data.js';
import { colourKey, FONT_PIXELS, figure, MARKED_COLOUR, PLAIN_COLOUR, PLOT_STYLE } from './figure.js';
import { labelsFor } from './map-labels.js';

const MARK = '#2ee6d0';
const MARGINS = { marginRight: 24, marginTop: 16 };
const BARS = 70;
/** A dot stays small up to this count. If there are no more dots than this, they are drawn larger. */
const SMALL_COUNT = 40;
const [MAP_HEIGHT, BARS_HEIGHT] = [320, 130];
const AXIS_INDEX = { x: 0, z: 2 };

interface NamedBox {
  readonly name: string;
  readonly min: Vector;
  readonly max: Vector;
}

interface MapOptions {
  readonly title: string;
  /** The word for what is counted, and its plural. */
  readonly one: string;
  readonly many: string;
  /** The words for those that are marked and for the others, if any can be. */
  readonly classes?: { readonly marked: string; readonly plain: string };
  readonly start?: { readonly name: string; readonly x: number; readonly z: number };
  readonly boxes: readonly NamedBox[];
  /** Whether the map grows until it holds the boxes. Otherwise it cuts them off. */
  readonly includesBoxes?: boolean;
}

interface Spot {
  readonly x: number;
  readonly z: number;
  readonly count: number;
  readonly isMarked: boolean;
}

/** An axis of small counts also has ticks between them, which get no label. */
const countText = (count: number) =>
  Number.isInteger(count) ? count.toLocaleString('en', { notation: 'compact' }) : '';

function spotsOf(words: Float64Array): Spot[] {
  const spots: Spot[] = [];
  for (let at = 0; at < words.length; at += LandingWord.Count) {
    const [x, z, all, marked] = words.subarray(at, at + LandingWord.Count);
    spots.push({ x, z, count: all - marked, isMarked: false }, { x, z, count: marked, isMarked: true });
  }
  return spots.filter(({ count }) => count > 0).sort((a, b) => Number(a.isMarked) - Number(b.isMarked));
}

/** The part of a box that lies within the map's domain on one axis. It is empty if `low` is over `high`. */
function sideOf({ min, max }: NamedBox, axis: 'x' | 'z', [least, greatest]: readonly number[]) {
  return { low: Math.max(min[AXIS_INDEX[axis]], least), high: Math.min(max[AXIS_INDEX[axis]], greatest) };
}

export async function landingMap(landings: Landings, options: MapOptions): Promise<HTMLElement> {
  const { one, many, classes, boxes } = options;
  const spots = spotsOf(new Float64Array(await unpacked(landings.squares)));
  const starts = options.start ? [options.start] : [];
  const corners = options.includesBoxes ? boxes.flatMap(({ min, max }) => [min, max]) : [];
  const marked = [...starts, ...corners.map(([x, , z]) => ({ x, z }))];
  const extentOn = (axis: 'x' | 'z') => {
    const values = [...spots, ...marked].map((spot) => spot[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { axis, middle: (low + high) / 2, span: 1.1 * (high - low) + 1 };
  };
  const [across, up] = [extentOn('x'), extentOn('z')].sort((a, b) => b.span - a.span);
  const format = formatWithin(across.span);
  const greatestCount = Math.max(SMALL_COUNT, ...spots.map(({ count }) => count));
  const [acrossWidth, upWidth] = [across, up].map(({ middle }) =>
    widthOfLabels(
      [-0.5, 0.5].map((side) => format(middle + side * across.span)),
      FONT_PIXELS,
    ),
  );
  const marginLeft = 36 + upWidth;
  const fill = ({ isMarked }: Spot) => (isMarked ? MARKED_COLOUR : PLAIN_COLOUR);
  const classOf = ({ isMarked }: Spot) => (classes ? `: ${isMarked ? classes.marked : classes.plain}` : '');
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
    const upDomain = around(up.middle, innerHeight);
    const outlines = boxes.flatMap((box) => {
      const [x, y] = [sideOf(box, across.axis, domain), sideOf(box, up.axis, upDomain)];
      if (x.low > x.high || y.low > y.high) return [];
      return { name: box.name, x1: x.low, x2: x.high, y1: y.low, y2: y.high };
    });
    // As seen from above, z grows downward.
    const pixelX = (blocks: number) => marginLeft + (blocks - domain[0]) / blocksPerPixel;
    const pixelY = (blocks: number) =>
      MARGINS.marginTop + (up.axis === 'z' ? blocks - upDomain[0] : upDomain[1] - blocks) / blocksPerPixel;
    const named = [
      ...starts.map(({ name, [across.axis]: x, [up.axis]: y }) => ({ name, x1: x, x2: x, y1: y, y2: y })),
      ...outlines,
    ].map(({ name, x1, x2, y1, y2 }) => {
      const [top, bottom] = [y1, y2].map(pixelY).sort((a, b) => a - b);
      return { name, x: pixelX((x1 + x2) / 2), top, bottom };
    });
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
      y: {
        domain: upDomain,
        reverse: up.axis === 'z',
        label: up.axis,
        tickFormat: format,
        labelAnchor: 'center',
        labelArrow: false,
      },
      r: { domain: [0, greatestCount], range: [spots.length > SMALL_COUNT ? 1 : 3, 7] },
      marks: [
        dot(spots, {
          ...place,
          r: 'count',
          fill,
          fillOpacity: 0.7,
          sort: null,
          tip: true,
          title: (spot: Spot) =>
            `x ${format(spot.x)}, z ${format(spot.z)}\n${counted(spot.count, one, many)}${classOf(spot)}`,
        }),
        dot(starts, { ...place, symbol: 'times', stroke: MARK, r: 5 }),
        rect(outlines, { x1: 'x1', x2: 'x2', y1: 'y1', y2: 'y2', stroke: MARK, strokeWidth: 1.5, inset: -2 }),
        text(labelsFor(named, marginLeft, width, MAP_HEIGHT), {
          x: { value: 'x', scale: null },
          y: { value: 'y', scale: null },
          text: 'name',
          fill: MARK,
          stroke: 'var(--card)',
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
      ariaLabel: `Count by ${across.axis}`,
      x: { domain, ticks, tickFormat: format, label: across.axis, labelAnchor: 'center', labelArrow: false },
      y: { label: many, labelAnchor: 'center', labelArrow: false, ticks: 3, tickFormat: countText },
      marks: [
        rectY(spots, binX<RectYOptions>({ y: 'sum' }, { x: across.axis, y: 'count', fill, thresholds })),
        ruleY([0]),
      ],
    });
    return element('div', {}, map, bars);
  };
  const keys = classes ? [colourKey(MARKED_COLOUR, classes.marked), colourKey(PLAIN_COLOUR, classes.plain)] : [];
  const note = `Where each ${one} is at its end, from above. Those within a square of ${Number(landings.side.toPrecision(2))} blocks share a dot.`;
  return figure(options.title, keys, chart, note);
}
