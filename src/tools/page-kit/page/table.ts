import { element } from '../dom.js';
import { onWidth } from './figure.js';

type Content = Node | string;

/** Where the table is too wide for its card, each row becomes a block in which every cell has its own title. */
export function table(label: string, titles: readonly string[], rows: readonly (readonly Content[])[]): HTMLElement {
  const head = element('tr', {}, ...titles.map((title) => element('th', {}, title)));
  const body = rows.map((cells) =>
    element('tr', {}, ...cells.map((cell, column) => element('td', { 'data-title': titles[column] }, cell))),
  );
  const holder = element(
    'div',
    { class: 'table' },
    element('table', { 'aria-label': label }, element('thead', {}, head), element('tbody', {}, ...body)),
  );
  onWidth(holder, () => {
    holder.classList.remove('stacked');
    holder.classList.toggle('stacked', holder.scrollWidth > holder.clientWidth);
  });
  return holder;
}
