// The three axes as the camera sees them, with the game's names for their directions.

import { type Camera, Vector3 } from 'three';
import { element } from '../../../page-kit/dom.js';

const LABELS = ['+x east', '+y up', '+z south'];
const ARM_PIXELS = 24;
const LABEL_PIXELS = 40;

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
      Object.assign(arm.style, { width: `${ARM_PIXELS * Math.hypot(x, y)}px`, rotate: `${Math.atan2(-y, x)}rad` });
      Object.assign(this.labels[axis].style, { left: `${LABEL_PIXELS * x}px`, top: `${-LABEL_PIXELS * y}px` });
    }
  }
}
