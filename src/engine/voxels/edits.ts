import { type BlockBox, unionOf } from '../../core/vector.js';

/** More than these become one large edit, which costs every entity within it a new look at its surroundings. */
const MAX_SEPARATE_EDITS = 4096;

export interface Edit extends BlockBox {
  /** Whether it put nothing but air, so that all space that was known to be free still is. */
  readonly onlyClears?: boolean;
}

function isOnTopOf({ low, high }: BlockBox, below: BlockBox): boolean {
  const hasSameSides =
    low[0] === below.low[0] && low[2] === below.low[2] && high[0] === below.high[0] && high[2] === below.high[2];
  return hasSameSides && low[1] === below.high[1];
}

/** Adds to a list that covers all that has changed. */
export function addEdit(edits: Edit[], edit: Edit): void {
  const last = edits.at(-1);
  // The sections of a chunk come one on top of another.
  if (last && last.onlyClears === edit.onlyClears && isOnTopOf(edit, last))
    edits[edits.length - 1] = { ...last, high: edit.high };
  else if (edits.push(edit) > MAX_SEPARATE_EDITS) edits.splice(0, edits.length, edits.reduce(unionOf));
}
