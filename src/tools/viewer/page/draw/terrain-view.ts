// The terrain as meshes, which are made a few in each frame.

import { BufferAttribute, BufferGeometry, Group, Mesh } from 'three';
import { SECTION_SIDE } from '../../../../../assembly/abi/terrain.js';
import { ZERO } from '../../../../core/vector.js';
import type { TerrainData } from '../../../../engine/voxels/terrain.js';
import { Currents } from '../terrain/currents.js';
import type { Layout } from '../terrain/layout.js';
import { type Cutaway, Mesher, Quads } from '../terrain/mesher.js';
import { blockMaterial } from './block-material.js';
import { arrowsOf } from './current-arrows.js';
import { disposeOf } from './dispose.js';

/** Once there are this many quads, the remaining tiles are left out. */
const MOST_QUADS = 3_000_000;
const QUAD_CORNERS = [0, 1, 2, 0, 2, 3];

const [OPAQUE, CLEAR] = [false, true].map(blockMaterial);

function meshOf(quads: Quads, isClear: boolean): Mesh {
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(new Float32Array(quads.positions), 3));
  geometry.setAttribute('normal', new BufferAttribute(new Int8Array(quads.normals), 3));
  geometry.setAttribute('color', new BufferAttribute(new Uint8Array(quads.colours), 4, true));
  const corners = new Uint32Array(6 * quads.count).map(
    (_, index) => 4 * Math.floor(index / 6) + QUAD_CORNERS[index % 6],
  );
  geometry.setIndex(new BufferAttribute(corners, 1));
  return Object.assign(new Mesh(geometry, isClear ? CLEAR : OPAQUE), { receiveShadow: true });
}

export class TerrainView extends Group {
  quadCount = 0;
  private readonly mesher: Mesher;
  private readonly currents: Currents;
  private readonly tiles: { readonly group: Group; quadCount: number; madeFor?: string }[];
  private cutaway: Cutaway = { cutY: Infinity };

  constructor(
    { grid, ...terrain }: TerrainData,
    private readonly layout: Layout,
  ) {
    super();
    this.mesher = new Mesher({ ...terrain, grid });
    this.currents = new Currents({ ...terrain, grid });
    this.tiles = layout.tiles.map(() => ({ group: new Group(), quadCount: 0 }));
    const plains = new Quads();
    const { top } = this.mesher.models[grid.buried.blocks[0]].look;
    for (const [x0, z0, x1, z1] of layout.plains)
      plains.add({ axis: 1, side: 1, box: [x0, 0, z0, x1, grid.groundY, z1], isOnBorder: true }, ZERO, top, 1, () => 1);
    this.add(meshOf(plains, false));
    for (const { group } of this.tiles) this.add(group);
  }

  get isWhole(): boolean {
    return this.layout.isWhole && this.quadCount < MOST_QUADS;
  }

  cut(cutaway: Cutaway): void {
    this.cutaway = cutaway;
  }

  /** Builds meshes until the deadline, and returns whether there were any left to build. */
  build(deadlineMs: number): boolean {
    const { cutY, rooms } = this.cutaway;
    let hasWorked = false;
    for (const [index, tile] of this.tiles.entries()) {
      const sections = this.layout.tiles[index];
      const cutWithin = Math.max(0, Math.min(cutY - sections[0][1] * SECTION_SIDE, SECTION_SIDE + 1));
      const madeFor = `${cutWithin} ${Boolean(rooms)}`;
      if (tile.madeFor === madeFor) continue;
      if (hasWorked && performance.now() > deadlineMs) break;
      hasWorked = true;
      disposeOf(tile.group);
      this.quadCount -= tile.quadCount;
      const parts = [new Quads(), new Quads()] as const;
      const drawn = cutWithin > 0 && this.quadCount < MOST_QUADS ? sections : [];
      for (const section of drawn) this.mesher.mesh(section, this.cutaway, ...parts);
      const currents = drawn.flatMap((section) => this.currents.inSection(section, cutY));
      if (currents.length > 0) tile.group.add(arrowsOf(currents));
      for (const [part, quads] of parts.entries())
        if (quads.count > 0) tile.group.add(Object.assign(meshOf(quads, part === 1), { castShadow: part === 0 }));
      Object.assign(tile, { madeFor, quadCount: parts[0].count + parts[1].count });
      this.quadCount += tile.quadCount;
    }
    return hasWorked;
  }
}
