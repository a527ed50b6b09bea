// From sections to quads, without those that a neighbour hides. It knows nothing of three.js.

import { AIR, SECTION_SIDE } from '../../../../../assembly/abi/terrain.js';
import { AXES, type Axis, perAxis, type Vector } from '../../../../core/vector.js';
import { VoxelGrid } from '../../../../engine/voxels/grid.js';
import { indexOfCell } from '../../../../engine/voxels/section.js';
import type { TerrainData } from '../../../../engine/voxels/terrain.js';
import { type Face, type FluidModel, fluidModelOf, isHidden, type Model, modelOf } from './faces.js';
import type { Rooms } from './rooms.js';

/** A section with one more cell on each side. */
const PADDED = SECTION_SIDE + 2;
const STRIDES: Vector = [1, PADDED * PADDED, PADDED];

/** The light at a corner with none to three solid blocks around it. */
const CORNER_LIGHT = [1, 0.8, 0.66, 0.55];
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** Four corners each, anticlockwise as seen from the front. */
export class Quads {
  readonly positions: number[] = [];
  readonly normals: number[] = [];
  /** Red, green, blue and opacity, from 0 to 255. */
  readonly colours: number[] = [];

  get count(): number {
    return this.positions.length / 12;
  }

  /** `lightAt` takes a corner's ends on the face's two other axes. */
  add(
    { axis, side, box }: Face,
    cell: Vector,
    rgb: number,
    opacity: number,
    lightAt: (u: number, v: number) => number,
  ): void {
    const [uAxis, vAxis] = [(axis + 1) % 3, (axis + 2) % 3];
    const corners = side === 1 ? CORNERS : CORNERS.toReversed();
    const lights = corners.map(([u, v]) => lightAt(u, v));
    // The diagonal joins the corners whose light is most alike, since it would otherwise be visible.
    const first = Math.abs(lights[0] - lights[2]) > Math.abs(lights[1] - lights[3]) ? 1 : 0;
    for (let turn = first; turn < first + CORNERS.length; turn++) {
      const [[u, v], light] = [corners[turn % 4], lights[turn % 4]];
      for (const each of AXES) {
        this.positions.push(cell[each] + box[3 * (each === uAxis ? u : each === vAxis ? v : side) + each]);
        this.normals.push(each === axis ? 2 * side - 1 : 0);
      }
      this.colours.push((rgb >> 16) * light, ((rgb >> 8) & 255) * light, (rgb & 255) * light, 255 * opacity);
    }
  }
}

export interface Cutaway {
  /** Blocks from this y up are left out. */
  readonly cutY: number;
  /** If rooms are given, the outer faces of their walls are left out too. */
  readonly rooms?: Rooms;
}

function showsWhenOpened(rooms: Rooms, cell: Vector, { axis, side }: Face, isCovered: boolean): boolean {
  const front = perAxis((each) => cell[each] + (each === axis ? 2 * side - 1 : 0));
  return rooms.isShell(cell) ? !isCovered && rooms.isEnclosed(front) : !isCovered || rooms.isShell(front);
}

export class Mesher {
  readonly models: readonly Model[];
  private readonly fluids: readonly (FluidModel | undefined)[];
  private readonly grid: VoxelGrid;
  private readonly cells = new Uint16Array(PADDED ** 3);

  constructor({ grid, materials }: TerrainData) {
    this.grid = new VoxelGrid(grid);
    this.models = materials.map(modelOf);
    this.fluids = materials.map(fluidModelOf);
  }

  /** `section` counts sections. */
  mesh(section: Vector, { cutY, rooms }: Cutaway, opaque: Quads, clear: Quads): void {
    const { cells, models } = this;
    const corner = perAxis((axis) => section[axis] * SECTION_SIDE);
    this.gather(section, cutY - corner[1]);
    const addFaces = (model: Model, at: number, x: number, y: number, z: number, isFluid: boolean) => {
      for (const face of model.faces) {
        const front = at + (2 * face.side - 1) * STRIDES[face.axis];
        const fluidInFront = isFluid ? this.fluidAt(front) : undefined;
        const isCovered =
          isHidden(face, model, models[cells[front]]) ||
          (fluidInFront !== undefined && isHidden(face, model, fluidInFront));
        if (isCovered && !rooms) continue;
        const cell: Vector = [corner[0] + x, corner[1] + y, corner[2] + z];
        if (rooms && !showsWhenOpened(rooms, cell, face, isCovered)) continue;
        const { top, side, opacity } = model.look;
        const lightAt = (u: number, v: number) =>
          face.isOnBorder && !isCovered ? this.lightAt(front, face.axis, u, v) : 1;
        (opacity < 1 ? clear : opaque).add(face, cell, face.axis === 1 ? top : side, opacity, lightAt);
      }
    };
    for (let y = 0; y < SECTION_SIDE; y++) {
      for (let z = 0; z < SECTION_SIDE; z++) {
        for (let x = 0, at = (y + 1) * STRIDES[1] + (z + 1) * STRIDES[2] + 1; x < SECTION_SIDE; x++, at++) {
          const [model, fluid] = [models[cells[at]], this.fluidAt(at)];
          if (model.faces.length > 0) addFaces(model, at, x, y, z, false);
          if (fluid) addFaces(fluid, at, x, y, z, true);
        }
      }
    }
  }

  private fluidAt(at: number): Model | undefined {
    const own = this.fluids[this.cells[at]];
    return own && (this.fluids[this.cells[at + STRIDES[1]] ?? AIR]?.fluid === own.fluid ? own.submerged : own.surface);
  }

  private lightAt(front: number, axis: Axis, u: number, v: number): number {
    const [uStep, vStep] = [(2 * u - 1) * STRIDES[(axis + 1) % 3], (2 * v - 1) * STRIDES[(axis + 2) % 3]];
    const solid = (at: number) => Number(this.models[this.cells[at]].isSolidCube);
    const sides = solid(front + uStep) + solid(front + vStep);
    return CORNER_LIGHT[sides === 2 ? 3 : sides + solid(front + uStep + vStep)];
  }

  private gather([sectionX, sectionY, sectionZ]: Vector, cutY: number): void {
    const around: Readonly<Uint16Array>[] = [];
    for (let y = -1; y <= 1; y++)
      for (let z = -1; z <= 1; z++)
        for (let x = -1; x <= 1; x++)
          around.push(this.grid.blocksOfSection([sectionX + x, sectionY + y, sectionZ + z]));
    const third = (local: number) => (local < 0 ? 0 : local < SECTION_SIDE ? 1 : 2);
    let at = 0;
    for (let y = -1; y <= SECTION_SIDE; y++)
      for (let z = -1; z <= SECTION_SIDE; z++)
        for (let x = -1; x <= SECTION_SIDE; x++)
          this.cells[at++] = y >= cutY ? AIR : around[9 * third(y) + 3 * third(z) + third(x)][indexOfCell(x, y, z)];
  }
}
