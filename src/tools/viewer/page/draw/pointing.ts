// What lies under the pointer.

import { type Intersection, type Object3D, Raycaster, type Vector2, Vector3 } from 'three';
import { State } from '../../../../../assembly/abi/entity.js';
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
/** A point this far behind a face is inside its block. */
const SKIN_BLOCKS = 0.001;

/** A place on the face of a block, in the scenario's coordinates. */
export interface Spot {
  readonly point: Vector;
  readonly normal: Vector;
  readonly block: Vector;
  readonly name: string;
}

export class Pointer {
  private readonly caster = new Raycaster();
  /** The nearest face that is drawn under the pointer, be that of glass or water. */
  private readonly hit: Intersection | undefined;
  /** The distance to the nearest opaque one. */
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
    const hits = this.caster.intersectObject(terrain);
    this.hit = hits[0];
    this.distance = hits.find(isOpaque)?.distance ?? Infinity;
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

  spotIn({ simulation: { scene } }: Timeline): Spot | undefined {
    if (!this.hit?.face) return undefined;
    const { point, face } = this.hit;
    const cell = point.clone().addScaledVector(face.normal, -SKIN_BLOCKS).floor();
    const materialAt = (y: number) => scene.materials[scene.grid.blockAt([cell.x, y, cell.z])];
    // A fence or a wall reaches into the cell above its own.
    const overhang = (point.y - cell.y + 1 - SKIN_BLOCKS) * UNITS_PER_BLOCK;
    if (
      materialAt(cell.y).boxes.length === 0 &&
      materialAt(cell.y - 1).boxes.some((box) => box[4] > Math.max(overhang, UNITS_PER_BLOCK))
    )
      cell.y--;
    const origin = new Vector3(...scene.origin);
    return {
      point: point.clone().add(origin).toArray(),
      normal: face.normal.toArray(),
      name: materialAt(cell.y).name,
      block: cell.add(origin).toArray(),
    };
  }

  /** Where a throw is to end, in the scenario's coordinates, and from how far toward the camera it should come. */
  aimIn({ simulation: { scene } }: Timeline): { to: Vector; toCamera: Vector; wayBlocks: number } {
    const { ray } = this.caster;
    const focusDistance = this.stage.focus.distanceTo(ray.origin);
    const distance = Math.min(this.distance, Number.isFinite(this.distance) ? 4 * focusDistance : focusDistance);
    const to = ray.at(distance, new Vector3()).toArray();
    return {
      to: perAxis((axis) => to[axis] + scene.origin[axis]),
      toCamera: ray.direction.clone().negate().toArray(),
      wayBlocks: Math.min(LONGEST_THROW_BLOCKS, distance / 2),
    };
  }
}
