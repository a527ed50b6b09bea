// A launch and an added velocity may pass the limit together at an angle that is at neither end of its range.

import { BodyMaker } from '../../batch/sweep/bodies.js';
import { pauseFor } from '../../batch/threads/pause.js';
import { MAX_SPEED_BLOCKS } from '../../core/limits.js';
import { type Vector, ZERO } from '../../core/vector.js';
import { presetOf } from '../../engine/entities/body.js';
import type { Variation } from '../../formats/scenario/sweep/variation.js';

const LAUNCHES_BETWEEN_PAUSES = 1 << 16;

function mayBeTooFast(variation: Variation): boolean {
  const { game, sweep } = variation.data;
  let [speed, added] = [0, 0];
  for (const values of variation.extremes()) {
    const fields = variation.fieldsOf(values);
    speed = Math.max(speed, fields.speed ?? presetOf(fields, game).speed ?? 0);
    added = Math.max(added, ...(fields.velocity ?? ZERO).map(Math.abs));
  }
  for (const { key } of variation.spreads) {
    if (key.field === 'speed') speed += Number(sweep.spread?.[key.key]);
    if (key.field === 'velocity') added += Number(sweep.spread?.[key.key]);
  }
  return speed > 0 && added > 0 && speed + added > MAX_SPEED_BLOCKS;
}

/** If the limit is within reach at all, this builds every launch once before any is simulated. */
export async function checkSpeeds(variation: Variation, origin: Vector, signal?: AbortSignal): Promise<void> {
  if (!variation.isSingle || !mayBeTooFast(variation)) return;
  const bodies = new BodyMaker(variation, origin);
  let launches = 0;
  for (let row = 0; row < variation.rowCount; row++) {
    const values = variation.valuesOf(row);
    for (let repeat = 0; repeat <= variation.repeats; repeat++) {
      bodies.bodyOf(values, repeat);
      if (++launches % LAUNCHES_BETWEEN_PAUSES === 0) await pauseFor(signal);
    }
  }
}
