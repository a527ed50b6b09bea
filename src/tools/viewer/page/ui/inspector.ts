// The selected entity: its state, and its height against the closed form.

import { gridY, line, plot } from '@observablehq/plot';
import { State } from '../../../../../assembly/abi/entity.js';
import { UNIT_DECIMALS } from '../../../../core/units.js';
import { AXES, AXIS_NAMES } from '../../../../core/vector.js';
import { counted } from '../../../../core/words.js';
import { viewOf } from '../../../../engine/world/reading.js';
import { formatWithin, widthOfLabels } from '../../../page-kit/axis-labels.js';
import { element, labelled, setText } from '../../../page-kit/dom.js';
import type { Height } from '../model/heights.js';
import type { Session } from '../model/session.js';

const PLOT = { width: 264, height: 140, marginRight: 12, marginTop: 8, marginBottom: 20 };
const FONT_PIXELS = 10;
const REDRAW_MS = 200;

function chartOf(heights: readonly Height[], [first, last]: readonly number[]): ReturnType<typeof plot> {
  const [low, high] = [Math.min, Math.max].map((pick) => pick(...heights.map(({ actual }) => actual)));
  const [span, tickFormat] = [high - low, formatWithin(high - low)];
  // A tick can lie a little beyond the ends, and can have more decimals than they have.
  const decimals = Math.max(0, Math.min(Math.ceil(1 - Math.log10(span)), UNIT_DECIMALS));
  const widestLabels = [low - span / 4, high + span / 4].map((height) => height.toFixed(decimals));
  return plot({
    ...PLOT,
    marginLeft: 9 + widthOfLabels(widestLabels, FONT_PIXELS),
    ariaLabel: 'Height by tick, simulated and by the closed form',
    x: {
      domain: [first, Math.max(last, first + 1)],
      label: null,
      ticks: Math.min(4, last - first + 1),
      tickFormat: 'd',
      tickSize: 3,
    },
    y: { label: null, nice: true, ticks: 4, tickSize: 0, tickFormat },
    marks: [
      gridY({ ticks: 4 }),
      line(heights, { x: 'tick', y: 'expected', stroke: 'var(--accent)', strokeWidth: 5, strokeOpacity: 0.6 }),
      line(heights, { x: 'tick', y: 'actual', stroke: 'var(--selected)', strokeWidth: 1.5 }),
    ],
  });
}

function verdictOn(heights: readonly Height[]): string {
  const gaps = heights.map(({ actual, expected }) => Math.abs(actual - expected)).filter(Number.isFinite);
  if (gaps.length === 0) return 'It has no free flight in these ticks.';
  return `At most ${Math.max(...gaps).toFixed(5)} blocks apart, in ${counted(gaps.length, 'tick')} of free flight.`;
}

export class Inspector {
  private readonly id = element('input', { type: 'number', min: 0, placeholder: 'click one' });
  private readonly facts = element('p', { id: 'entity', class: 'facts' });
  private readonly chart = element('div');
  private readonly cursor = element('div', { class: 'cursor' });
  private readonly verdict = element('p', { id: 'verdict', class: 'faint' });
  private readonly details = element(
    'div',
    { class: 'details' },
    this.facts,
    element('div', { class: 'chart' }, this.chart, this.cursor),
    element(
      'p',
      { class: 'legend' },
      element('span', { class: 'actual' }, 'height'),
      element('span', { class: 'expected' }, 'closed form'),
    ),
    this.verdict,
  );
  private pixelOf: ((tick: number) => number) | undefined;
  private drawn = { heights: [] as readonly Height[], count: 0, atMs: 0 };
  readonly root = element('section', {}, element('h2', {}, 'Entity'), labelled('Id', this.id), this.details);

  constructor(sessionOf: () => Session | undefined) {
    this.id.addEventListener('input', () => sessionOf()?.select(this.id.valueAsNumber));
  }

  show({ selectedId, timeline, recorder, plottedTicks, scenario }: Session): void {
    this.details.hidden = selectedId === undefined;
    if (document.activeElement !== this.id) this.id.value = String(selectedId ?? '');
    if (selectedId === undefined) return;
    const slot = timeline.slotOf(selectedId);
    const { state, bounces, position, velocity } = viewOf(timeline.columns, slot, scenario.terrain.origin);
    const cell = (value: number, width: number) => value.toFixed(UNIT_DECIMALS).padStart(width);
    const rows = AXES.map((axis) => AXIS_NAMES[axis] + cell(position[axis], 17) + cell(velocity[axis], 14));
    const heads = 'position'.padStart(18) + 'velocity'.padStart(14);
    const isThere = timeline.columns.state[slot] > State.Vacant;
    setText(
      this.facts,
      isThere ? [`${state}, ${counted(bounces, 'bounce')}`, heads, ...rows].join('\n') : 'not thrown yet',
    );
    this.placeCursor(timeline.tick);
    const { heights, isDone } = recorder;
    const isDrawn = heights === this.drawn.heights && heights.length === this.drawn.count;
    if (isDrawn || (!isDone && performance.now() < this.drawn.atMs + REDRAW_MS)) return;
    this.drawn = { heights, count: heights.length, atMs: performance.now() };
    const chart = chartOf(heights, plottedTicks);
    this.chart.replaceChildren(chart);
    this.pixelOf = chart.scale('x')?.apply;
    this.placeCursor(timeline.tick);
    setText(this.verdict, verdictOn(heights));
  }

  private placeCursor(tick: number): void {
    this.cursor.style.left = `${this.pixelOf?.(tick) ?? 0}px`;
  }
}
