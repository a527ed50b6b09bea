import { grouped } from '../../../core/words.js';
import { element } from '../dom.js';
import type { ReportKind } from '../html.js';

/** A large number, with its unit beside it. */
export function headline(value: string, unit: string): HTMLElement {
  return element('p', { class: 'count' }, element('b', {}, value), ' ', element('span', { class: 'faint' }, unit));
}

export function countOf(count: number, one: string, many = `${one}s`): HTMLElement {
  return headline(grouped(count), count === 1 ? one : many);
}

export function heading(
  kind: ReportKind,
  name: string,
  headlines: readonly Node[],
  warnings: readonly string[],
): HTMLElement {
  const brand = element('p', { class: 'brand' }, `tickfall ${kind}`);
  return element(
    'header',
    { class: 'wide' },
    element('div', { class: 'title' }, brand, element('h1', {}, name)),
    ...headlines,
    ...warnings.map((warning) => element('p', { class: 'warning' }, warning)),
  );
}
