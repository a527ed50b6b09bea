import { type BlockBox, unionOf } from '../core/vector.js';

/** More than these become one large edit, which costs every entity within it a new look at its surroundings. */
const MAX_SEPARATE_EDITS = 4096;

/** Adds to a list of boxes that cover all that has changed. */
export function addEdit(edits: BlockBox[], box: BlockBox): void {
  if (edits.push(box) > MAX_SEPARATE_EDITS) edits.splice(0, edits.length, edits.reduce(unionOf));
}
