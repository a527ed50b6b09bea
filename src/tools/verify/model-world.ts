// Gives the plain model of the game's rule the same blocks and launches as a live world.

import type { BlockState } from '../../analytic/game/blocks.js';
import { type Entity, entityOf } from '../../analytic/game/entity.js';
import { Level } from '../../analytic/game/level.js';
import { getPreset, type PresetName } from '../../analytic/presets.js';
import { toBlocks } from '../../core/units.js';
import { lengthOf, perAxis, type Vector } from '../../core/vector.js';
import { parseBlockName } from '../../engine/voxels/block-name.js';
import { allPropertiesOf, shapeOf } from '../../engine/voxels/catalogue.js';
import { overridesOfGame } from '../../engine/voxels/overrides.js';
import { Palette } from '../../engine/voxels/palette.js';
import type { World } from '../../engine/world/world.js';

export interface Launch {
  readonly preset: PresetName;
  readonly position: Vector;
  readonly velocity: Vector;
  readonly power?: number;
  readonly lifetime?: number;
}

export function blockStateOf(text: string): BlockState {
  const name = parseBlockName(text);
  return { kind: name.kind, properties: allPropertiesOf(name), boxes: shapeOf(name) };
}

/** The level remembers each block that it has read, so make another after an edit. */
export function levelOf(world: World): Level {
  const byName = new Map<string, BlockState>();
  const byCell = new Map<string, BlockState>();
  // Some blocks had other shapes in old versions, and a palette knows those.
  const palette = new Palette(overridesOfGame(undefined, world.game), world.game);
  const stateOf = (name: string): BlockState => {
    const { boxes } = palette.materials[palette.indexOf(parseBlockName(name))];
    return { ...blockStateOf(name), boxes: boxes.map((box) => box.map((edge) => toBlocks(edge))) };
  };
  const read = (cell: Vector): BlockState => {
    const name = world.getBlock(cell);
    const state = byName.get(name) ?? stateOf(name);
    byName.set(name, state);
    byCell.set(cell.join(), state);
    return state;
  };
  return new Level({ blockAt: (cell) => byCell.get(cell.join()) ?? read(cell) }, world.game);
}

export function modelledEntityOf({ preset, ...given }: Launch, game: string): Entity {
  const constants = getPreset(preset, { game, float32: true });
  const entity = entityOf(constants, given);
  if (!constants.thrust) return entity;
  const thrustPerSpeed = constants.thrust / lengthOf(given.velocity);
  return {
    ...entity,
    acceleration: perAxis((axis) => entity.acceleration[axis] + thrustPerSpeed * given.velocity[axis]),
  };
}
