import { button, copyButton, element, labelled, setOptions } from '../../../page-kit/dom.js';
import type { Session } from '../model/session.js';
import { canTune, KNOBS, knobValue, tunedText } from '../model/tuning.js';

/** With more entries than this, the sliders are for all of them. */
const MOST_LISTED_ENTRIES = 50;

/** The sliders. `run` shows the error of any work that fails. */
export function tuner(session: Session, run: (work: Promise<void>) => void): HTMLElement {
  const { entities } = session.source.data;
  const names = entities.map(({ preset = 'ball' }, index) => `entities[${index}]: ${preset}`);
  const scope = setOptions(
    element('select', { 'aria-label': 'Entries to tune' }),
    ['All entries', ...(names.length > MOST_LISTED_ENTRIES ? [] : names)],
    0,
  );
  scope.hidden = entities.length < 2;
  const entry = () => (scope.selectedIndex === 0 ? undefined : scope.selectedIndex - 1);
  const sliders = (entities.length > 0 ? KNOBS : []).map((knob) => {
    const input = element('input', { type: 'range', step: knob.step });
    const output = element('span', { class: 'value' });
    input.addEventListener('input', () => {
      output.textContent = input.value;
      run(session.tune(knob, input.valueAsNumber, entry()));
    });
    const refresh = () => {
      const group = session.scenario.groups.find((each, index) => index === (entry() ?? index) && canTune(knob, each));
      const value = group ? knobValue(knob, group.body) : 0;
      Object.assign(input, { min: Math.min(0, value), max: Math.max(knob.most, value), value, disabled: !group });
      output.textContent = group ? String(value) : 'none';
    };
    return { root: labelled(knob.label, input, output), refresh };
  });
  const refresh = () => {
    for (const slider of sliders) slider.refresh();
  };
  scope.addEventListener('change', refresh);
  refresh();
  const actions = element(
    'div',
    { class: 'row' },
    copyButton('Copy scenario', () => tunedText(session.source.view.text, session.tuning)),
    button('Reset', () => run(session.reset().then(refresh)), { title: 'Takes back the tuning and the throws' }),
  );
  return element('section', {}, element('h2', {}, 'Physics'), scope, ...sliders.map(({ root }) => root), actions);
}
