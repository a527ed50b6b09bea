import { unpacked } from '../../../page-kit/dom.js';
import { countOf, heading } from '../../../page-kit/page/heading.js';
import { landingMap } from '../../../page-kit/page/landing-map.js';
import type { ReportData } from '../report-data.js';
import { bestRows } from './best-rows.js';
import { heatMap } from './heat-map.js';

export async function sweepPage(data: ReportData): Promise<Node[]> {
  const { rows, launches, ticks, hits, warnings } = data.summary;
  const [means, squares] = await Promise.all([data.means, data.landings.squares].map(unpacked));
  const counts = [
    countOf(rows, 'row'),
    ...(launches > rows ? [countOf(launches, 'launch', 'launches')] : []),
    countOf(ticks, 'tick'),
    ...(hits === null ? [] : [countOf(hits, 'hit')]),
  ];
  return [
    heading('sweep', data.name, counts, warnings),
    heatMap(data, new Float64Array(means)),
    landingMap(data, new Float64Array(squares)),
    bestRows(data),
  ];
}
