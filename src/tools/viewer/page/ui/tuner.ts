import { button, copyButton, element, labelled, setOptions, setText } from '../../../page-kit/dom.js';
import type { Session } from '../model/session.js';
import { canTune, KNOBS, spanOf, tunedText } from '../model/tuning.js';

/** With more entries than this, the sliders are for all of them. */
const MOST_LISTED_ENTRIES = 50;

/** The sliders. `run` shows the error of any work that fails. */
export function tuner(session: Session, run: (work: Promise<void>) => void): HTMLElement {
  const { view, data } = session.source;
  const { entities } = data;
  const names = entities.map(({ preset = 'ball' }, index) => `entities[${index}]: ${preset}`);
  const scope = setOptions(
    element('select', { 'aria-label': 'Entries to tune' }),
    ['All entries', ...(names.length > MOST_LISTED_ENTRIES ? [] : names)],
    0,
  );
  scope.hidden = entities.length < 2;
  const entry = () => (scope.selectedIndex === 0 ? undefined : scope.selectedIndex - 1);
  const sliders = (entities.length > 0 ? KNOBS : []).map((knob) => {
    const slider = element('input', { type: 'range', step: knob.step });
    const typed = element('input', {
      type: 'number',
      step: 'any',
      class: 'typed',
      title: `${knob.label}, as a number`,
    });
    const spread = element('p', { class: 'spread faint' });
    const refresh = () => {
      const groups = session.scenario.groups.filter(
        (each, index) => index === (entry() ?? index) && canTune(knob, each),
      );
      const disabled = groups.length === 0;
      const [least, greatest] = disabled ? [0, 0] : spanOf(knob, groups);
      // Where the entries differ, the thumb is at the first one's value.
      const [value] = disabled ? [0] : spanOf(knob, groups.slice(0, 1));
      const max = Math.max(knob.most, greatest, Number(slider.max));
      Object.assign(slider, { min: Math.min(0, least, Number(slider.min)), max, value, disabled });
      const isSingle = !disabled && least === greatest;
      Object.assign(typed, { value: isSingle ? least : '', placeholder: disabled ? 'none' : 'varies', disabled });
      setText(spread, least === greatest ? '' : `from ${least} to ${greatest}`);
    };
    const tune = ({ valueAsNumber }: HTMLInputElement) =>
      Number.isNaN(valueAsNumber) ? refresh() : run(session.tune(knob, valueAsNumber, entry()).finally(refresh));
    slider.addEventListener('input', () => tune(slider));
    typed.addEventListener('change', () => tune(typed));
    return { root: element('div', {}, labelled(knob.label, slider, typed), spread), refresh };
  });
  const refresh = () => {
    for (const slider of sliders) slider.refresh();
  };
  scope.addEventListener('change', refresh);
  refresh();
  const actions = element(
    'div',
    { class: 'row' },
    copyButton('Copy scenario', () => tunedText(view.text, session.tuning, view.ticks)),
    button('Reset', () => run(session.reset().then(refresh)), { title: 'Takes back the tuning and the throws' }),
  );
  return element('section', {}, element('h2', {}, 'Physics'), scope, ...sliders.map(({ root }) => root), actions);
}
