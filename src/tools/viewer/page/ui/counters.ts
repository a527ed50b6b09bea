// The kernel's work in the tick that is shown.

import { grouped } from '../../../../core/words.js';
import type { Counters } from '../../../../engine/simulation/counters.js';
import { element, setText } from '../../../page-kit/dom.js';

const LINE_CHARACTERS = 34;

export class CounterList {
  private readonly list = element('p', { id: 'counters', class: 'facts' });
  readonly root = element(
    'section',
    {},
    element('details', {}, element('summary', {}, element('h2', {}, 'Counters of this tick')), this.list),
  );

  show(counters: Counters): void {
    const lineOf = ([name, count]: [string, number]) => name + grouped(count).padStart(LINE_CHARACTERS - name.length);
    setText(this.list, Object.entries(counters).map(lineOf).join('\n'));
  }
}
