import { copyButton, element } from '../../../page-kit/dom.js';
import type { ReportData } from '../report-data.js';

const SHOWN_OUTCOMES = ['hitRate', 'miss', 'state', 'bounces'];

export function bestRows({ summary: { best, varied }, commands, rankedBy }: ReportData): HTMLElement {
  const heading = element('h2', {}, 'The best rows');
  if (best.length === 0) {
    const remedy =
      'No row is better than another. Give the sweep a target, or name a column with --least, --greatest or --nearest.';
    return element('section', { class: 'wide' }, heading, element('p', { class: 'faint' }, remedy));
  }
  const names = [...new Set(['run', ...varied, rankedBy ?? 'run', ...SHOWN_OUTCOMES])].filter(
    (name) => name in best[0],
  );
  const rows = best.map((row, index) => {
    const { run, view } = commands[index];
    const buttons = [copyButton('Copy', () => run), copyButton('Copy view', () => view, { title: view })];
    return element(
      'tr',
      {},
      ...names.map((name) => element('td', {}, String(row[name] ?? ''))),
      element('td', { class: 'command' }, element('code', {}, run), element('div', {}, ...buttons)),
    );
  });
  const head = element(
    'tr',
    {},
    ...names.map((name) => element('th', {}, name)),
    element('th', { class: 'command' }, 'To replay it'),
  );
  return element(
    'section',
    { class: 'wide' },
    heading,
    element('table', {}, element('thead', {}, head), element('tbody', {}, ...rows)),
  );
}
