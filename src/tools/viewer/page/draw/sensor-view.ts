// Sensors as glowing boxes, which show through blocks, with their names as text above them.

import {
  BoxGeometry,
  type BufferGeometry,
  type Camera,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { vectorToBlocks } from '../../../../core/units.js';
import { perAxis, sizeOf, type UnitBox } from '../../../../core/vector.js';
import type { Sensor } from '../../../../engine/simulation/sensors.js';
import { element } from '../../../page-kit/dom.js';
import { disposeOf } from './dispose.js';

const MOST_LABELS = 40;
const COLOUR = 0x19d3c0;
const FILL = new MeshBasicMaterial({
  color: COLOUR,
  transparent: true,
  opacity: 0.25,
  depthWrite: false,
  polygonOffset: true,
  polygonOffsetFactor: -1,
});
const EDGES = new LineBasicMaterial({ color: COLOUR, transparent: true, depthTest: false });

export class SensorView extends Group {
  readonly labels = element('div', { class: 'labels' });
  private anchors: Vector3[] = [];

  show(sensors: readonly Pick<Sensor, 'name' | 'box'>[]): void {
    disposeOf(this);
    const boxes = sensors
      .map(({ box }) => box as UnitBox)
      .map(({ low, high }) => ({ low: vectorToBlocks(low), high: vectorToBlocks(high) }));
    const middles = boxes.map(({ low, high }) => perAxis((axis) => (low[axis] + high[axis]) / 2));
    const solids = boxes.map((box, index) => new BoxGeometry(...sizeOf(box)).translate(...middles[index]));
    const edges = solids.map((solid): BufferGeometry => new EdgesGeometry(solid));
    if (sensors.length > 0)
      this.add(new Mesh(mergeGeometries(solids), FILL), new LineSegments(mergeGeometries(edges), EDGES));
    this.anchors = middles.slice(0, MOST_LABELS).map(([x, , z], index) => new Vector3(x, boxes[index].high[1], z));
    this.labels.replaceChildren(...this.anchors.map((_, index) => element('span', {}, sensors[index].name)));
  }

  placeLabels(camera: Camera): void {
    for (const [index, anchor] of this.anchors.entries()) {
      const { x, y, z } = anchor.clone().project(camera);
      const label = this.labels.children[index] as HTMLElement;
      label.hidden = Math.abs(z) > 1;
      Object.assign(label.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
    }
  }
}
