import { grouped } from '../../../../core/words.js';
import { element } from '../../../page-kit/dom.js';
import { colourKey } from '../../../page-kit/page/figure.js';
import type { RunReportData } from '../report-data.js';
import { STATE_COLOURS, STATES } from './states.js';

function tableOf(label: string, titles: readonly string[], rows: readonly (readonly (Node | string)[])[]): HTMLElement {
  const rowOf = (tag: 'th' | 'td', cells: readonly (Node | string)[]) =>
    element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)));
  const body = element('tbody', {}, ...rows.map((cells) => rowOf('td', cells)));
  const table = element('table', { 'aria-label': label }, element('thead', {}, rowOf('th', titles)), body);
  return element('div', { class: 'counts' }, table);
}

/** A share that is neither none nor all is never rounded to either. */
function percentOf(count: number, all: number): string {
  const percent = (100 * count) / all;
  if (percent < 0.1) return '< 0.1%';
  return percent > 99.9 && count < all ? '> 99.9%' : `${percent.toFixed(1)}%`;
}

export function counts({ entities, states, sensors }: RunReportData): HTMLElement {
  const present = STATES.filter((state) => states[state] > 0);
  const byState = present.map((state) => [
    colourKey(STATE_COLOURS[state], state),
    grouped(states[state]),
    percentOf(states[state], entities),
  ]);
  const bySensor = sensors.map(({ name, onEnter, entered, endedIn }) => {
    const ended = present.map((state) => endedIn[state]);
    return [name, onEnter, ...[entered, ended.reduce((sum, count) => sum + count, 0), ...ended].map(grouped)];
  });
  const note =
    'An entity counts once for a sensor, however often it entered. The states are of those that ended in it.';
  return element(
    'section',
    {},
    element('div', { class: 'controls' }, element('h2', {}, 'Counts')),
    tableOf('Counts by state', ['last state', 'entities', 'share'], byState),
    ...(sensors.length === 0
      ? [element('p', { class: 'faint' }, 'The scenario has no sensors.')]
      : [
          tableOf('Counts by sensor', ['sensor', 'onEnter', 'entered', 'ended in it', ...present], bySensor),
          element('p', { class: 'faint' }, note),
        ]),
  );
}
