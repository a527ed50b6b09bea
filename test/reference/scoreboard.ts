import { AXES, abs, checkRange, floor, MAX_POSITION, S, truncate } from './integers.ts';
import { senseLine } from './sensors.ts';
import { impactOn } from './shapes.ts';

const cellOf = (point) => point.map((units) => Number(floor(units, S)));
export const blockAt = (terrain, point) => terrain.blockAt(cellOf(point));
const divisionOf = (entity) => (entity.division === 'floor' ? floor : truncate);
const landingHeight = (entity) => divisionOf(entity)(entity.p[1], S) * S + 1n;

export function stepScoreboard(entity, terrain, emit) {
  const { p, v } = entity;
  const start = [...p];
  const div = divisionOf(entity);
  if (entity.attached) for (const axis of [0, 2]) v[axis] = truncate(v[axis] * (S - entity.groundDrag), S);
  for (const axis of AXES) {
    const block = blockAt(terrain, p.with(axis, p[axis] + v[axis]));
    if (!block) continue;
    if (v[axis] !== 0n) {
      entity.bounces++;
      const cell = cellOf(p.with(axis, p[axis] + v[axis]));
      const point = p.with(axis, BigInt(cell[axis] + Number(v[axis] < 0n)) * S);
      emit('impact', impactOn(axis, v[axis], { block, cell, point }));
    }
    const { restitution } = block.isRestitutionSet ? block : entity;
    for (const other of AXES) v[other] = div(v[other] * (other === axis ? -restitution : S - entity.bounceFriction), S);
    if (axis === 1 && abs(v[1]) <= entity.restSpeed) {
      p[1] = landingHeight(entity);
      v[1] = 0n;
      entity.a[1] = 0n;
      entity.attached = true;
    }
  }
  for (const axis of AXES) p[axis] += v[axis];
  checkRange(p, MAX_POSITION);
  senseLine(entity, start, terrain, emit);
  return [];
}

export function isScoreboardStill(entity, terrain) {
  return !blockAt(terrain, entity.p) || (entity.attached && landingHeight(entity) === entity.p[1]);
}
