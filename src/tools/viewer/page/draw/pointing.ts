// What lies under the pointer.

import { type Object3D, Raycaster, type Vector2, Vector3 } from 'three';
import { State } from '../../../../../assembly/abi/entity.js';
import { AIR } from '../../../../../assembly/abi/terrain.js';
import { UNITS_PER_BLOCK } from '../../../../../assembly/abi/units.js';
import { perAxis, type Vector } from '../../../../core/vector.js';
import { placeAt } from '../../../../engine/entities/places.js';
import { FIRST_SLOT } from '../../../../engine/simulation/entity-store.js';
import type { Timeline } from '../model/timeline.js';
import { POINT_WIDTH_BLOCKS } from './entity-view.js';
import type { Stage } from './stage.js';

/** A small entity counts as this wide on each side, as a share of its distance. */
const PICK_RADIANS = 0.004;
const LONGEST_THROW_BLOCKS = 24;
const BACKING_STEP_BLOCKS = 0.25;

export class Pointer {
  private readonly caster = new Raycaster();
  /** The distance to the terrain that is drawn under the pointer. */
  private readonly distance: number;

  /** `at` goes from -1 to 1 across the canvas. */
  constructor(
    private readonly stage: Stage,
    terrain: Object3D,
    at: Vector2,
  ) {
    this.caster.setFromCamera(at, stage.camera);
    const isOpaque = ({ object }: { object: Object3D }) =>
      !(object as { material?: { transparent: boolean } }).material?.transparent;
    this.distance = this.caster.intersectObject(terrain).find(isOpaque)?.distance ?? Infinity;
  }

  /** The id of the nearest entity that the terrain does not hide. */
  entityIn({ columns, count }: Timeline): number | undefined {
    const { ray } = this.caster;
    const centre = new Vector3();
    let nearest: { id?: number; distance: number } = { distance: this.distance };
    for (let slot = FIRST_SLOT; slot < FIRST_SLOT + count; slot++) {
      const radius = columns.halfWidth[slot] / UNITS_PER_BLOCK || POINT_WIDTH_BLOCKS / 2;
      centre.set(...placeAt(columns, slot)).divideScalar(UNITS_PER_BLOCK);
      centre.y += columns.height[slot] / UNITS_PER_BLOCK / 2 || radius;
      const distance = centre.distanceTo(ray.origin);
      const isMet = ray.distanceToPoint(centre) <= Math.max(radius, PICK_RADIANS * distance);
      if (isMet && distance < nearest.distance && columns.state[slot] < State.Lost)
        nearest = { id: columns.id[slot], distance };
    }
    return nearest.id;
  }

  /** The throw ends under the pointer, and starts as near the camera as there is air, so it stays inside a room. */
  throwIn({ simulation: { scene } }: Timeline): readonly [from: Vector, to: Vector] {
    const { ray } = this.caster;
    const focusDistance = this.stage.focus.distanceTo(ray.origin);
    const distance = Math.min(this.distance, Number.isFinite(this.distance) ? 4 * focusDistance : focusDistance);
    const before = (blocks: number): Vector => ray.at(distance - blocks, new Vector3()).toArray();
    const isAir = (point: Vector) => scene.grid.blockAt(perAxis((axis) => Math.floor(point[axis]))) === AIR;
    let way = 1;
    while (way < Math.min(LONGEST_THROW_BLOCKS, 0.5 * distance) && (way < 2 || isAir(before(way + 1))))
      way += BACKING_STEP_BLOCKS;
    return [before(way), before(0)];
  }
}
