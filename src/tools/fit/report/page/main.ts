import { copyButton, element } from '../../../page-kit/dom.js';
import { countOf, heading, headline } from '../../../page-kit/page/heading.js';
import { table } from '../../../page-kit/page/table.js';
import { labelOf } from '../../verdict.js';
import type { FitReportData } from '../report-data.js';
import { pathCard, residualsCard } from './charts.js';

function valuesCard({ best, undetermined, fits, yaml }: FitReportData): HTMLElement {
  const cellOf = (key: string) => labelOf(best[key]) + (undetermined.includes(key) ? ' (undetermined)' : '');
  const keys = Object.keys(best);
  const title = element('h2', {}, fits ? 'Fitted values' : 'Nearest values');
  return element(
    'section',
    { class: 'wide' },
    element(
      'div',
      { class: 'controls' },
      title,
      copyButton('Copy YAML', () => yaml),
    ),
    table('Values', keys, [keys.map(cellOf)]),
    element('code', { style: 'white-space: pre-wrap' }, yaml),
  );
}

export function fitPage(data: FitReportData): Node[] {
  const errors = (['rmse', 'worst', 'noise'] as const).flatMap((name) =>
    data[name] === null ? [] : headline(String(Number(data[name].toPrecision(3))), name),
  );
  return [
    heading('fit', data.name, [countOf(data.samples.length, 'sample'), ...errors], data.warnings),
    pathCard(data),
    residualsCard(data),
    valuesCard(data),
  ];
}
