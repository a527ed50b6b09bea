// Each entity keeps the set of sensors that it is in, where the kernel works that out from positions.
import { AXES, abs, add, compare, partOf, subtract } from './integers.ts';
import { boxOf } from './shapes.ts';

const touches = (box, { low, high }) =>
  AXES.every((axis) => box.low[axis] <= high[axis] && low[axis] <= box.high[axis]);
const byName = (a, b) => (a.name < b.name ? -1 : Number(a.name > b.name));
const sensorsOf = (entity, world) =>
  [...world.sensors.values()].filter(({ name }) => name !== entity.ignore).sort(byName);

export const isInStickySensor = (entity, world) =>
  sensorsOf(entity, world).some((sensor) => sensor.onEnter === 'stick' && touches(boxOf(entity), sensor));

/** The first and the last time at which a box touches a sensor during a move, if it does. */
function passage(box, move, sensor) {
  const [entries, exits] = [[[0n, 1n]], [[1n, 1n]]];
  for (const axis of AXES) {
    const [near, far] = [sensor.low[axis] - box.high[axis], sensor.high[axis] - box.low[axis]];
    if (move[axis] === 0n && (near > 0n || far < 0n)) return undefined;
    if (move[axis] === 0n) continue;
    entries.push([move[axis] > 0n ? near : -far, abs(move[axis])]);
    exits.push([move[axis] > 0n ? far : -near, abs(move[axis])]);
  }
  const [entry, exit] = [entries.sort(compare).at(-1), exits.sort(compare)[0]];
  return compare(entry, exit) <= 0 ? { entry, exit } : undefined;
}

/** When a move first enters a sensor that stops entities. */
export function catchTime(entity, move, world) {
  return sensorsOf(entity, world)
    .filter((sensor) => sensor.onEnter !== 'report' && !entity.inside.has(sensor))
    .flatMap((sensor) => passage(boxOf(entity), move, sensor) ?? [])
    .map(({ entry }) => entry)
    .sort(compare)[0];
}

/** Moves the entity, with its events. Returns the sensors that it has entered. */
export function moveAmongSensors(entity, move, world, emit) {
  const [start, box] = [entity.p, boxOf(entity)];
  entity.p = add(start, move);
  const crossings = sensorsOf(entity, world).flatMap((sensor) => {
    const times = passage(box, move, sensor);
    const [enters, leaves] = [!entity.inside.has(sensor), !touches(boxOf(entity), sensor)];
    if (!times || (enters && leaves && sensor.onEnter !== 'report')) return [];
    return [
      enters && { type: 'enter', sensor, time: times.entry },
      leaves && { type: 'leave', sensor, time: times.exit },
    ].filter(Boolean);
  });
  crossings.sort((a, b) => compare(a.time, b.time) || Number(a.type > b.type) - Number(a.type < b.type));
  for (const { type, sensor, time } of crossings) {
    entity.inside[type === 'enter' ? 'add' : 'delete'](sensor);
    emit(type, { sensor: sensor.name, p: add(start, partOf(move, ...time)) });
  }
  return crossings.filter(({ type }) => type === 'enter').map(({ sensor }) => sensor);
}

/** True if any of the sensors that it has just entered stops it. */
export function obey(entity, entered) {
  const answers = entered.map(({ onEnter }) => onEnter);
  if (answers.includes('remove')) Object.assign(entity, { state: 'removed', cause: 'sensor' });
  else if (answers.includes('stick'))
    Object.assign(entity, { state: 'resting', isCaught: true, v: [0n, 0n, 0n], r: [0n, 0n, 0n] });
  return answers.some((answer) => answer !== 'report');
}

/** To sensors, a scoreboard tick is one line from `start`. */
export function senseLine(entity, start, world, emit) {
  const whole = subtract(entity.p, start);
  entity.p = start;
  obey(entity, moveAmongSensors(entity, partOf(whole, ...(catchTime(entity, whole, world) ?? [1n, 1n])), world, emit));
}

/** At the start of a tick. Returns the sensors that it has entered. */
export function senseJumps(entity, world, emit) {
  const touched = sensorsOf(entity, world).filter((sensor) => touches(boxOf(entity), sensor));
  const entered = touched.filter((sensor) => !entity.inside.has(sensor));
  for (const sensor of [...entity.inside].sort(byName))
    if (!touched.includes(sensor)) emit('leave', { sensor: sensor.name });
  for (const sensor of entered) emit('enter', { sensor: sensor.name });
  entity.inside = new Set(touched);
  return entered;
}
