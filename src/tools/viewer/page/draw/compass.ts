// The three axes as the camera sees them, with the game's names for their directions.

import { type Camera, Vector3 } from 'three';
import { element } from '../../../page-kit/dom.js';

const LABELS = ['+x east', '+y up', '+z south'];
const ARM_PIXELS = 34;

export class Compass {
  private readonly arms = LABELS.map(() => element('i'));
  private readonly labels = LABELS.map((label) => element('span', {}, label));
  readonly root = element(
    'div',
    { class: 'compass' },
    ...LABELS.map((_, axis) => element('div', {}, this.arms[axis], this.labels[axis])),
  );

  show(camera: Camera): void {
    for (const [axis, arm] of this.arms.entries()) {
      const { x, y } = new Vector3().setComponent(axis, 1).transformDirection(camera.matrixWorldInverse);
      const length = Math.hypot(x, y) || 1;
      Object.assign(arm.style, { width: `${ARM_PIXELS * length}px`, rotate: `${Math.atan2(-y, x)}rad` });
      // A label lies beyond the end of its arm.
      const beyond = (part: number) => `calc(${ARM_PIXELS * part}px + ${(65 * part) / length - 50}%)`;
      this.labels[axis].style.translate = `${beyond(x)} ${beyond(-y)}`;
    }
  }
}
