import type { VoxelGrid } from '../voxels/grid.js';
import type { TerrainData } from '../voxels/terrain.js';

/** A terrain as a simulation has it: with a grid that tells of its edits. */
export interface Scene extends Omit<TerrainData, 'grid'> {
  readonly grid: VoxelGrid;
}
