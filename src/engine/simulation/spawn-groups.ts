// Writes any run of a scenario's entities into a simulation. What an entity gets depends on its id alone.

import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { InputError, underField } from '../../core/errors.js';
import { anchorOf } from '../../core/frames.js';
import { randomInteger } from '../../core/random.js';
import { AXES, type Axis, perAxis, type Vector } from '../../core/vector.js';
import { grouped } from '../../core/words.js';
import { bodyOf, LAUNCH_FIELDS, presetOf, setLaunch } from '../entities/body.js';
import { COLUMN_INDEX, type ColumnVector, POSITION, VELOCITY } from '../entities/columns.js';
import type { EntityGroup } from '../entities/groups.js';
import { setPlace } from '../entities/places.js';
import { fieldDrawer, type Range, type RangedFields, rangedNames, streamOf } from '../entities/ranges.js';
import type { ScenarioContent } from './scene.js';
import type { Simulation } from './simulation.js';

/** Enough for a box that is 99.9% blocks. */
const MAX_PLACING_ATTEMPTS = 50_000;

/** `count` entities from `firstId` on, for the slots from `firstSlot` on. */
export interface Span {
  readonly firstId: number;
  readonly firstSlot: number;
  readonly count: number;
}

/** Draws one vector for each entity of the span. `range` is in the units of the columns. */
function drawVectors(
  simulation: Simulation,
  vector: ColumnVector,
  range: Range<Vector>,
  streams: Vector,
  span: Span,
): void {
  const { firstSlot, firstId, count } = span;
  const { drawColumn } = simulation.kernel.exports;
  const columnX = COLUMN_INDEX[vector[0]];
  for (const axis of AXES)
    drawColumn(columnX + axis, firstSlot, firstSlot + count, firstId, streams[axis], range.min[axis], range.max[axis]);
}

/** The same for positions outside the origin's frame, which need more than the kernel's 32 bits. */
function drawFarPositions({ store }: Simulation, { min, max }: Range<Vector>, streams: Vector, span: Span): void {
  for (let index = 0; index < span.count; index++) {
    const place = perAxis((axis) => randomInteger(streams[axis], span.firstId + index, min[axis], max[axis]));
    setPlace(store.columns, span.firstSlot + index, ...place);
  }
}

/** For a CSV file. */
function writeListed(simulation: Simulation, { body, columns, firstId }: EntityGroup, span: Span): void {
  const { store, scene } = simulation;
  const firstRow = span.firstId - firstId;
  for (const [column, values] of columns ?? []) {
    const isClock = column === 'birthTick' || column === 'expiryTick';
    for (let index = 0; index < span.count; index++) {
      const value = values[firstRow + index];
      store.columns[column][span.firstSlot + index] = isClock ? simulation.storedTick(value) : value;
    }
  }
  const listed = POSITION.map((column) => columns?.get(column));
  const unitsAt = (row: number, axis: Axis) =>
    (listed[axis]?.[row] ?? body[POSITION[axis]]) - scene.origin[axis] * UNITS_PER_BLOCK;
  for (let index = 0, row = firstRow; index < span.count; index++, row++)
    setPlace(store.columns, span.firstSlot + index, unitsAt(row, 0), unitsAt(row, 1), unitsAt(row, 2));
}

function drawPositions(simulation: Simulation, { min, max }: Range<Vector>, seed: number, span: Span): void {
  const fromOrigin = (end: Vector) => perAxis((axis) => end[axis] - simulation.scene.origin[axis] * UNITS_PER_BLOCK);
  const range = { min: fromOrigin(min), max: fromOrigin(max) };
  const isNearOrigin = [range.min, range.max].every(([x, , z]) => anchorOf(x, z) === 0);
  const streams: Vector[] = [];
  const draw = (attempt: number, part: Span) => {
    streams[attempt] ??= perAxis((axis) => streamOf(seed, 'position', axis, attempt));
    if (isNearOrigin) drawVectors(simulation, POSITION, range, streams[attempt], part);
    else drawFarPositions(simulation, range, streams[attempt], part);
  };
  draw(0, span);
  const { firstObstructed } = simulation.kernel.exports;
  const end = span.firstSlot + span.count;
  for (
    let firstSlot = firstObstructed(span.firstSlot, end);
    firstSlot < end;
    firstSlot = firstObstructed(firstSlot + 1, end)
  ) {
    for (let attempt = 1; firstObstructed(firstSlot, firstSlot + 1) === firstSlot; attempt++) {
      if (attempt === MAX_PLACING_ATTEMPTS) {
        const problem = `${grouped(attempt)} tries found no place in this box that is clear of blocks.`;
        throw new InputError(`${problem} Move the box into open air, or make the entity smaller.`, {
          field: ['position'],
        });
      }
      draw(attempt, { firstId: span.firstId + firstSlot - span.firstSlot, firstSlot, count: 1 });
    }
  }
}

/** For a group with `fields`, whose bodies are worked out from what each entity draws. */
function writeDrawn(simulation: Simulation, { seed, game }: ScenarioContent, fields: RangedFields, span: Span): void {
  const { firstId, firstSlot, count } = span;
  const draw = fieldDrawer(fields, seed);
  const preset = presetOf(fields, game);
  if (preset.thrust || !rangedNames(fields).every((name) => LAUNCH_FIELDS.includes(name))) {
    for (let index = 0; index < count; index++)
      simulation.write(bodyOf(draw(firstId + index), game), firstSlot + index, 1, firstId + index);
    return;
  }
  // They differ only in their launches. A ranged position is drawn later, among the blocks.
  const body = bodyOf(draw(firstId), game);
  simulation.write(body, firstSlot, count, firstId);
  for (let index = 1; index < count; index++) {
    setLaunch(body, draw(firstId + index), preset);
    for (const column of VELOCITY) simulation.store.columns[column][firstSlot + index] = body[column];
  }
}

function writeGroup(simulation: Simulation, scenario: ScenarioContent, group: EntityGroup, span: Span): void {
  const { seed } = scenario;
  const { firstId, firstSlot, count } = span;
  if (group.fields) writeDrawn(simulation, scenario, group.fields, span);
  else simulation.write(group.body, firstSlot, count, firstId);
  if (group.columns) writeListed(simulation, group, span);
  if (group.velocity)
    drawVectors(
      simulation,
      VELOCITY,
      group.velocity,
      perAxis((axis) => streamOf(seed, 'velocity', axis)),
      span,
    );
  if (group.position) drawPositions(simulation, group.position, seed, span);
  simulation.admit(firstSlot, count, group.position !== undefined);
}

/** The index of the group that holds an id. */
function groupHolding(groups: readonly EntityGroup[], id: number): number {
  let [low, high] = [0, groups.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (groups[middle].firstId + groups[middle].count > id) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The slots must exist in the simulation's store. */
export function spawnSpan(simulation: Simulation, scenario: ScenarioContent, span: Span): void {
  const endId = span.firstId + span.count;
  for (let firstId = span.firstId, index = groupHolding(scenario.groups, firstId); firstId < endId; index++) {
    const group = scenario.groups[index];
    const count = Math.min(group.firstId + group.count, endId) - firstId;
    const part = { firstId, firstSlot: span.firstSlot + firstId - span.firstId, count };
    underField(['entities', index], () => writeGroup(simulation, scenario, group, part));
    firstId += count;
  }
}
