import type { Vector } from '../../core/vector.js';
import { type BlockMap, checkIsMap, countsByKind, warningsOf } from '../../engine/voxels/block-map.js';
import type { BlockName } from '../../engine/voxels/block-name.js';
import { assumedFamilyOf, CUBE, isKnownKind, shapeOf } from '../../engine/voxels/catalogue.js';

export interface MapSummary {
  readonly format: string;
  readonly size: Vector;
  /** Its lowest corner in the world that it was saved from, for Anvil; otherwise 0. */
  readonly corner: Vector;
  /** Leaves out the three airs and structure voids. */
  readonly nonAir: number;
  /** How many of those are whole cubes, have another shape, or have none. */
  readonly shapes: { readonly cube: number; readonly partial: number; readonly none: number };
  /** A count for each kind of block, commonest first. */
  readonly kinds: Readonly<Record<string, number>>;
  /** A count for each kind of block that the game does not have. */
  readonly unknown: Readonly<Record<string, number>>;
  /** The family, such as `slab`, whose shape an unknown kind takes. The other unknown kinds are whole cubes. */
  readonly assumed: Readonly<Record<string, string>>;
  readonly warnings: readonly string[];
}

function shapeClassOf(block: BlockName): keyof MapSummary['shapes'] {
  const boxes = shapeOf(block);
  return boxes.length === 0 ? 'none' : boxes.join() === CUBE.join() ? 'cube' : 'partial';
}

export function summariseMap(map: BlockMap): MapSummary {
  checkIsMap(map);
  const total = (test: (block: BlockName) => boolean) =>
    countsByKind(map, test).reduce((sum, [, count]) => sum + count, 0);
  const ofClass = (name: string) => total((block) => shapeClassOf(block) === name);
  const assumed = map.palette.flatMap((block, index) => {
    const family = map.counts[index] > 0 && assumedFamilyOf(block);
    return family ? [[block.kind, family.name]] : [];
  });
  return {
    format: map.format,
    size: map.size,
    corner: map.corner,
    nonAir: total(() => true),
    shapes: { cube: ofClass('cube'), partial: ofClass('partial'), none: ofClass('none') },
    kinds: Object.fromEntries(countsByKind(map, () => true)),
    unknown: Object.fromEntries(countsByKind(map, ({ kind }) => !isKnownKind(kind))),
    assumed: Object.fromEntries(assumed),
    warnings: warningsOf(map, ({ kind }) => isKnownKind(kind)),
  };
}
