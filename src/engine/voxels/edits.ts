import { type BlockBox, unionOf } from '../../core/vector.js';

/** More than these become one large edit, which costs every entity within it a new look at its surroundings. */
const MAX_SEPARATE_EDITS = 4096;

export interface Edit extends BlockBox {
  /** Whether it put nothing but air, so that all space that was known to be free still is. */
  readonly onlyClears?: boolean;
}

/** Adds to a list that covers all that has changed. */
export function addEdit(edits: Edit[], edit: Edit): void {
  if (edits.push(edit) > MAX_SEPARATE_EDITS) edits.splice(0, edits.length, edits.reduce(unionOf));
}
