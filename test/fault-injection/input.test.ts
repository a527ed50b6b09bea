import { join } from 'node:path';
import * as main from 'tickfall';
import * as node from 'tickfall/node';
import { expect, test } from 'vitest';
import { folderWith } from '../support/command.ts';

const library = { ...main, ...node };
const { loadScenario, runSweep } = library;
const load = (text) => loadScenario(join(folderWith({ 's.yaml': text }), 's.yaml'));
const many = (text, count) => Array(count).fill(text).join(', ');
const levels = (first, next) =>
  [`a0: &a0 ${first}`, ...Array.from({ length: 9 }, (_, at) => `a${at + 1}: &a${at + 1} ${next(`*a${at}`)}`)].join(
    '\n',
  );
const ENTRIES = `{"entities": [\n${`{"position": [0, 0, 0]},${' '.repeat(1000)}\n`.repeat(1100)}`;

test.each([
  ['aliases of empty lists', levels('[]', (alias) => `[${many(alias, 50)}]`), /:5: .* over 1,000,000 values/],
  ['merges of merges', levels('{}', (alias) => `{ <<: [${many(alias, 50)}] }`), /:5: .* over 1,000,000 values/],
  ['aliases of a long list', `a: &a [${many(0, 2000)}]\nb: [${many('*a', 2000)}]`, /:2: .* over 1,000,000 values/],
  ['a list inside itself', `entities: &a [${many('*a', 50)}]`, /:1: .*"a" is used inside itself/],
  ['an alias of nothing', 'ticks: 1\nentities: *a', /:2: .*no anchor above is named "a"/],
  ['a merge of a number', 'entities: [{ <<: 5 }]', /s.yaml: not valid YAML: Merge/],
  ['a bad value in an alias', 'entities:\n- &a\n  position: [0, 0]\n- *a', /:3: entities\[0\].position/],
  ['too much YAML', `entities: []\n${'#'.repeat(2 ** 20)}`, /YAML is read only up to 1,048,576.*CSV/],
  ['large JSON with a comma too many', `${ENTRIES}]}`, /s.yaml:?\d*: not valid JSON/],
  ['large JSON with a bad entry', `${ENTRIES}{"postion": 1}, 5]}`, /s.yaml: entities\[1100\].postion: unknown key/],
])('a scenario with %s gets one message', async (_, text, message) => {
  await expect(load(text)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
});

test('an alias stands for the last anchor of its name above it, and a key beats a merge', async () => {
  const entries = [
    '&b { position: [1, 1, 1] }',
    '&a { <<: *b, count: 2 }',
    '*a',
    '&a { <<: *b, count: 5 }',
    '{ <<: *a, count: 6 }',
    '*a',
  ];
  const { groups } = await load(`entities: [${entries.join(', ')}]`);
  expect(groups.map(({ count }) => count)).toEqual([1, 2, 2, 5, 6, 5]);
});

test.each([
  [{ velocity: [150, 0, 0], speed: 100 }, { vary: { yaw: { from: 0, to: 360, count: 50_000 } } }],
  [{ velocity: [0, 0, 198], preset: 'arrow', yaw: 0 }, { vary: { pitch: { from: -90, to: 90, count: 50_000 } } }],
])('a sweep of %j that is too fast only between its ends is refused before any row', async (entity, sweep) => {
  const rows = library.sweep({ ticks: 1, entities: [{ position: [0, 0, 0], ...entity }], sweep });
  await expect(rows.next()).rejects.toThrow(/^sweep.vary: with .* Keep the sum within 200/);
});

test('a sweep whose speeds add up to over the limit, but on different axes, runs', async () => {
  const entities = [{ position: [0, 0, 0], velocity: [0, 150, 0], speed: 100 }];
  expect((await runSweep({ ticks: 1, entities, sweep: { vary: { yaw: [0, 90] } } })).rows).toBe(2);
});

const FLIGHT = { order: 'ASD', acceleration: -0.04, drag: 0.02, velocity: 1 };
const SPHERE = { centre: [0, 0, 0], velocity: [1, 0, 0] };
const SOUND_CALLS = {
  velocityAfter: [FLIGHT, 5],
  distanceAfter: [FLIGHT, 5],
  terminalVelocity: [FLIGHT],
  ticksToTerminal: [FLIGHT, 0.1],
  apexOf: [FLIGHT],
  ticksToFall: [FLIGHT, 5],
  velocityToReach: [{ order: 'ASD', acceleration: -0.04, drag: 0.02 }, 5, 5],
  ticksToCollision: Array(2).fill({ ...SPHERE, diameter: 1 }),
  velocitiesAfterCollision: Array(2).fill({ ...SPHERE, mass: 1, restitution: 1 }),
  getPreset: ['item', { game: '1.20.1', float32: true }],
  presetNames: ['1.20.1'],
};
const JUNK = [null, Number.NaN, '1', 1n, Symbol('junk')];

test.each(Object.entries(SOUND_CALLS))('%s refuses junk in any argument or field', (name, sound) => {
  expect(() => library[name](...sound)).not.toThrow();
  for (const [index, argument] of sound.entries()) {
    const keys = typeof argument === 'object' ? Object.keys(argument) : [];
    for (const junk of [...JUNK, ...keys.flatMap((key) => JUNK.map((each) => ({ ...argument, [key]: each })))])
      expect(() => library[name](...sound.with(index, junk))).toThrow(library.InputError);
  }
});

test.each([
  ['distanceAfter', [FLIGHT]],
  ['velocityToReach', [FLIGHT, 5]],
  ['getPreset', ['item', { gaem: '1.8.8' }]],
  ['summariseMap', [{}]],
  ['loadMap', [5]],
  ['inspectMap', [null, { blocks: 'blocks.csv' }]],
  ['loadScenario', [new URL('data:,')]],
  ['runScenario', [{ locate: 1 }]],
])('%s refuses %j', async (name, words) => {
  await expect(async () => library[name](...words)).rejects.toThrow(library.InputError);
});
