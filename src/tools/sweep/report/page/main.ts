import { grouped } from '../../../../core/words.js';
import { element, pageData, unpacked } from '../../../page-kit/dom.js';
import type { ReportData } from '../report-data.js';
import { bestRows } from './best-rows.js';
import { heatMap } from './heat-map.js';
import { landingMap } from './landing-map.js';
import './report.css';

function countOf(label: string, count: number): HTMLElement {
  const unit = element('span', { class: 'faint' }, count === 1 ? label.slice(0, -1) : label);
  return element('p', { class: 'count' }, element('b', {}, grouped(count)), ' ', unit);
}

function heading({ name, summary: { rows, launches, ticks, hits, warnings } }: ReportData): HTMLElement {
  const brand = element('p', { class: 'brand' }, 'tickfall sweep');
  const counts = Object.entries({ rows, launches: launches > rows ? launches : null, ticks, hits });
  return element(
    'header',
    { class: 'wide' },
    element('div', { class: 'title' }, brand, element('h1', {}, name)),
    ...counts.flatMap(([label, count]) => (count === null ? [] : countOf(label, count))),
    ...warnings.map((warning) => element('p', { class: 'warning' }, warning)),
  );
}

async function show(data: ReportData): Promise<void> {
  const [means, squares] = await Promise.all([data.means, data.landings.squares].map(unpacked));
  const charts = [heatMap(data, new Float64Array(means)), landingMap(data, new Float64Array(squares))];
  document.title = `${data.name} · tickfall sweep`;
  document.body.prepend(element('main', {}, heading(data), ...charts, bestRows(data)));
}

show(pageData());
