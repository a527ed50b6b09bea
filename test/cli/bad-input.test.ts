import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, ROOT, tickfall } from '../support/command.ts';

const BALL = 'entities:\n  - position: [0, 9, 0]\n';
const aliases = [
  'a: &a [0, 0, 0, 0, 0, 0, 0, 0, 0]',
  ...[...'bcdefghij'].map((name, index) => `${name}: &${name} [${Array(9).fill(`*${'abcdefghi'[index]}`)}]`),
];

function expectRefusal(folder, words, message) {
  const before = readdirSync(folder);
  const { status, stdout, stderr } = tickfall(words, folder);
  expect(stderr).toContain(message);
  expect({ status, stdout, lines: stderr.trimEnd().split('\n').length }).toEqual({ status: 2, stdout: '', lines: 1 });
  expect(readdirSync(folder)).toEqual(before);
}

test.each([
  [`${BALL}    restitution: 1.5\n`, 'scene.yaml:3: entities[0].restitution: cannot be 1.5. Use a number from 0 to 1.'],
  ['entities:\n  - postion: [0, 9, 0]\n', 'scene.yaml:2: entities[0].postion: unknown key. Did you mean "position"?'],
  [`${BALL}    preset: snowbal\n`, 'scene.yaml:3: entities[0].preset: cannot be "snowbal". Did you mean "snowball"?'],
  [`${BALL}  - velocity: [0, 0, 0]\n`, 'scene.yaml:3: entities[1].position: is missing. Add one'],
  [
    `${BALL}    velocity:\n      - 0\n      - .nan\n      - 0\n`,
    'scene.yaml:5: entities[0].velocity[1]: cannot be NaN',
  ],
  [
    `${BALL}    velocity: [1, 2]\n`,
    'scene.yaml:3: entities[0].velocity: cannot be a list of 2. Use a list of three numbers',
  ],
  [`${BALL}    drag: { min: 0.5, max: 0.1 }\n`, 'scene.yaml:3: entities[0].drag: min 0.5 is above max 0.1. Swap them.'],
  [`${BALL}    count: 1e10\n`, 'scene.yaml:3: entities[0].count: cannot be 10000000000. Use a whole number from 1 to'],
  [`${BALL}version: 2\n`, 'scene.yaml:3: version: cannot be 2. This release reads version 1'],
  [
    `${BALL}ticks: 1\nticks: 2\n`,
    'scene.yaml:4: not valid YAML or JSON: Map keys must be unique. Keep one of the two.',
  ],
  ['{"entities": [\n{"position": [0, 0, 0}\n]}', 'scene.yaml:2: not valid YAML or JSON'],
  [`// mine\n${BALL}`, 'scene.yaml:1: YAML and JSON have no // or /* comments'],
  [`${BALL}    count: 10.000\n`, 'scene.yaml:3: entities[0].count: cannot be "10.000"'],
  ['entities:\n  - position: { x: 1, y: 2, z: 3 }\n', 'position.x: unknown key. Use a list of three numbers'],
  [
    `${BALL}world: { fill: [{ block: oak_slab[type=top] }] }`,
    'scene.yaml:3: between { }, a block name with properties needs quotes',
  ],
  [
    `${BALL}world:\n  fill:\n    - from: [0, 0, 0]\n      to: [0, 0, 0]\n      block: oak_slap\n`,
    'scene.yaml:7: world.fill[0].block: "oak_slap" is not a block of game 1.21.7. Did you mean "oak_slab"?',
  ],
  [
    `${BALL}world:\n  blocks:\n    slim_block: { restitution: 1 }\n`,
    'scene.yaml:5: world.blocks.slim_block: "slim_block" is not a block',
  ],
  ['', 'scene.yaml: the file is empty'],
  [aliases.join('\n'), 'scene.yaml:7: its aliases cannot be followed'],
  [`${BALL}"\\e[2J": 1\n`, 'scene.yaml:3: \\u001b[2J: unknown key'],
  [
    `${BALL}world:\n  import:\n    - file: none.schem\n`,
    'scene.yaml:5: world.import[0].file: cannot read none.schem: there is no such file',
  ],
  [
    `${BALL}world:\n  import:\n    - file: cut.schem\n`,
    'scene.yaml:5: world.import[0].file: cut.schem: the map is damaged or cut off',
  ],
  [
    `${BALL}world:\n  fill:\n    - { from: [0, 0, 0], to: [0, 0, 0] }\n`,
    'scene.yaml:5: world.fill[0].block: is missing',
  ],
  [
    `world: { ground: 9 }\n${BALL}  - count: 9\n    position: { min: [0, 0, 0], max: [5, 5, 5] }\n`,
    'scene.yaml:5: entities[1].position: 50,000 tries found no place',
  ],
])('the scenario %j gets one message, status 2 and no file', (text, message) => {
  const folder = folderWith({
    'scene.yaml': text,
    'cut.schem': readFileSync(join(ROOT, 'scenarios/arena.schem')).subarray(0, 5000),
  });
  expectRefusal(folder, 'run scene.yaml --threads 2 --out out.csv --trace trace.csv --json', message);
});

test.each([
  ['run none.yaml', 'cannot read none.yaml: there is no such file'],
  ['run scene.yaml --threads 0', '--threads: cannot be 0. Use a whole number from 1 to 256.'],
  ['run scene.yaml --ticks soon', '--ticks: cannot be "soon"'],
  ['run scene.yaml --verify some', '--verify: cannot be "some". Use sample, all or off.'],
  ['run scene.yaml --tick 5', "unknown option '--tick' (Did you mean --ticks?)"],
  ['run scene.yaml --out out.csv --trace out.txt', 'End it with .csv, .jsonl or .parquet.'],
  ['run scene.yaml --out none/out.csv', 'its folder does not exist'],
  ['run scene.yaml --out a.csv --events ./a.csv', '--events: ./a.csv is also the out table'],
  ['run drops.yaml --out drops.csv', '--out: drops.csv is also read by this scenario'],
  ['run scene.yaml --ticks 5e6 --trace a.csv', '--trace: a trace holds at most 5,000,000 rows'],
  ['inspect scene.yaml --blocks b.csv', 'scene.yaml: this is no known kind of map'],
  ['inspect . --from 0,0,0 --to 1,1,1', 'this folder holds no Anvil regions'],
  ['inspect scene.yaml --from 0,0,0', '--to: is missing'],
  ['fall plyer', 'Did you mean "player"?'],
  ['fall item --velocity 1,2', '--velocity: cannot be "1,2". Use three numbers, as in 0,4,0.'],
  ['aim scene.yaml --to x', '--to: cannot be "x". Use three numbers'],
  ['search scene.yaml --nearest x', '--nearest: cannot be "x". Use a column, = and a number, as in x=20.5.'],
  ['search scene.yaml --nearest x=1,5', '--nearest: cannot be "1,5". Use a number. Write decimals with a point.'],
  ['fall item --drag 0,01', '--drag: cannot be "0,01".'],
  ['fall item --gravity 0,025', '(blocks per tick²). Write decimals with a point.'],
  ['fall item --game new', '--game: cannot be "new"'],
  ['bench --entities 5,x', '--entities: cannot be "x"'],
  ['fly', "unknown command 'fly'"],
])('tickfall %s gets one message, status 2 and no file', (words, message) => {
  expectRefusal(
    folderWith({ 'scene.yaml': BALL, 'drops.yaml': 'entities: [{ file: drops.csv }]', 'drops.csv': 'x,y,z\n0,0,0' }),
    words,
    message,
  );
});

test.each([
  ['sweep s.yaml --nearest x=1 --nearest z=2', '--nearest'],
  ['sweep s.yaml --least x --least=z', '--least'],
  ['run s.yaml --out a.csv --out b.csv', '--out'],
  ['bench --threads 1 --threads 2', '--threads'],
  ['fall item --groundDrag 0.1 --ground-drag 0.2', '--ground-drag'],
])('%s is refused, and does not drop the first value', (words, flag) => {
  expectRefusal(folderWith({ 's.yaml': BALL }), words, `${flag}: is given twice`);
});

test('a flag that is repeated with the same value is no mistake', () => {
  expect(tickfall('fall item --ticks 5 --json --ticks 5 --json').status).toBe(0);
});
