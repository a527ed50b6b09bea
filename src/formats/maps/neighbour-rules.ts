// Java Edition before 1.13, and Bedrock Edition, leave out of a block what its neighbours decide: the arms
// of fences, panes and walls, the corners of stairs, and what one half of a door knows of the other.
// Without them a window would be a row of posts. These are the game's rules for them.

import type { Axis, Vector } from '../../core/vector.js';
import type { BlockName } from '../../engine/voxels/block-name.js';
import { assumedFamilyOf, isKnownKind, shapeOf } from '../../engine/voxels/catalogue.js';

/** Clockwise from above. */
const SIDES = ['north', 'east', 'south', 'west'];
export const STEPS: Readonly<Record<string, Vector>> = {
  north: [0, 0, -1],
  east: [1, 0, 0],
  south: [0, 0, 1],
  west: [-1, 0, 0],
  up: [0, 1, 0],
  down: [0, -1, 0],
};
export const DIRECTIONS = Object.keys(STEPS);

const turned = (side: string, quarters: number) => SIDES[(SIDES.indexOf(side) + quarters) % SIDES.length];
const areParallel = (side: string, other: string) => side === other || side === turned(other, 2);

const FENCE = /_fence$/;
const PANE = /_pane$|_bars$/;
const WALL = /_wall$/;
const STAIRS = /_stairs$/;
/** Fences, panes and walls do not connect to these whole cubes. */
const ALOOF = /_leaves$|shulker_box$|pumpkin$|^(melon|jack_o_lantern|barrier)$/;
/** These are lower than a cube, but neighbours connect to them as if they were whole. */
const SUNKEN = /^(soul_sand|mud)$/;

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
    return joins(other.kind) || SUNKEN.test(other.kind) || (hasWholeFace(other, side) && !ALOOF.test(other.kind));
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

const chorus: Rule = (_, neighbour) => {
  const joins = (side: string) =>
    /^chorus_/.test(neighbour(side).kind) || (side === 'down' && neighbour(side).kind === 'end_stone');
  return Object.fromEntries(DIRECTIONS.map((side) => [side, String(joins(side))]));
};

const piston: Rule = ({ properties: { facing, extended } }, neighbour) => ({
  extended:
    neighbour(facing).kind === 'piston_head' && neighbour(facing).properties.facing === facing ? 'true' : extended,
});

const RULES: readonly (readonly [RegExp, Rule])[] = [
  [FENCE, fence],
  [PANE, (_, neighbour) => arms(neighbour, joinsPanes, false)],
  [STAIRS, stairs],
  [/_door$/, door],
  [/^chorus_plant$/, chorus],
  [/^(sticky_)?piston$/, piston],
];

/** The rule for a kind of block, if it has one. Bedrock Edition's walls have their arms already. */
export function ruleFor(kind: string, storesWalls: boolean): Rule | undefined {
  if (!isKnownKind(kind) && !assumedFamilyOf({ kind, properties: {} })) return undefined;
  return WALL.test(kind) && !storesWalls ? wall : RULES.find(([kinds]) => kinds.test(kind))?.[1];
}
