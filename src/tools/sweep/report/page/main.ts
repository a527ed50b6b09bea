import { grouped } from '../../../../core/words.js';
import { element, pageData, unpacked } from '../../../page-kit/dom.js';
import type { ReportData } from '../report-data.js';
import { bestRows } from './best-rows.js';
import { heatMap } from './heat-map.js';
import { landingMap } from './landing-map.js';
import './report.css';

function heading({ name, summary: { rows, launches, ticks, hits, warnings } }: ReportData): HTMLElement {
  const figures = Object.entries({ rows, launches: launches > rows ? launches : null, ticks, hits }).flatMap(
    ([label, count]) =>
      count === null
        ? []
        : element(
            'p',
            { class: 'count' },
            element('b', {}, grouped(count)),
            ' ',
            element('span', { class: 'faint' }, count === 1 ? label.slice(0, -1) : label),
          ),
  );
  const title = element(
    'div',
    { class: 'title' },
    element('p', { class: 'brand' }, 'tickfall sweep'),
    element('h1', {}, name),
  );
  return element(
    'header',
    { class: 'wide' },
    title,
    ...figures,
    ...warnings.map((warning) => element('p', { class: 'warning' }, warning)),
  );
}

async function show(data: ReportData): Promise<void> {
  const [means, squares] = await Promise.all([data.means, data.landings.squares].map(unpacked));
  document.title = `${data.name} · tickfall sweep`;
  document.body.prepend(
    element(
      'main',
      {},
      heading(data),
      heatMap(data, new Float32Array(means)),
      landingMap(data, new Float64Array(squares)),
      bestRows(data),
    ),
  );
}

show(pageData());
