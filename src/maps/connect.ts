// Java Edition before 1.13, and Bedrock Edition, leave out of a block what its neighbours decide: the arms
// of fences, panes and walls, the corners of stairs, and what one half of a door knows of the other.
// Without them a window would be a row of posts. This fills them in, by the game's rules.
import { SECTION_SIDE } from '../../assembly/contract/terrain.js';
import { type Axis, perAxis, type Vector } from '../core/vector.js';
import { FIRST_BLOCK } from '../voxels/block-map.js';
import type { BlockName } from '../voxels/block-name.js';
import { allPropertiesOf, isKnownKind, shapeOf } from '../voxels/catalogue.js';
import { cellOfIndex, sectionOfKey } from '../voxels/grid.js';
import type { MapBuilder } from './map-builder.js';

/** Clockwise from above. */
const SIDES = ['north', 'east', 'south', 'west'];
const STEPS: Readonly<Record<string, Vector>> = {
  north: [0, 0, -1],
  east: [1, 0, 0],
  south: [0, 0, 1],
  west: [-1, 0, 0],
  up: [0, 1, 0],
  down: [0, -1, 0],
};

const turned = (side: string, quarters: number) => SIDES[(SIDES.indexOf(side) + quarters) % SIDES.length];
const areParallel = (side: string, other: string) => side === other || side === turned(other, 2);

const FENCE = /_fence$/;
const PANE = /_pane$|_bars$/;
const WALL = /_wall$/;
const STAIRS = /_stairs$/;
/** Whole cubes that nothing joins. */
const ALOOF = /_leaves$|shulker_box$|pumpkin$|^(melon|jack_o_lantern|barrier)$/;

type Properties = BlockName['properties'];
type Neighbours = (direction: string) => BlockName;
type Rule = (block: BlockName, neighbour: Neighbours) => Properties;

/** Whether the block on `side` turns a whole face this way. A block's boxes do not overlap. */
function hasWholeFace(block: BlockName, side: string): boolean {
  const axis: Axis = STEPS[side][0] === 0 ? 2 : 0;
  const faces = shapeOf(block).filter((box) => (STEPS[side][axis] > 0 ? box[axis] === 0 : box[axis + 3] === 1));
  return faces.reduce((area, box) => area + (box[5 - axis] - box[2 - axis]) * (box[4] - box[1]), 0) === 1;
}

function arms(neighbour: Neighbours, joins: (kind: string) => boolean, joinsGates: boolean): Record<string, string> {
  const hasArm = (side: string) => {
    const other = neighbour(side);
    if (other.kind.endsWith('_fence_gate')) return joinsGates && !areParallel(side, other.properties.facing);
    return joins(other.kind) || (hasWholeFace(other, side) && !ALOOF.test(other.kind));
  };
  return Object.fromEntries(SIDES.map((side) => [side, String(hasArm(side))]));
}

const joinsPanes = (kind: string) => PANE.test(kind) || WALL.test(kind);

const fence: Rule = ({ kind }, neighbour) =>
  arms(
    neighbour,
    (other) => FENCE.test(other) && (other === 'nether_brick_fence') === (kind === 'nether_brick_fence'),
    true,
  );

const wall: Rule = (_, neighbour) => {
  const sides = arms(neighbour, joinsPanes, true);
  const isStraight = sides.north === sides.south && sides.east === sides.west && sides.north !== sides.east;
  return { ...sides, up: String(!isStraight || shapeOf(neighbour('up')).length > 0) };
};

const stairs: Rule = ({ properties: { facing, half } }, neighbour) => {
  const facingOn = (side: string) => {
    const { kind, properties } = neighbour(side);
    return STAIRS.test(kind) && properties.half === half ? properties.facing : undefined;
  };
  const [behind, before] = [facingOn(facing), facingOn(turned(facing, 2))];
  const hand = (other: string) => (other === turned(facing, 3) ? 'left' : 'right');
  // A stair that continues a straight run makes no corner.
  if (behind && !areParallel(behind, facing) && facingOn(turned(behind, 2)) !== facing)
    return { shape: `outer_${hand(behind)}` };
  if (before && !areParallel(before, facing) && facingOn(before) !== facing) return { shape: `inner_${hand(before)}` };
  return { shape: 'straight' };
};

const door: Rule = ({ kind, properties: { half } }, neighbour): Properties => {
  const other = neighbour(half === 'upper' ? 'down' : 'up');
  if (other.kind !== kind) return {};
  const { facing, open, hinge } = other.properties;
  return half === 'upper' ? { facing, open } : { hinge };
};

const RULES: readonly (readonly [RegExp, Rule])[] = [
  [FENCE, fence],
  [PANE, (_, neighbour) => arms(neighbour, joinsPanes, false)],
  [STAIRS, stairs],
  [/_door$/, door],
];

/** `storesWalls` is for Bedrock Edition, whose walls have their arms already. */
export function connectBlocks(builder: MapBuilder, { storesWalls = false } = {}): void {
  const { grid, palette } = builder;
  const rules = storesWalls ? RULES : [...RULES, [WALL, wall] as const];
  const ruleOf = palette.map(({ kind }, index) =>
    index >= FIRST_BLOCK && isKnownKind(kind) ? rules.find(([kinds]) => kinds.test(kind))?.[1] : undefined,
  );
  const described = palette.map((block) => ({ kind: block.kind, properties: allPropertiesOf(block) }));
  // Every block sees its neighbours as the file had them, so the changes wait until all are known.
  const changes: [Uint16Array, number, number][] = [];
  for (const [key, { blocks }] of grid.data.sections) {
    const section = sectionOfKey(key);
    for (let cell = 0; cell < blocks.length; cell++) {
      const rule = ruleOf[blocks[cell]];
      if (!rule) continue;
      const at = perAxis((axis) => section[axis] * SECTION_SIDE + cellOfIndex(cell)[axis]);
      const decided = rule(
        described[blocks[cell]],
        (side) => described[grid.blockAt(perAxis((axis) => at[axis] + STEPS[side][axis]))],
      );
      const { kind, properties } = palette[blocks[cell]];
      changes.push([blocks, cell, builder.indexOf({ kind, properties: { ...properties, ...decided } })]);
    }
  }
  for (const [blocks, cell, index] of changes) blocks[cell] = index;
}
