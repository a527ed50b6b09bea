import { grouped } from '../../../../core/words.js';
import { percentOf } from '../../../page-kit/axis-labels.js';
import { element } from '../../../page-kit/dom.js';
import { colourKey } from '../../../page-kit/page/figure.js';
import { table } from '../../../page-kit/page/table.js';
import type { RunReportData } from '../report-data.js';
import { STATE_COLOURS, STATES } from './states.js';

export function counts({ entities, states, sensors }: RunReportData): HTMLElement {
  const present = STATES.filter((state) => states[state] > 0);
  const byState = present.map((state) => [
    colourKey(STATE_COLOURS[state], state),
    grouped(states[state]),
    percentOf(states[state] / entities),
  ]);
  const bySensor = sensors.map(({ name, onEnter, entered, endedIn }) => {
    const ended = present.map((state) => endedIn[state]);
    return [name, onEnter, ...[entered, ended.reduce((sum, count) => sum + count, 0), ...ended].map(grouped)];
  });
  const note =
    'An entity counts once for a sensor, however often it entered. The states are of those that ended in it.';
  return element(
    'section',
    { class: 'counts' },
    element('div', { class: 'controls' }, element('h2', {}, 'Counts')),
    table('Counts by state', ['last state', 'entities', 'share'], byState),
    ...(sensors.length === 0
      ? [element('p', { class: 'faint' }, 'The scenario has no sensors.')]
      : [
          table('Counts by sensor', ['sensor', 'onEnter', 'entered', 'ended in it', ...present], bySensor),
          element('p', { class: 'faint' }, note),
        ]),
  );
}
