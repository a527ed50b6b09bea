import { element } from '../../../page-kit/dom.js';
import { countOf, heading } from '../../../page-kit/page/heading.js';
import { landingMap } from '../../../page-kit/page/landing-map.js';
import type { RunReportData } from '../report-data.js';
import { counts } from './counts.js';
import { histogram } from './histogram.js';

/** More would hide the dots. */
const MOST_SENSORS_DRAWN = 12;

export async function runPage(data: RunReportData): Promise<Node[]> {
  const { name, entities, ticks, states, start, warnings } = data;
  const title = heading('run', name, [countOf(entities, 'entity', 'entities'), countOf(ticks, 'tick')], warnings);
  const hash = element(
    'p',
    { class: 'wide faint' },
    `Hash ${data.hash}, under physics version ${data.physicsVersion}.`,
  );
  if (entities === 0) return [title, hash];
  const map = await landingMap(data.landings, {
    title: 'Where they ended',
    one: 'entity',
    many: 'entities',
    classes: states.moving > 0 ? { marked: 'moving', plain: 'not moving' } : undefined,
    start: start ? { ...start, name: 'start' } : undefined,
    boxes: data.sensors.slice(0, MOST_SENSORS_DRAWN),
  });
  const timeNote = 'The tick at which each entity last came to rest, or was removed or lost.';
  return [
    title,
    map,
    counts(data),
    histogram('Rest time', 'ticks', data.endTicks, timeNote),
    histogram('Horizontal range', 'blocks', data.ranges, 'How far each entity ended from its own start, on x and z.'),
    hash,
  ];
}
