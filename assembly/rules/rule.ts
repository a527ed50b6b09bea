// The interface of a contact rule. Each rule is a folder beside this file, and this is the only place that asks which
// rule an entity has. A new rule is a member of `Contact`, a folder, and a branch in each function below.

import { Column } from '../abi/columns.generated';
import { Attachment, Contact } from '../abi/entity';
import { Kind } from '../abi/game';
import { CellTrait } from '../abi/terrain';
import { LaneBody, StoredBody } from '../store/bodies';
import { coldOf } from '../store/columns';
import { get } from '../store/lane';
import { isOccupiedAt } from '../terrain/sections';
import { overlapsShape } from '../terrain/shapes';
import * as game from './game/index';
import * as scoreboard from './scoreboard/index';
import * as swept from './swept/index';

function contactOf(lane: usize): Contact {
  return get(lane, Column.Contact);
}

// The physics.

/** Runs one whole tick of a moving entity, whose state has been saved. Returns `Outcome` bits. */
export function runTick(lane: usize, tick: i32): i32 {
  if (contactOf(lane) === Contact.Swept) return swept.runTick(lane);
  return contactOf(lane) === Contact.Game ? game.runTick(lane, tick) : scoreboard.runTick(lane);
}

/** Whether an entity with this AABB would start inside a block. A random position is then drawn again. */
export function isObstructed(contact: Contact, low: v128, high: v128): bool {
  return contact === Contact.Scoreboard ? isOccupiedAt(low) : overlapsShape(low, high);
}

/** Whether the entity is inside a block, and stays there until the block goes. */
export function isBuried(lane: usize): bool {
  return contactOf(lane) === Contact.Swept && swept.isBuried(lane);
}

/** Whether a resting entity may go on resting, now that its surroundings have changed. */
export function staysAtRest(lane: usize): bool {
  if (contactOf(lane) === Contact.Swept) return swept.staysAtRest(lane);
  return contactOf(lane) === Contact.Game ? game.staysAtRest(lane) : scoreboard.staysAtRest(lane);
}

/** Gives a sleeper the velocity with which it goes on after `tick`. */
export function wake(lane: usize, tick: i32): void {
  if (contactOf(lane) === Contact.Game) game.wake(lane, tick);
}

/** The `Attachment` bits that the entity keeps when it is woken. */
export function lastingAttachment(lane: usize): i32 {
  return contactOf(lane) === Contact.Scoreboard ? get(lane, Column.Attached) & Attachment.Landed : 0;
}

/** Whether the fluid of a block does anything to the entity. */
export function feelsFluid(lane: usize, block: i32): bool {
  return contactOf(lane) === Contact.Game || (contactOf(lane) === Contact.Swept && swept.feelsFluid(lane, block));
}

/** Where an entity explodes that has just ended, at an impact or otherwise. */
export function explosionCentre(lane: usize, hasHit: bool): v128 {
  return game.explosionCentre(lane, hasHit && contactOf(lane) === Contact.Game);
}

/** Adds the notes that depend on where an entity is at the end of a run. */
export function noteFinalState(lane: usize): void {
  if (contactOf(lane) === Contact.Scoreboard) scoreboard.noteFinalState(lane);
}

// When a short path may stand in for `runTick`. Each must give the very same bits.

/** The cells that a clear box must avoid. */
export function obstacleTrait(contact: Contact): CellTrait {
  return contact === Contact.Scoreboard ? CellTrait.Occupied : CellTrait.Obstacle;
}

/** Whether a tick that starts and ends in a clear box is free flight for this entity. */
export function canFlyFreely(lane: usize): bool {
  if (contactOf(lane) === Contact.Swept) return true;
  return contactOf(lane) === Contact.Game ? game.canFlyFreely(lane) : !scoreboard.scrapesGround(lane);
}

/** Looks at the terrain for an entity whose free flight would leave its clear box on `axis` alone. */
export function probeBounce(lane: usize, axis: i32): void {
  if (contactOf(lane) === Contact.Swept) swept.probeBounce(lane, axis);
  else if (contactOf(lane) === Contact.Scoreboard) scoreboard.probeBounce(lane, axis);
}

/** Tries the tick of an entity that `probeBounce` has seen. If it fails, nothing has changed. */
export function bounceSimply(lane: usize, axis: i32): bool {
  if (contactOf(lane) === Contact.Swept) return swept.bounceSimply(lane, axis);
  return contactOf(lane) === Contact.Scoreboard && scoreboard.bounceSimply(lane, axis);
}

/** Gives an entity whose last tick ended in resting contact a floor box, if it can have one. */
export function findFloorBox(lane: usize): bool {
  if (contactOf(lane) === Contact.Swept) return swept.findSlide(lane);
  return contactOf(lane) === Contact.Game && game.findSlide(lane);
}

/** Runs up to `mostTicks` for an entity that slides in a floor box or floats, from `firstTick` on, and returns how many. */
export function slide(lane: usize, firstTick: i32, mostTicks: i32): i32 {
  if (get(lane, Column.Floor) === 0) return contactOf(lane) === Contact.Game ? game.drift(lane, mostTicks) : 0;
  if (contactOf(lane) === Contact.Swept) return swept.slide(changetype<LaneBody>(lane), mostTicks);
  return game.slide(lane, firstTick, mostTicks);
}

/** The same for one tick in a floor box, for an entity where it lies in the store. If it fails, nothing has changed. */
export function slideInPlace(contact: Contact, body: StoredBody): bool {
  return contact === Contact.Swept && swept.slide(body, 1) === 1;
}

/** Whether it is a pearl that takes its thrower to where it hits. */
export function hasThrower(lane: usize): bool {
  return contactOf(lane) === Contact.Game && coldOf(lane, Column.Kind) === Kind.Pearl;
}
