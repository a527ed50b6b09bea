// Which movers are borne: held up by terrain, directly or through others.

import { dot, subtract } from '../math/vector';
import { Mover, nobody, Trait } from './mover';
import { examineSummoned, firstOfExamined, neighbourAt, summon } from './touching';

export function bears(mover: Mover): bool {
  return (mover.traits & (Trait.Borne | Trait.Crowded)) === Trait.Borne;
}

function liesOn(mover: Mover, other: Mover): bool {
  return mover.canLean && dot(subtract(other.centre, mover.centre), mover.acceleration) > 0;
}

function liesOnNothing(mover: Mover): bool {
  for (let at = mover.firstNeighbour; at < mover.neighboursEnd; at++) {
    if (!neighbourAt(at).has(Trait.Crowded) && liesOn(mover, neighbourAt(at))) return false;
  }
  return true;
}

/** Sleep no longer counts as support for `first`, or for any sleeper above it. Else a pile would wake a layer a tick. */
function undermineFrom(first: Mover): void {
  first.traits &= ~(Trait.Borne | Trait.Aloft);
  first.nextBorne = nobody();
  for (let top = first; top !== nobody(); ) {
    const mover = top;
    top = mover.nextBorne;
    examineSummoned();
    for (let at = mover.firstNeighbour; at < mover.neighboursEnd; at++) {
      const other = neighbourAt(at);
      summon(other);
      if (!other.has(Trait.Aloft) || !liesOn(other, mover)) continue;
      other.traits &= ~(Trait.Borne | Trait.Aloft);
      other.nextBorne = top;
      top = other;
    }
  }
  examineSummoned();
}

function bearUpFrom(first: Mover): void {
  first.traits |= Trait.Borne;
  first.nextBorne = nobody();
  for (let top = first; top !== nobody(); ) {
    const mover = top;
    top = mover.nextBorne;
    for (let at = mover.firstNeighbour; at < mover.neighboursEnd; at++) {
      const other = neighbourAt(at);
      if (other.has(Trait.Borne | Trait.Crowded) || !liesOn(other, mover)) continue;
      other.traits |= Trait.Borne;
      other.nextBorne = top;
      top = other;
    }
  }
}

/** Passes `Trait.Borne` up through every pile. */
export function findBorne(): void {
  for (let mover = firstOfExamined(); mover !== nobody(); mover = mover.nextExamined) {
    if (mover.has(Trait.Aloft) && liesOnNothing(mover)) undermineFrom(mover);
  }
  for (let mover = firstOfExamined(); mover !== nobody(); mover = mover.nextExamined) {
    for (let at = mover.firstNeighbour; at < mover.neighboursEnd && !mover.has(Trait.Borne); at++) {
      if (bears(neighbourAt(at)) && liesOn(mover, neighbourAt(at))) bearUpFrom(mover);
    }
  }
}
