// The scenario's name, its counts and its hash.

import { State } from '../../../../../assembly/abi/entity.js';
import { counted, grouped } from '../../../../core/words.js';
import { STATE_NAMES } from '../../../../engine/entities/codes.js';
import { FIRST_SLOT } from '../../../../engine/simulation/entity-store.js';
import { element, setText } from '../../../page-kit/dom.js';
import type { Session } from '../model/session.js';

/** With more entities than this, hashing at every tick would slow the playback. */
const MOST_HASHED_IN_PLAY = 20_000;

export class Heading {
  private readonly name = element('h1');
  private readonly states = element('p', { id: 'states', class: 'faint' });
  private readonly hash = element('code', { id: 'hash' });
  private readonly thrown = element('span');
  private readonly notes = element('ul', { class: 'notes' });
  readonly root = element(
    'header',
    {},
    element('p', { class: 'brand' }, 'tickfall'),
    this.name,
    this.states,
    element('p', { class: 'faint' }, 'hash ', this.hash, this.thrown),
    this.notes,
  );

  showNotes(name: string, notes: readonly string[]): void {
    document.title = `${name} · tickfall`;
    setText(this.name, name);
    this.notes.replaceChildren(...notes.map((note) => element('li', {}, note)));
  }

  show({ timeline, scenario }: Session, isMoving: boolean): void {
    const counts = STATE_NAMES.map(() => 0);
    const states = timeline.columns.state;
    for (let slot = FIRST_SLOT; slot < FIRST_SLOT + timeline.count; slot++) counts[states[slot] - State.Moving]++;
    const parts = counts.flatMap((count, index) => (count === 0 ? [] : `${grouped(count)} ${STATE_NAMES[index]}`));
    const thrownCount = timeline.count - scenario.entityCount;
    const explosionCount = timeline.explosions.upTo(timeline.tick).length;
    if (explosionCount > 0) parts.push(counted(explosionCount, 'explosion'));
    setText(this.states, parts.join(' · ') || 'no entities');
    setText(this.hash, isMoving && timeline.count > MOST_HASHED_IN_PLAY ? '…' : timeline.hash());
    setText(this.thrown, thrownCount === 0 ? '' : ` with ${counted(thrownCount, 'throw')}`);
  }
}
