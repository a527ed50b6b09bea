// Finds which candidates are supported, that is, held up by terrain either directly or through other bodies. Support
// spreads upward through the contact graph by a flood fill. A sleeper counts as supported without a search of the pile
// below it, unless it is undermined: it lies on nothing, or on an undermined sleeper.

import { Column } from '../../abi/columns.generated';
import { dot, subtract } from '../../math/vector';
import { get } from '../../store/lane';
import { Candidate, Flag, nobody } from './candidate';
import { examineMarked, markForExamination, neighbourAt, neighbours } from './neighbours';

export function isSupported(body: Candidate): bool {
  return (body.flags & (Flag.Supported | Flag.Crowded)) === Flag.Supported;
}

function liesOn(body: Candidate, other: Candidate): bool {
  return body.canRest && dot(subtract(other.centre, body.centre), body.acceleration) > 0;
}

function liesOnNothing(body: Candidate): bool {
  for (let at = body.firstNeighbour; at < body.neighboursEnd; at++) {
    if (!neighbourAt(at).has(Flag.Crowded) && liesOn(body, neighbourAt(at))) return false;
  }
  return true;
}

/** Sleep no longer supports `first`, or any sleeper above it. Otherwise a pile would wake by one layer a tick. */
function undermineFrom(first: Candidate): void {
  first.flags &= ~(Flag.Supported | Flag.SupportedBySleep);
  first.nextInStack = nobody();
  for (let top = first; top !== nobody(); ) {
    const body = top;
    top = body.nextInStack;
    examineMarked();
    for (let at = body.firstNeighbour; at < body.neighboursEnd; at++) {
      const other = neighbourAt(at);
      markForExamination(other);
      if (!other.has(Flag.SupportedBySleep) || !liesOn(other, body)) continue;
      other.flags &= ~(Flag.Supported | Flag.SupportedBySleep);
      other.nextInStack = top;
      top = other;
    }
  }
  examineMarked();
}

function spreadSupportFrom(first: Candidate): void {
  first.flags |= Flag.Supported;
  first.nextInStack = nobody();
  for (let top = first; top !== nobody(); ) {
    const body = top;
    top = body.nextInStack;
    for (let at = body.firstNeighbour; at < body.neighboursEnd; at++) {
      const other = neighbourAt(at);
      if (other.has(Flag.Supported | Flag.Crowded) || !liesOn(other, body)) continue;
      other.flags |= Flag.Supported;
      other.nextInStack = top;
      top = other;
    }
  }
}

/** Passes `Flag.Supported` up through every pile. */
export function propagateSupport(): void {
  for (let body = neighbours.first; body !== nobody(); body = body.nextExamined) {
    if (body.has(Flag.SupportedBySleep) && liesOnNothing(body)) undermineFrom(body);
  }
  for (let body = neighbours.first; body !== nobody(); body = body.nextExamined) {
    for (let at = body.firstNeighbour; at < body.neighboursEnd && !body.has(Flag.Supported); at++) {
      if (isSupported(neighbourAt(at)) && liesOn(body, neighbourAt(at))) spreadSupportFrom(body);
    }
  }
}

/** Two grounded bodies have no resting contact with each other. They collide, as balls on a table do. */
export function areBothGrounded(body: Candidate, other: Candidate): bool {
  return body.has(other.flags & Flag.Grounded);
}

/** A grounded body needs no lighter body to hold it up, so it pushes that one aside. */
export function shoves(body: Candidate, other: Candidate): bool {
  return body.has(Flag.Grounded) && get(body.lane, Column.Mass) > get(other.lane, Column.Mass);
}
