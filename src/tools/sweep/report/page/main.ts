import { unpacked } from '../../../page-kit/dom.js';
import { countOf, heading } from '../../../page-kit/page/heading.js';
import { landingMap } from '../../../page-kit/page/landing-map.js';
import type { ReportData } from '../report-data.js';
import { bestRows } from './best-rows.js';
import { heatMap } from './heat-map.js';

export async function sweepPage(data: ReportData): Promise<Node[]> {
  const { rows, launches, ticks, hits, warnings } = data.summary;
  const { start, target } = data;
  const counts = [
    countOf(rows, 'row'),
    ...(launches > rows ? [countOf(launches, 'launch', 'launches')] : []),
    countOf(ticks, 'tick'),
    ...(hits === null ? [] : [countOf(hits, 'hit')]),
  ];
  return [
    heading('sweep', data.name, counts, warnings),
    heatMap(data, new Float64Array(await unpacked(data.means))),
    await landingMap(data.landings, {
      title: 'Landing points',
      one: 'row',
      many: 'rows',
      classes: target ? { marked: 'hit', plain: 'miss' } : undefined,
      start: { name: 'start of row 0', x: start[0], z: start[2] },
      boxes: target ? [target] : [],
      includesBoxes: true,
    }),
    bestRows(data),
  ];
}
