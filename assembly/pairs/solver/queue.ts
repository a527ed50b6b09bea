// The time-of-impact queue is a binary heap of the candidates that have an event to come, by time and then by rank.

import { Buffer } from '../../store/buffer';
import { Candidate } from '../narrow-phase/candidate';

/** The heap's places count from 1, so that a candidate's place is 0 while it is not in the queue. */
@unmanaged
export class Queue extends Buffer {
  length: i32;
}

export const queue = changetype<Queue>(memory.data(offsetof<Queue>(), 16));

function at(place: i32): Candidate {
  return load<Candidate>(queue.address + place * 4);
}

function put(body: Candidate, place: i32): void {
  store<Candidate>(queue.address + place * 4, body);
  body.queuePlace = place;
}

export function isSooner(time: i32, rank: u64, than: Candidate): bool {
  return time < than.eventTime || (time === than.eventTime && rank < than.eventRank);
}

function precedes(body: Candidate, other: Candidate): bool {
  return isSooner(body.eventTime, body.eventRank, other);
}

function sift(body: Candidate, place: i32): void {
  for (; place > 1 && precedes(body, at(place >> 1)); place >>= 1) put(at(place >> 1), place);
  for (let child = 2 * place; child <= queue.length; child = 2 * place) {
    if (child < queue.length && precedes(at(child + 1), at(child))) child++;
    if (!precedes(at(child), body)) break;
    put(at(child), place);
    place = child;
  }
  put(body, place);
}

export function soonest(): Candidate {
  return at(1);
}

/** Puts a candidate into the queue, or moves it there, after its event has been set. */
export function schedule(body: Candidate): void {
  sift(body, body.queuePlace !== 0 ? body.queuePlace : ++queue.length);
}

export function unschedule(body: Candidate): void {
  const place = body.queuePlace;
  if (place === 0) return;
  body.queuePlace = 0;
  const last = at(queue.length--);
  if (last !== body) sift(last, place);
}
