// The movers that have an event to come, as a binary heap by time, and at equal times by rank.

import { reallocate } from '../store/host';
import { Mover } from './mover';

/** Places count from 1, so that 0 is off the agenda. */
let places: usize = 0;
let capacity = 0;
export let agendaLength = 0;

export function reserveAgenda(count: i32): void {
  if (count < capacity) return;
  capacity = 2 * count + 1;
  places = reallocate(places, capacity * 4, 0);
}

function at(place: i32): Mover {
  return load<Mover>(places + place * 4);
}

function put(mover: Mover, place: i32): void {
  store<Mover>(places + place * 4, mover);
  mover.agendaPlace = place;
}

export function isSooner(time: i32, rank: u64, than: Mover): bool {
  return time < than.eventTime || (time === than.eventTime && rank < than.eventRank);
}

function precedes(mover: Mover, other: Mover): bool {
  return isSooner(mover.eventTime, mover.eventRank, other);
}

function sift(mover: Mover, place: i32): void {
  for (; place > 1 && precedes(mover, at(place >> 1)); place >>= 1) put(at(place >> 1), place);
  for (let child = 2 * place; child <= agendaLength; child = 2 * place) {
    if (child < agendaLength && precedes(at(child + 1), at(child))) child++;
    if (!precedes(at(child), mover)) break;
    put(at(child), place);
    place = child;
  }
  put(mover, place);
}

export function soonest(): Mover {
  return at(1);
}

/** After its event has been set or changed. */
export function schedule(mover: Mover): void {
  sift(mover, mover.agendaPlace !== 0 ? mover.agendaPlace : ++agendaLength);
}

export function unschedule(mover: Mover): void {
  const place = mover.agendaPlace;
  if (place === 0) return;
  mover.agendaPlace = 0;
  const last = at(agendaLength--);
  if (last !== mover) sift(last, place);
}
