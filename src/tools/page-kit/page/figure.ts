import { element } from '../dom.js';

export const [MARKED_COLOUR, PLAIN_COLOUR] = ['var(--accent)', '#6f8fd6'];
export const FONT_PIXELS = 12;
export const PLOT_STYLE = { height: 400, marginBottom: 42, style: { fontSize: `${FONT_PIXELS}px` } };

export function colourKey(colour: string, label: string): HTMLElement {
  return element('span', { class: 'key', style: `--colour: ${colour}` }, label);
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
  let width = 0;
  const draw = () => {
    width = holder.clientWidth;
    holder.replaceChildren(chart(width));
  };
  root.addEventListener('change', draw);
  new ResizeObserver(() => holder.clientWidth !== width && requestAnimationFrame(draw)).observe(holder);
  return root;
}
