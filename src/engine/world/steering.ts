// The controls of living entities. assembly/rules/game/steering.ts obeys them.

import type * as z from 'zod';
import { Attachment, State } from '../../../assembly/abi/entity.js';
import { CONTROLS, Kind, STEERING_WHOLE, Stance } from '../../../assembly/abi/game.js';
import { InputError } from '../../core/errors.js';
import { quickCheckOf } from '../../core/quick-check.js';
import { flagSchema, mapping, numberIn } from '../../core/schema.js';
import { RULE_CODES } from '../entities/codes.js';
import { FIELDS } from '../entities/field-table.js';
import { launchDirection } from '../entities/launch.js';
import type { WorldState } from './state.js';

/** The game takes this share of what the keys ask for. */
const INPUT_SHARE = 0.98;

const controlsSchema = mapping({
  forward: numberIn(-1, 1).optional(),
  strafe: numberIn(-1, 1).optional(),
  yaw: FIELDS.yaw.schema.optional(),
  jump: flagSchema.optional(),
  sprint: flagSchema.optional(),
});
const checkControls = quickCheckOf(controlsSchema, 'controls');

/** A positive `strafe` goes to the entity's left. What is not given is 0, or false. */
export type Controls = z.output<typeof controlsSchema>;

function packed(x: number, z: number): number {
  const parts = (share: number) => Math.sign(share) * Math.round(Math.abs(share) * STEERING_WHOLE);
  return (parts(z) << 16) | (parts(x) & 0xffff);
}

export function steer({ simulation, population }: WorldState, entity: number, controls: Controls): void {
  const slot = population.livingSlotOf(entity);
  const { forward = 0, strafe = 0, yaw = 0, jump, sprint } = checkControls(controls);
  const { columns } = simulation.store;
  if (columns.kind[slot] !== Kind.Living || columns.contact[slot] !== RULE_CODES.game)
    throw new InputError(
      `entity ${entity} cannot walk. Spawn it with a living preset, such as player, and with contact: game.`,
      { field: ['entity'] },
    );
  const [aheadX, , aheadZ] = launchDirection(yaw, 0);
  const share = Math.min(INPUT_SHARE, 1 / Math.sqrt(forward * forward + strafe * strafe));
  const steering = packed(share * (forward * aheadX + strafe * aheadZ), share * (forward * aheadZ - strafe * aheadX));
  // Sprinting alone does nothing, and must not keep the entity awake.
  const moves = (steering === 0 ? 0 : Stance.Walks) | (jump ? Stance.Jumps : 0);
  const bits = moves !== 0 && sprint ? moves | Stance.Sprints : moves;
  const wasSteered = (columns.stance[slot] & CONTROLS) !== 0;
  columns.steering[slot] = steering;
  columns.heading[slot] = jump && sprint ? packed(aheadX, aheadZ) : 0;
  columns.stance[slot] = (columns.stance[slot] & ~CONTROLS) | bits;
  // One that waits at a border may now turn away from it. A sensor that holds one lets go only in a step.
  const mayStart = columns.state[slot] === State.Waiting || (bits !== 0 && !wasSteered);
  if (mayStart && !(columns.attached[slot] & Attachment.Caught))
    simulation.syncTerrain().reexamineSlot(slot, simulation.tick);
}
