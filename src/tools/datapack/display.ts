// Goes between a ball's scores and the place of the item display that shows it.

import { MAX_POSITION_UNITS, UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { toBlocks } from '../../core/units.js';
import { AXES, AXIS_NAMES, type Vector } from '../../core/vector.js';
import { is, type Line, type Scores, type Script, within } from './script.js';

/** The scale that turns a score into blocks. */
export const UNIT = toBlocks(1).toFixed(5);
export const HALF_UNIT_BLOCKS = toBlocks(1) / 2;

export const positionedAt = (place: Vector) => `positioned ${place.map((blocks) => blocks.toFixed(6)).join(' ')}`;

export const isInRange = (position: Scores) => position.map((score) => is(score, within(MAX_POSITION_UNITS)));

/** Sets the place at which `show` puts the ball. */
export function passPlace(script: Script, position: Scores): Line[] {
  return AXES.map((axis) => script.pass(`d${AXIS_NAMES[axis]}`, position[axis], UNIT));
}

export function show(script: Script, origin: Vector): Line {
  return script.call('internal/show', () => [
    script.execute([positionedAt(origin)], { text: 'tp @s ~$(dx) ~$(dy) ~$(dz)' }),
  ]);
}

/** Puts the ball where its scores say that it is. */
export function showScores(script: Script, origin: Vector): Line[] {
  return [...passPlace(script, script.vectorOfBall('p')), show(script, origin)];
}

/**
 * Sets the variables `prefix` x, y and z to the position that the command runs at, to the nearest unit. Only an entity
 * can tell a position, so this leaves the ball there.
 */
export function readPlace(script: Script, prefix: string): Line {
  const scores = script.vector(prefix);
  const moved = (blocks: number) => ({ text: `tp @s ${AXES.map(() => `~${blocks.toFixed(6)}`).join(' ')}` });
  const coordinate = (axis: number, scale: number) => `entity @s Pos[${axis}] ${scale}`;
  const negatives = () =>
    AXES.map((axis) => {
      const size = script.variable('size');
      const negate = () => [
        script.read(size, coordinate(axis, -UNITS_PER_BLOCK)),
        script.set(scores[axis], 0),
        script.apply(scores[axis], '-=', size),
      ];
      return script.when(
        scores[axis],
        '..0',
        script.call(`internal/read/negative_${prefix}${AXIS_NAMES[axis]}`, negate),
      );
    });
  // The game rounds down what it reads. So each size is read with half a unit added, and mirrored places give mirrored scores.
  return script.call(`internal/read/${prefix}`, () => [
    moved(HALF_UNIT_BLOCKS),
    ...AXES.map((axis) => script.read(scores[axis], coordinate(axis, UNITS_PER_BLOCK))),
    moved(-HALF_UNIT_BLOCKS),
    ...negatives(),
  ]);
}

/** Sets the variables vx, vy and vz to `speed` blocks per tick in the direction that the command faces. It moves the ball. */
export function readHeading(script: Script, speed: string): Line {
  return script.execute(['positioned 0.0 0.0 0.0', `positioned ^ ^ ^${speed}`], readPlace(script, 'v'));
}
