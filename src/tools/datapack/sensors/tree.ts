// Finds the sensors near a move by constant bounds, so that far ones cost next to nothing.

import { MAX_POSITION_UNITS } from '../../../../assembly/abi/units.js';
import { AXES, perAxis, type UnitBox } from '../../../core/vector.js';
import { is, type Line, RETURN, type Script } from '../script.js';

export interface Leaf {
  /** In units from the origin. */
  readonly box: UnitBox;
  /** What else must hold before `visit` runs. */
  readonly conditions: readonly string[];
  readonly visit: Line;
}

const BRANCHES = 4;

/** The part of a box that a ball can get to, which fits scores. */
export function reachablePartOf({ low, high }: UnitBox): UnitBox | undefined {
  const part = {
    low: perAxis((axis) => Math.max(low[axis], -MAX_POSITION_UNITS)),
    high: perAxis((axis) => Math.min(high[axis], MAX_POSITION_UNITS)),
  };
  return AXES.every((axis) => part.low[axis] <= part.high[axis]) ? part : undefined;
}

function boundsOf(leaves: readonly Leaf[]): UnitBox {
  return {
    low: perAxis((axis) => Math.min(...leaves.map(({ box }) => box.low[axis]))),
    high: perAxis((axis) => Math.max(...leaves.map(({ box }) => box.high[axis]))),
  };
}

/** Leaves the function if the ball's tick starts and ends on the same side of all the leaves. Most balls are above them. */
export function returnIfFar(script: Script, leaves: readonly Leaf[]): Line[] {
  const { low, high } = boundsOf(leaves);
  const ends = [script.vector('p'), script.vectorOfBall('p')];
  return [1, 0, 2].flatMap((axis) =>
    [`${high[axis] + 1}..`, `..${low[axis] - 1}`].map((side) =>
      script.execute(
        ends.map((end) => is(end[axis], side)),
        RETURN,
      ),
    ),
  );
}

/** Visits each leaf that touches the box between the variables `least_` and `most_`. */
export function visitNear(script: Script, leaves: readonly Leaf[], name = 'near'): Line {
  const [least, most] = [script.vector('least_'), script.vector('most_')];
  const touches = ({ low, high }: UnitBox) =>
    AXES.flatMap((axis) => [is(most[axis], `${low[axis]}..`), is(least[axis], `..${high[axis]}`)]);
  const branches = () => {
    const middle = ({ box }: Leaf, axis: number) => box.low[axis] + box.high[axis];
    const spreads = AXES.map((axis) => {
      const middles = leaves.map((leaf) => middle(leaf, axis));
      return Math.max(...middles) - Math.min(...middles);
    });
    const widest = spreads.indexOf(Math.max(...spreads));
    const sorted = leaves.toSorted((a, b) => middle(a, widest) - middle(b, widest));
    const size = Math.ceil(leaves.length / BRANCHES);
    return Array.from({ length: Math.ceil(leaves.length / size) }, (_, branch) => {
      const part = sorted.slice(branch * size, (branch + 1) * size);
      return part.length === 1
        ? script.execute([...touches(part[0].box), ...part[0].conditions], part[0].visit)
        : script.execute(touches(boundsOf(part)), visitNear(script, part, `${name}_${branch}`));
    });
  };
  return script.call(`internal/sensors/${name}`, branches);
}
