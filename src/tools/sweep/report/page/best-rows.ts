import { copyButton, element } from '../../../page-kit/dom.js';
import { table } from '../../../page-kit/page/table.js';
import type { ReportData } from '../report-data.js';

const SHOWN_OUTCOMES = ['hit', 'hitRate', 'miss', 'x', 'y', 'z', 'state', 'bounces'];

export function bestRows({ summary: { hits, varied }, best, rankedBy }: ReportData): HTMLElement {
  const card = (title: string, ...contents: Node[]) =>
    element('section', { class: 'wide' }, element('h2', {}, title), ...contents);
  if (best.length === 0) {
    const remedy =
      'No row is better than another. Give the sweep a target, or name a column with --least, --greatest or --nearest.';
    return card('The best rows', element('p', { class: 'faint' }, remedy));
  }
  const names = [...new Set(['run', ...varied, rankedBy ?? 'run', ...SHOWN_OUTCOMES])].filter(
    (name) => name in best[0].row,
  );
  const rows = best.map(({ row, run, view }) => {
    const buttons = [copyButton('Copy', () => run), copyButton('Copy view', () => view, { title: view })];
    const command = element('div', { class: 'command' }, element('code', {}, run), ...buttons);
    return [...names.map((name) => String(row[name] ?? '')), command];
  });
  const listing = table('Best rows', [...names, 'To replay it'], rows);
  if (hits !== 0) return card('The best rows', listing);
  const isRankedByMiss = rankedBy === undefined && !best[0].row.hitRate;
  const warning = element('p', { class: 'warning' }, 'No row hits the target.');
  return card(isRankedByMiss ? 'The nearest misses' : 'The best of the misses', warning, listing);
}
