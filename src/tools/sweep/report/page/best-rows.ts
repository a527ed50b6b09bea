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
    const cells = names.map((name) => element('td', {}, String(row[name] ?? '')));
    const command = element('td', { class: 'command' }, element('code', {}, run), element('div', {}, ...buttons));
    return element('tr', {}, ...cells, command);
  });
  const titles = [...names.map((name) => element('th', {}, name)), element('th', { class: 'command' }, 'To replay it')];
  const head = element('thead', {}, element('tr', {}, ...titles));
  return element('section', { class: 'wide' }, heading, element('table', {}, head, element('tbody', {}, ...rows)));
}
