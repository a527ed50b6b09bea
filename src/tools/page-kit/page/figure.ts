import { element } from '../dom.js';

export const [MARKED_COLOUR, PLAIN_COLOUR] = ['var(--accent)', '#6f8fd6'];
export const FONT_PIXELS = 12;
export const PLOT_STYLE = { height: 400, marginBottom: 42, style: { fontSize: `${FONT_PIXELS}px` } };

export function colourKey(colour: string, label: string): HTMLElement {
  return element('span', { class: 'key', style: `--colour: ${colour}` }, label);
}

/** Calls `layOut` once the element is in the page, and whenever its width changes. */
export function onWidth(holder: HTMLElement, layOut: () => void): void {
  let width = 0;
  new ResizeObserver(() => {
    if (holder.offsetWidth !== width) requestAnimationFrame(layOut);
    width = holder.offsetWidth;
  }).observe(holder);
}

/** A card whose chart is drawn again when a control or its width changes. */
export function figure(
  title: string,
  controls: readonly Node[],
  chart: (width: number) => Element,
  note: string,
): HTMLElement {
  const holder = element('div', { class: 'chart' });
  const root = element(
    'section',
    {},
    element('div', { class: 'controls' }, element('h2', {}, title), ...controls),
    holder,
    element('p', { class: 'faint' }, note),
  );
  const draw = () => holder.replaceChildren(chart(holder.clientWidth));
  root.addEventListener('change', draw);
  onWidth(holder, draw);
  return root;
}
