// What `run` would point out about the flight of an answer.

import { meetingIn } from '../../batch/sweep/meetings.js';
import { MeetingWord, NOTE_BITS, ShardWord, startOfRows } from '../../batch/sweep/shard.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import { sweepOf } from '../../formats/scenario/sweep/row.js';
import { resultWarnings } from '../run/warnings.js';

/** The shard holds the answer's launch alone. */
export function flightWarnings(scenario: Scenario, shard: Float64Array): string[] {
  const states = Array.from(shard.subarray(ShardWord.States, ShardWord.Notes));
  const notes = new Map(Array.from({ length: NOTE_BITS }, (_, bit) => [1 << bit, shard[ShardWord.Notes + bit]]));
  const warnings = resultWarnings({ notes, states, meetings: new Map() });
  for (let at = ShardWord.Count; at < startOfRows(shard); at += MeetingWord.Count) {
    const meeting = meetingIn(shard, at, scenario.terrain.origin, sweepOf(scenario).survey.blockKinds);
    const problem = `This launch meets ${meeting.blockKind} at [${meeting.blockPosition.join(', ')}]`;
    warnings.push(`${problem}. In the game, ${meeting.effect}, and tickfall does not model that.`);
  }
  return warnings;
}
