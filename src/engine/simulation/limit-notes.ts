// The kernel's limits that cost an entity some motion or some contacts. Both a run and a live world point them out.

import { Note } from '../../../assembly/abi/entity.js';
import { MAX_CONTACTS_PER_TICK, MAX_CROWD } from '../../../assembly/abi/units.js';
import { counted } from '../../core/words.js';

const LIMIT_NOTES = [
  [
    Note.ContactLimit,
    `reached the limit of ${MAX_CONTACTS_PER_TICK} contacts in one tick, and gave up the rest of that move. Lower their speed or give them more room`,
  ],
  [
    Note.Crowded,
    `lay in crowds of over ${MAX_CROWD} on one spot, and drifted apart before colliding. Spawn them further apart`,
  ],
] as const;

/** `countOf` gives how many entities have a `Note`. */
export function limitWarnings(countOf: (note: Note) => number): string[] {
  return LIMIT_NOTES.flatMap(([note, what]) => {
    const count = countOf(note);
    return count === 0 ? [] : [`${counted(count, 'entity', 'entities')} ${what}.`];
  });
}
