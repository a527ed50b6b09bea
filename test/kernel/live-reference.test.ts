import fc from 'fast-check';
import { describe, test } from 'vitest';
import { pushesIn, sectionActs, sensorActsIn, sensorsIn, spawnAct } from '../support/acts.ts';
import { agree } from '../support/agree.ts';
import { colliding, entityOf, fillOf, listOf, merged, ROOM, roomOf, SHAPES } from '../support/scenes.ts';

const KINDS = {
  scoreboard: { entity: entityOf('scoreboard', 3), reach: 5, most: 20, runs: 25 },
  swept: { entity: entityOf('swept', 3), reach: 5, most: 20, runs: 25 },
  colliding: { entity: merged(entityOf('swept', 2, 2), colliding), reach: 2, most: 12, runs: 15 },
};

const stepsOf = (acts, edits) =>
  listOf(
    fc.record({
      ticks: fc.constantFrom(1, 1, 1, 2, 5, 20),
      edits: listOf(edits, 0, 1),
      acts: listOf(fc.oneof(...acts), 0, 5),
    }),
    6,
    14,
  );

describe.each(Object.entries(KINDS))(
  'the kernel equals the reference for %s entities',
  (_, { entity, reach, most, runs }) => {
    test('among sensors that move, as the host pushes them about', () =>
      agree(
        runs,
        {
          options: fc.constant({ blocks: SHAPES }),
          fills: listOf(fillOf(SHAPES), 0, 8).map((fills) => [...(reach < 5 ? roomOf(3) : ROOM), ...fills]),
          sensors: sensorsIn(reach),
          entities: listOf(entity, 5, most),
          steps: stepsOf([...pushesIn(reach), ...sensorActsIn(reach), spawnAct(entity)], fillOf(SHAPES)),
        },
        ['enter', 'leave', 'removed', 'rest', 'impact'],
      ));

    test.each(['wait', 'solid'])('as sections come and go, with unloaded: %s', (unloaded) =>
      agree(
        Math.ceil(runs / 2),
        {
          options: fc.record({
            blocks: fc.constant(SHAPES),
            unloaded: fc.constant(unloaded),
            ground: fc.constantFrom(undefined, -4),
          }),
          fills: fc.constant([{ from: [-4, -4, -4], to: [3, 3, 3], block: 'air' }]),
          sensors: fc.oneof(fc.constant([]), sensorsIn(reach)),
          entities: listOf(entity, 5, most),
          steps: stepsOf([...sectionActs(SHAPES), ...pushesIn(reach), ...sensorActsIn(reach)], fillOf(SHAPES)),
        },
        [unloaded === 'wait' ? 'waiting' : 'resting', 'impact'],
      ),
    );
  },
);
