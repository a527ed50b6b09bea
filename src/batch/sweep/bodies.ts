// The body of each launch in turn. Most differ from the last only in their position and velocity, and then only
// those are worked out, in the same object.

import type { Preset } from '../../analytic/presets.js';
import type { Vector } from '../../core/vector.js';
import { type Body, LAUNCH_FIELDS, presetOf, setLaunch, setStartVelocity } from '../../engine/entities/body.js';
import { reachOfRule } from '../../engine/entities/codes.js';
import { isInRange } from '../../engine/voxels/terrain.js';
import type { SweepKey } from '../../formats/scenario/sweep/keys.js';
import { launchBody } from '../../formats/scenario/sweep/launch.js';
import type { Variation } from '../../formats/scenario/sweep/variation.js';

export class BodyMaker {
  private readonly otherAxes: readonly number[];
  private readonly spreadsOthers: boolean;
  private readonly movesStart: boolean;
  private last: { readonly body: Body; readonly preset: Preset; readonly values: readonly unknown[] } | undefined;

  constructor(
    private readonly variation: Variation,
    private readonly origin: Vector,
  ) {
    const { axes, spreads } = variation;
    const changesRest = ({ key: { path, field } }: { key: SweepKey }) =>
      path[0] === 'game' || (field !== undefined && path[1] === variation.watch && !LAUNCH_FIELDS.includes(field));
    this.otherAxes = [...axes.keys()].filter((index) => changesRest(axes[index]));
    this.spreadsOthers = spreads.some(changesRest);
    this.movesStart = [...axes, ...spreads].some(({ key }) => key.field === 'position');
  }

  bodyOf(values: readonly unknown[], repeat: number): Body {
    const { variation, origin, last } = this;
    const game = variation.gameOf(values);
    const fields = variation.fieldsOf(values, repeat);
    let isAlike = last !== undefined && !this.spreadsOthers && !last.preset.thrust;
    for (const axis of this.otherAxes) isAlike &&= values[axis] === last?.values[axis];
    try {
      if (
        last &&
        isAlike &&
        (!this.movesStart || isInRange(fields.position as Vector, origin, reachOfRule(last.body.contact)))
      ) {
        if (this.movesStart) setLaunch(last.body, fields, last.preset);
        else setStartVelocity(last.body, fields, last.preset);
        return last.body;
      }
      this.last = { body: launchBody(fields, game, origin), preset: presetOf(fields, game), values };
      return this.last.body;
    } catch (error) {
      throw variation.faultAt(values, error, repeat);
    }
  }
}
