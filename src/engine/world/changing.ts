// Changes any of an entity's fields in place. The fields that it has and those that are given make one new body, by the
// same checks as a spawn, and the columns in which that differs are written.

import { Attachment } from '../../../assembly/abi/entity.js';
import { CONTROLS } from '../../../assembly/abi/game.js';
import { quickCheckOf } from '../../core/quick-check.js';
import { withLists } from '../../core/vector-like.js';
import { type Body, contactOf, presetOf } from '../entities/body.js';
import { RULE_CODES, RULES } from '../entities/codes.js';
import { colliderOf, combined } from '../entities/collider-counts.js';
import { type ColumnName, POSITION, VELOCITY } from '../entities/columns.js';
import {
  type EntityFields,
  entityFieldsSchema,
  FIELD_NAMES,
  type FieldName,
  fieldOf,
  type SpawnFieldsLike,
  VECTOR_FIELDS,
} from '../entities/fields.js';
import { SENSED_COLUMNS } from '../simulation/former-bodies.js';
import { isDelayed, setTimes, type Times } from './clocks.js';
import { noteRounding, storedBody } from './spawning.js';
import type { WorldState } from './state.js';
import { fieldsAt, isUsedBy, type StoredFields, TRAIT_COLUMNS } from './stored-fields.js';

/** A field that is `null` becomes what it is in a spawn that leaves it out. */
export type FieldChanges = {
  readonly [Name in keyof SpawnFieldsLike]?: SpawnFieldsLike[Name] | (Name extends 'position' ? never : null);
};

const checkFields = quickCheckOf(entityFieldsSchema);

const PLACE_COLUMNS: readonly ColumnName[] = [...POSITION, 'anchor'];
const REMAINDER_COLUMNS: readonly ColumnName[] = ['remainderX', 'remainderY', 'remainderZ'];
/** Only the game's rule for one kind of entity can make sense of these. */
const RULE_STATE_COLUMNS: readonly ColumnName[] = ['stance', 'steering', 'heading'];
const BODY_COLUMNS = [...TRAIT_COLUMNS, ...PLACE_COLUMNS, ...VELOCITY];
/** Neither an entity's motion nor any sensor depends on these. */
const LABEL_COLUMNS: readonly ColumnName[] = ['tag', 'power'];
/** A change to these gives a sleeper no reason to wake. */
const QUIET_COLUMNS: readonly ColumnName[] = [...LABEL_COLUMNS, 'loneLayers', 'ignoredLow', 'ignoredHigh'];

/** The given fields. Those that are to be reset have the value `undefined`, and no others have. */
function checkedChanges(changes: FieldChanges): EntityFields {
  if (typeof changes !== 'object' || changes === null || Array.isArray(changes)) return checkFields(changes);
  const named = Object.entries(withLists(changes, VECTOR_FIELDS) as object).filter(([, value]) => value !== undefined);
  const entries = named.map(([name, value]) => [name, value === null && name !== 'position' ? undefined : value]);
  const fields = Object.fromEntries(entries);
  checkFields(fields);
  return fields;
}

/** Those of the present fields that the changes neither name nor replace. */
function keptFields(present: StoredFields, changes: EntityFields, game: string): EntityFields {
  const hasNewPreset = 'preset' in changes;
  const presets = hasNewPreset ? [presetOf(present, game), presetOf(changes, game)] : [];
  const isReplaced = (name: FieldName) => {
    if (name === 'velocity') return (changes.speed ?? changes.yaw ?? changes.pitch) !== undefined;
    if (name === 'gravity' || name === 'acceleration')
      return hasNewPreset || 'gravity' in changes || 'acceleration' in changes;
    if (name === 'collisionMask') return 'collideEntities' in changes && !changes.collideEntities;
    // As in a spawn, a field that the game's rule lacks makes the entity swept.
    return (name === 'contact' && present.contact === 'game') || presets.some((preset) => name in preset);
  };
  const isKept = (name: FieldName) =>
    !(name in changes || isReplaced(name)) && present[name] !== (fieldOf(name).fallback ?? false);
  return Object.fromEntries(FIELD_NAMES.filter(isKept).map((name) => [name, present[name]]));
}

function mergedFields(present: StoredFields, changes: EntityFields, game: string): EntityFields {
  const fields = { ...keptFields(present, changes, game), ...changes };
  const contact = contactOf(
    { ...fields, collideEntities: fields.collideEntities || undefined },
    presetOf(fields, game),
  );
  for (const name of FIELD_NAMES) if (!(name in changes) && !isUsedBy(contact, name)) fields[name] = undefined;
  if (!fields.collideEntities && !('collisionMask' in changes)) fields.collisionMask = undefined;
  if (!fields.collideEntities && !('size' in changes) && RULES[contact].isPoint) fields.size = undefined;
  if (typeof changes.drag === 'object' && typeof present.drag === 'object' && !('preset' in changes)) {
    const { horizontal = present.drag.horizontal, vertical = present.drag.vertical } = changes.drag;
    fields.drag = { horizontal, vertical };
  }
  return { ...fields, contact };
}

function rewrite({ simulation }: WorldState, slot: number, body: Body, times: Times): void {
  const { store, tick } = simulation;
  // Whether a sensor still holds the entity depends on where that sensor is now.
  const isCaught = store.columns.attached[slot] & Attachment.Caught;
  const exports = isCaught ? simulation.syncTerrainAndSensors() : simulation.syncTerrain();
  const changed = BODY_COLUMNS.filter((name) => body[name] !== store.columns[name][slot]);
  const changesAny = (names: readonly ColumnName[]) => changed.some((name) => names.includes(name));
  const changesOnly = (names: readonly ColumnName[]) => changed.every((name) => names.includes(name));
  const beginsAnew = changesAny(['contact', 'kind']) || (!!times.delay && !isDelayed(store.columns, slot));
  const isMoved = beginsAnew || changesAny(PLACE_COLUMNS);
  const isPushed = beginsAnew || changesAny(VELOCITY);
  const isRelabelled = !beginsAnew && changesOnly(LABEL_COLUMNS);

  if (changesAny(SENSED_COLUMNS)) simulation.formerBodies.keep(store.columns, slot);
  if (!isRelabelled) exports.beginChange(slot, tick, isMoved || isPushed, !changesOnly(QUIET_COLUMNS));
  const { columns } = store;
  const hasLanded = columns.contact[slot] === RULE_CODES.scoreboard && columns.attached[slot] & Attachment.Landed;
  if (hasLanded && changesAny(['contact', 'accelerationY'])) columns.attached[slot] ^= Attachment.Landed;
  for (const name of changed) columns[name][slot] = body[name];
  if (isPushed) for (const name of REMAINDER_COLUMNS) columns[name][slot] = 0;
  if (isMoved) columns.stance[slot] &= CONTROLS;
  if (changesAny(['contact', 'kind'])) for (const name of RULE_STATE_COLUMNS) columns[name][slot] = 0;
  if (isMoved || changesAny(['halfWidth', 'height', 'layers', 'mask'])) columns.pile[slot] = 0;
  setTimes(columns, slot, tick, times);
  columns.changedTick[slot] = tick + 1;
  if (isRelabelled) exports.fileSlot(slot);
  else exports.endChange(slot, tick);
}

export function setFields(world: WorldState, entity: number, given: FieldChanges): void {
  const { simulation, population, game } = world;
  const slot = population.livingSlotOf(entity);
  const changes = checkedChanges(given);
  const present = fieldsAt(world, slot);
  const fields = mergedFields(present, changes, game);
  const body = storedBody(world, { ...fields, position: changes.position ?? present.position });
  const { columns } = simulation.store;
  // The sensor that it ignores may have gone, and may come back.
  if (!('ignore' in changes))
    for (const name of ['ignoredLow', 'ignoredHigh'] as const) body[name] = columns[name][slot];
  const others = combined(population.colliders, colliderOf(columns.layers[slot], columns.halfWidth[slot]), -1);
  population.setColliders(combined(others, colliderOf(body.layers, body.halfWidth)));
  rewrite(world, slot, body, { ...fields, lifetime: fields.lifetime ?? presetOf(fields, game).lifetime });
  noteRounding(changes, world.warnings);
}
