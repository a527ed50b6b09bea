// An entity under the game's rule, in blocks and ticks.

import { type Vector, ZERO } from '../../core/vector.js';
import type { KindName, Preset } from '../presets.js';
import type { SLOWING } from './blocks.js';
import { type Box, float, product, shifted, sum } from './geometry.js';

/** What no tick changes. */
export interface Traits extends Pick<Preset, 'order' | 'drag' | 'size' | 'onImpact' | 'lifetime' | 'risingGravity'> {
  readonly kind: KindName;
  /** Gravity, and a fireball's thrust. */
  readonly acceleration: Vector;
  readonly stepHeight: number;
  readonly power: number;
  /** Its number in the game, which sets the phase of an item's idle ticks. */
  readonly id: number;
}

export interface Entity extends Traits {
  /** The middle of its bottom face. */
  position: Vector;
  velocity: Vector;
  state: 'moving' | 'stuck' | 'removed';
  /** It counts the tick that is under way, and is negative while the entity waits out a delay. */
  age: number;
  onGround: boolean;
  /** The cell that held it up in its last move. Only x and z are used. */
  support?: Vector;
  /** The block that slows its next move. */
  caughtIn?: keyof typeof SLOWING;
  /** As of the last time that it felt the fluids. */
  inWater: boolean;
  /** A bobber has reached water. */
  isBobbing: boolean;
  /** A boat began its last tick neither in water nor on land. */
  wasAirborne: boolean;
  /** Where a pearl's thrower arrives, once it has hit. */
  arrival?: Vector;
}

export function entityOf(preset: Preset, given: Partial<Entity> = {}): Entity {
  const { kind = 'item', order, drag, size, onImpact, lifetime, gravity, risingGravity } = preset;
  const { stepHeight = 0, power = 0 } = preset;
  return {
    ...{ kind, order, drag, size, onImpact, lifetime, risingGravity, stepHeight, power, id: 0 },
    acceleration: [0, -gravity, 0],
    position: ZERO,
    velocity: ZERO,
    state: 'moving',
    age: 0,
    onGround: false,
    inWater: false,
    isBobbing: false,
    wasAirborne: false,
    ...given,
  };
}

const RAY_KINDS: readonly KindName[] = ['thrown', 'pearl', 'windCharge', 'spit', 'arrow', 'trident'];

/** Only its position meets the blocks' shapes. Its box still counts in fluids and explosions. */
export const isRay = ({ kind }: Entity): boolean => RAY_KINDS.includes(kind);

export function boxOf({ size, position }: Entity, at = position): Box {
  const [half, height] = [float(size[0]) / 2, float(size[1])];
  return shifted({ low: [-half, 0, -half], high: [half, height, half] }, at);
}

const EYE_SHARES: Partial<Record<KindName, number>> = { living: 0.9, tnt: 0, boat: 1, arrow: 0.26, trident: 0.26 };

export function eyeHeightOf({ kind, size }: Entity): number {
  return float(size[1] * (EYE_SHARES[kind] ?? 0.85));
}

export function gravityOf({ acceleration, risingGravity, velocity }: Entity): number {
  return risingGravity !== undefined && velocity[1] > 0 ? risingGravity : -acceleration[1];
}

export function accelerate(entity: Entity, gravity = gravityOf(entity)): void {
  entity.velocity = sum(entity.velocity, [entity.acceleration[0], -gravity, entity.acceleration[2]]);
}

export function multiplyVelocity(entity: Entity, horizontal: number, vertical = horizontal): void {
  entity.velocity = product(entity.velocity, [horizontal, vertical, horizontal]);
}

export function setVerticalVelocity(entity: Entity, y: number): void {
  entity.velocity = [entity.velocity[0], y, entity.velocity[2]];
}

export function clampHorizontalVelocity(entity: Entity, limit: number): void {
  const [x, y, z] = entity.velocity;
  const clamp = (speed: number) => Math.max(-limit, Math.min(speed, limit));
  entity.velocity = [clamp(x), y, clamp(z)];
}

/** Air drag, and on the ground the slipperiness of the footing too. */
export function applyDrag(entity: Entity, slipperiness?: number): void {
  const kept = 1 - entity.drag.horizontal;
  multiplyVelocity(entity, slipperiness === undefined ? kept : float(kept * slipperiness), 1 - entity.drag.vertical);
}

/** Runs Accelerate, Drag and Step in the entity's order, for as long as it moves. */
export function inOrder(entity: Entity, stages: Record<'A' | 'D' | 'S', () => void>): void {
  for (const letter of entity.order) if (entity.state === 'moving') stages[letter as keyof typeof stages]();
}
