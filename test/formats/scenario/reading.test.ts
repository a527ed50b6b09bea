import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadScenario, runScenario } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { folderWith, readCsv } from '../../support/command.ts';

async function rowsOf(scenario, files = {}) {
  const folder = folderWith({ 'scene.yaml': scenario, ...files });
  const { hash, warnings } = await runScenario(join(folder, 'scene.yaml'), { out: join(folder, 'out.csv') });
  return { hash, warnings, rows: readCsv(folder, 'out.csv') };
}

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

const ENCODINGS = {
  'a byte order mark': (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'UTF-16': utf16,
  'big-endian UTF-16': (text) => utf16(text).swap16(),
};

describe('a scenario reads the same', () => {
  const yaml = 'game: "1.20"\nticks: 30\nentities:\n  - preset: snowball\n    position: [0, 9.5, 0]\n    speed: 1.25\n';
  test.each(
    Object.entries({
      ...ENCODINGS,
      'an unquoted version': (text) => text.replace('"1.20"', '1.20'),
      'quoted numbers and exponents': (text) => text.replace('30', '"3e1"').replace('9.5', "'9.5'"),
      'a decimal comma': (text) => text.replace('1.25', '1,25'),
      JSON: () =>
        '{\n\t"game": 1.20, "ticks": 30, "entities": [{"preset": "snowball", "position": [0, 9.5, 0], "speed": 1.25}]}',
      'an anchor': (text) => text.replace('- preset: snowball', '- <<: &base { preset: snowball }'),
    }),
  )('with %s', async (_, change) => {
    expect(await rowsOf(change(yaml))).toEqual(await rowsOf(yaml));
  });

  test('but is refused as UTF-16 without a byte order mark', async () => {
    for (const bytes of [utf16(yaml), utf16(yaml).swap16()])
      await expect(rowsOf(bytes.subarray(2))).rejects.toThrow('without a byte order mark. Save it as text, in UTF-8.');
  });

  test('but not in another version of the game', async () => {
    expect((await rowsOf(yaml.replace('1.20', '1.21.7'))).hash).not.toBe((await rowsOf(yaml)).hash);
  });
});

describe('a CSV file', () => {
  const scenario = 'ticks: 20\nentities:\n  - { preset: item, restitution: 0.25, file: drops.csv }\n';
  const csv = 'x,y,z,vx,bounceFriction,order\n1.5,1200.125,-3,0.25,0.5,SAD\n4,5,6,,,\n';
  const semicolons = (text) => text.replaceAll(',', ';');

  test('gives what the same entries would', async () => {
    const entries = [
      { position: [1.5, 1200.125, -3], velocity: [0.25, 0, 0], bounceFriction: 0.5, order: 'SAD' },
      { position: [4, 5, 6] },
    ];
    const spelt = { ticks: 20, entities: entries.map((fields) => ({ preset: 'item', restitution: 0.25, ...fields })) };
    expect(await rowsOf(scenario, { 'drops.csv': csv })).toEqual(await rowsOf(spelt));
  });

  test.each(
    Object.entries({
      ...ENCODINGS,
      semicolons,
      'semicolons and decimal commas': (text) => semicolons(text).replaceAll('.', ','),
      'thousands marks': (text) => semicolons(text).replaceAll('.', ',').replace('1200', '1.200'),
      'quoted decimal commas': (text) => text.replace(/(\d+)\.(\d+)/g, '"$1,$2"'),
      tabs: (text) => text.replaceAll(',', '\t'),
      'spaces and other letter case': (text) =>
        text.replace('x,y,z,vx,bounceFriction', ' X , Y,"Z", VX,Bounce Friction').replace('SAD', 'sad'),
      'a title and blank rows': (text) => `Drops, second try\n,,,,,\n\n${text.replace('\n4', '\n\n,,,,,\n4')}`,
      'quotes and exponents': (text) => text.replace('1.5', ' "1.5"').replace('0.25', '2.5E-1'),
      'comments, one of them like a header': (text) => `# these are,x,y,z\n${text}#the end\n`,
      'a header as NumPy writes it': (text) => `# ${text}`,
      "a run's own columns": (text) => text.replace('x', 'id,x').replace('\n1', '\n0,1').replace('\n4', '\n1,4'),
    }),
  )('reads the same with %s', async (_, change) => {
    expect(await rowsOf(scenario, { 'drops.csv': change(csv) })).toEqual(await rowsOf(scenario, { 'drops.csv': csv }));
  });

  test.each([
    ['x,y,z\n"1,234",2,3\n', 'drops.csv:2: x: "1,234" could be 1234 or 1.234'],
    ['x,y,z\n1,5,2,0,3,0\n', 'drops.csv:2: this row has 6 cells and the header 3'],
    ['x,y,z\n1,2,3\n\n1,2\n', 'drops.csv:4: this row has 2 cells'],
    ['x,y,z\n# a comment\n#N/A,2,3\n', 'drops.csv:3: x: cannot be "#N/A"'],
    ['x,y,z\n1,5,1\n1,99999,1\n', 'drops.csv:3: position: y = 99999 is over 20,000 blocks from the origin'],
    ['x,y,z,vel_x\n1,2,3,0\n', 'Did you mean "vx"?'],
    ['x,y,z\n1,,3\n', 'drops.csv:2: y: is missing'],
    ['title\nx,y,z,drag\n1,2,3,0\n1,2,3,two\n', 'drops.csv:4: drag: cannot be "two". Use a number from 0 to 1.'],
    ['x,y,z,restitutoin\n1,2,3,0\n', 'drops.csv:1: restitutoin: unknown column. Did you mean "restitution"?'],
    ['x,y,z,X\n1,2,3,0\n', 'drops.csv:1: X: two columns have this name'],
    ['x,z\n1,2\n', 'drops.csv:1: no column is named y'],
    ['x,y,z\n', 'drops.csv: there are no rows'],
    ['x,y,z\n1,2,"3\n', 'drops.csv:2: a quote is not closed'],
    ['x,y,z,restSpeed\n1,2,3,0\n', 'drops.csv:2: restSpeed: the swept rule does not use it'],
  ])('%j is refused by line', async (text, message) => {
    await expect(rowsOf(scenario, { 'drops.csv': text })).rejects.toThrow(message);
  });

  test('warns of a column that it ignores', async () => {
    const { warnings } = await rowsOf(scenario, { 'drops.csv': 't,x,y,z\n#1,1,2,3\n' });
    expect(warnings).toEqual([expect.stringContaining('drops.csv:1: t: this column is no entity field')]);
  });
});

describe('a random group', () => {
  const group = {
    count: 4000,
    size: 1,
    position: { min: [0, 0, 0], max: [10, 10, 10] },
    velocity: { min: [-1, 0, 2], max: [1, 0, 3] },
  };
  const scene = { ticks: 0, world: { ground: 5 }, entities: [group] };

  test('is uniform within its ranges, and never inside a block', async () => {
    const { rows } = await rowsOf(scene);
    expect(rows.filter(({ state }) => state !== 'moving')).toEqual([]);
    for (const [name, least, greatest] of [
      ['x', 0, 10],
      ['y', 5, 10],
      ['vx', -1, 1],
      ['vz', 2, 3],
    ]) {
      const quarters = [0, 0, 0, 0];
      for (const row of rows) quarters[Math.floor((3.99999 * (row[name] - least)) / (greatest - least))]++;
      expect(quarters.map((count) => Math.abs(count - 1000) < 120)).toEqual([true, true, true, true]);
    }
  });

  test('depends on the seed, the entity and the field, and on nothing else', async () => {
    const { rows } = await rowsOf(scene);
    expect((await rowsOf({ ...scene, entities: [{ ...group, count: 10, drag: { min: 0, max: 1 } }] })).rows).toEqual(
      rows.slice(0, 10),
    );
    expect((await rowsOf({ ...scene, seed: 2 ** 32 })).rows[0]).not.toEqual(rows[0]);
  });
});

test('the origin is 0 where the scene fits around it, and else its middle', async () => {
  const originOf = async (...xs) =>
    (await loadScenario({ entities: xs.map((x) => ({ position: [x, 70, 0] })) })).terrain.origin;
  expect(await originOf(-20_000, 19_000)).toEqual([0, 0, 0]);
  expect(await originOf(1_000_000, 1_030_000)).toEqual([1_015_000, 0, 0]);
  expect(await originOf(-29_000_000, 50_000, 30_000_000)).toEqual([0, 0, 0]);
});

describe('a table from run --out, as entities,', () => {
  const scenario = 'ticks: 0\nentities: [{ file: in.csv }]\n';

  test('leaves out those that were removed or lost, and says how many', async () => {
    const entities = [
      { position: [1, 9, 0], lifetime: 2 },
      { position: [2, 9, 0] },
      { position: [3, 9, 0], velocity: [0, -100, 0] },
    ];
    const out = join(folderWith(), 'out.csv');
    const { states } = await runScenario({ ticks: 300, entities }, { out });
    expect(states).toMatchObject({ removed: 1, moving: 1, lost: 1 });
    const { rows, warnings } = await rowsOf(scenario, { 'in.csv': readFileSync(out) });
    expect(rows.map(({ id, x }) => [id, x])).toEqual([['0', '2.00000']]);
    expect(warnings).toEqual([expect.stringContaining('in.csv: left out 2 rows whose state is removed or lost')]);
  });

  test('is refused if none remains, however a spreadsheet has saved it', async () => {
    const files = { 'in.csv': 'X;Y;Z;"State"\r\n1;2;3; Lost\r\n1;2;3;"REMOVED"\r\n' };
    await expect(rowsOf(scenario, files)).rejects.toThrow('left out 2 rows whose state is removed or lost, and no');
  });
});

describe('a row of totals in a table of entities', () => {
  const scenario = { ticks: 0, entities: [{ file: 'in.csv' }] };

  test.each([
    ['id,x,y,z\n1,1,2,3\n2,1,2,3\nTotal,2,4,6\n', 'in.csv:4: "Total"'],
    ['x;y;z;ID\n1;2;3;1\n1;2;3;Gesamt\n', 'in.csv:3: "Gesamt"'],
    ['name,x,y,z\nred,1,2,3\nGrand total:,1,2,3\nblue,1,2,3\n', 'in.csv:3: "Grand total:"'],
  ])('is refused in %j', async (text, place) => {
    await expect(rowsOf(scenario, { 'in.csv': text })).rejects.toThrow(`${place} looks like a row of totals`);
  });

  test('is not seen where all ids are names', async () => {
    const { rows } = await rowsOf(scenario, { 'in.csv': 'id,x,y,z\nred,1,2,3\nsummit,1,2,3\n' });
    expect(rows.length).toBe(2);
  });
});
