// The controls for what is drawn.

import { element, labelled } from '../../../page-kit/dom.js';
import type { Picture } from '../draw/picture.js';

function checkbox(label: string, checked: boolean): readonly [HTMLInputElement, HTMLElement] {
  const input = Object.assign(element('input', { type: 'checkbox' }), { checked });
  return [input, element('label', { class: 'check' }, input, label)];
}

export class Sight {
  private readonly cut = element('input', { type: 'range', max: 0, value: 0 });
  private readonly cutText = element('span', { class: 'value' });
  private readonly rooms = checkbox('See into rooms', false);
  private readonly trails = checkbox('Trails', true);
  private originY = 0;
  private isCutChosen = false;
  private wasIndoors: boolean | undefined;
  readonly root = element(
    'section',
    {},
    element('h2', {}, 'View'),
    labelled('Cut off above', this.cut, this.cutText),
    element('div', { class: 'row' }, this.rooms[1], this.trails[1]),
  );

  constructor(private readonly picture: Picture) {
    this.cut.addEventListener('input', () => {
      this.isCutChosen = true;
    });
    this.root.addEventListener('input', () => this.apply());
  }

  /** Call this when a terrain has been loaded. It keeps the user's choices. */
  refresh(originY: number): void {
    const { heights, isIndoors, neededCutY } = this.picture;
    const chosenY = this.cut.value === this.cut.max ? Infinity : this.cut.valueAsNumber;
    const value = Math.min(this.isCutChosen ? chosenY : neededCutY, heights.high);
    Object.assign(this.cut, { min: Math.min(heights.low, heights.high), max: heights.high, value });
    if (isIndoors !== this.wasIndoors) this.rooms[0].checked = isIndoors ?? false;
    this.rooms[0].disabled = isIndoors === undefined;
    this.wasIndoors = isIndoors;
    this.originY = originY;
    this.apply();
  }

  private apply(): void {
    const isCut = this.cut.value !== this.cut.max;
    this.cutText.textContent = isCut ? `y ${this.cut.valueAsNumber + this.originY}` : 'off';
    this.picture.cut(isCut ? this.cut.valueAsNumber : Infinity, this.rooms[0].checked);
    this.picture.trails.visible = this.trails[0].checked;
    this.picture.isStale = true;
  }
}
