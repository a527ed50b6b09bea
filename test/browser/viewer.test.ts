import { copyFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runScenario, serveView } from 'tickfall/node';
import { expect, test } from 'vitest';
import { folderWith, ROOT } from '../support/command.ts';
import { gzipped, sponge } from '../support/map-files.ts';
import { openPage } from '../support/needs.ts';
import { until } from '../support/sweeps.ts';
import { HOSTILE, openView, settled, shown } from '../support/viewer.ts';

const DROP = `# A comment to keep.
ticks: 300
world: { ground: 0 }
entities:
  - { position: [0, 10, 0], drag: 0.01 }
  - { preset: classic, position: [3, 8, 0], acceleration: [0.001, -0.01, 0] }
`;

const stateOf = async (file, ticks, row) => ({ tick: ticks, hash: (await runScenario(file, { ticks, row })).hash });
const scrub = (page, tick) => page.getByLabel('Timeline').fill(String(tick));

test("its hash is run's at any tick, forward and back, for all kinds of entity far from 0", async (context) => {
  const x = 5_000_000;
  const box = { min: [x, 1, 0], max: [x + 3, 6, 3] };
  const folder = folderWith({
    'drops.csv': `x,y,z,vx\n${x},5,1,0.1\n${x + 1},7,2,-0.2\n`,
    's.json': {
      seed: 5,
      ticks: 500,
      world: { ground: 0, fill: [{ from: [x - 1, 0, -1], to: [x + 4, 0, 4], block: 'oak_stairs' }] },
      sensors: [{ name: 'glue', min: [x, 0, 0], max: [x + 1, 3, 1], onEnter: 'stick' }],
      entities: [
        { preset: 'item', file: 'drops.csv' },
        { count: 150, position: box, collideEntities: true },
        { count: 50, position: box, preset: 'classic', lifetime: { min: 20, max: 400 } },
      ],
    },
  });
  const file = join(folder, 's.json');
  const { page, faults } = await openView(context, file, folder);
  for (const tick of [0, 1, 500, 170, 171, 90, 3, 333]) {
    await scrub(page, tick);
    expect(await shown(page)).toEqual(await stateOf(file, tick));
  }
  expect(faults).toEqual([]);
});

test('it plays, pauses, steps and orbits, by button and by key', async (context) => {
  const folder = folderWith({ 's.yaml': DROP });
  const { page, faults } = await openView(context, join(folder, 's.yaml'), folder);
  const tickAfter = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return (await shown(page)).tick;
  };
  expect([await tickAfter('.', '.', '.', ','), await tickAfter('End'), await tickAfter('Home')]).toEqual([2, 300, 0]);
  await page.keyboard.press('Space');
  await until(async () => expect((await shown(page)).tick).toBeGreaterThan(3));
  await page.getByRole('button', { name: 'Pause' }).click();
  const { tick } = await shown(page);
  await page.getByRole('button', { name: 'Step', exact: true }).click();
  expect([(await shown(page)).tick, await tickAfter('Enter')]).toEqual([tick + 1, tick + 2]);
  await page.getByLabel('Timeline').focus();
  expect(await tickAfter('ArrowLeft', ']', ']', ']')).toBe(tick + 1);
  expect(await page.getByLabel('Speed').inputValue()).toBe('10×');
  await page.getByRole('button', { name: 'Play' }).click();
  await until(async () => expect(await shown(page)).toEqual(await stateOf(join(folder, 's.yaml'), 300)));

  const canvas = page.locator('canvas');
  const pictures = [];
  for (const key of ['f', 'ArrowLeft', '+', 'f']) {
    await canvas.press(key);
    await settled(page);
    pictures.push((await canvas.screenshot()).toString('base64'));
  }
  expect(pictures.map((picture) => pictures.indexOf(picture))).toEqual([0, 1, 2, 0]);
  expect(faults).toEqual([]);
});

test('sliders rerun at once, and the scenario that it copies runs to the same hash', async (context) => {
  const folder = folderWith({ 's.yaml': DROP });
  const { page, faults } = await openView(context, join(folder, 's.yaml'), folder);
  await scrub(page, 120);
  const hashes = [(await shown(page)).hash];
  for (const label of ['Gravity', 'Drag', 'Restitution', 'Bounce friction', 'Ground friction']) {
    if (label === 'Restitution') await page.getByLabel('Entries to tune').selectOption({ index: 2 });
    await page.getByLabel(label).press('ArrowRight');
    hashes.push((await shown(page)).hash);
  }
  expect(new Set(hashes).size).toBe(6);
  await page.getByRole('button', { name: 'Copy scenario' }).press('Enter');
  await page.getByText('Copied').waitFor();
  const text = await page.evaluate(() => navigator.clipboard.readText());
  expect(text).toContain('# A comment to keep.');
  expect(text).toContain('drag: 0.0105, gravity: 0.0405 }');
  writeFileSync(join(folder, 'tuned.yaml'), text);
  expect(await shown(page)).toEqual(await stateOf(join(folder, 'tuned.yaml'), 120));
  await page.getByRole('button', { name: 'Reset' }).click();
  expect([(await shown(page)).hash, faults]).toEqual([hashes[0], []]);
});

test('a click selects an entity and plots it, or throws a ball, which scrubbing throws again', async (context) => {
  const entities = [{ position: [0, 0, 0], size: 3, drag: 0.02 }, { position: [0, 0, 0] }];
  const folder = folderWith({ 's.json': { ticks: 100, world: { ground: 0 }, entities } });
  const { page, faults } = await openView(context, join(folder, 's.json'), folder);
  await page.locator('canvas').click({ position: { x: 300, y: 300 } });
  await settled(page);
  expect([await page.getByLabel('Id', { exact: true }).inputValue(), await page.textContent('#entity')]).toEqual([
    '0',
    expect.stringContaining('0 bounces'),
  ]);
  await scrub(page, 10);
  await settled(page);
  await page.locator('canvas').click({ position: { x: 100, y: 560 } });
  await page.keyboard.press('t');
  await page.keyboard.press('End');
  const end = await shown(page);
  expect([end.tick >= 210, await page.textContent('header')]).toEqual([true, expect.stringContaining('with 2 throws')]);
  await scrub(page, 9);
  expect(await shown(page)).toEqual(await stateOf(join(folder, 's.json'), 9));
  await page.keyboard.press('End');
  expect(await shown(page)).toEqual(end);

  await scrub(page, 20);
  await page.getByLabel('Id', { exact: true }).fill('2');
  await settled(page);
  const [, gap, ticks] = /most (.+) blocks apart, in (\d+) ticks/.exec(await page.textContent('#verdict'));
  // The kernel's bound is 1/(2f) + 1 units.
  expect([gap > 0, gap <= 0.00026, ticks > 10, await page.locator('.chart [aria-label=line] path').count()]).toEqual([
    true,
    true,
    true,
    2,
  ]);
  expect(faults).toEqual([]);
});

test("the plot's labels are whole, although its ends are round numbers", async (context) => {
  const entities = [{ preset: 'snowball', position: [0, 2, 0] }];
  const folder = folderWith({ 's.json': { ticks: 20, world: { ground: 0 }, entities } });
  const { page } = await openView(context, join(folder, 's.json'), folder);
  const label = page.locator('.chart text', { hasText: '1.5' });
  await label.waitFor();
  expect((await label.boundingBox()).x).toBeGreaterThanOrEqual((await page.locator('.chart svg').boundingBox()).x);
});

test('100,000 entities are one draw call', async (context) => {
  const folder = folderWith({
    's.json': { entities: [{ count: 100_000, position: { min: [0, 0, 0], max: [99, 99, 99] } }] },
  });
  const beforeLoad = () => {
    const { drawElementsInstanced } = WebGL2RenderingContext.prototype;
    window.draws = [];
    WebGL2RenderingContext.prototype.drawElementsInstanced = function (...words) {
      window.draws.push(words[4]);
      drawElementsInstanced.apply(this, words);
    };
  };
  const { page, faults } = await openView(context, join(folder, 's.json'), folder, { beforeLoad });
  await page.evaluate('draws.length = 0');
  await page.keyboard.press('ArrowLeft');
  await settled(page);
  expect([await page.evaluate('draws'), faults]).toEqual([[100_000], []]);
});

test("one row of a sweep has run's hash", async (context) => {
  const file = join(ROOT, 'scenarios/bucket.yaml');
  const { page } = await openView(context, file, folderWith(), { row: 740 });
  await page.keyboard.press('End');
  expect(await shown(page)).toEqual(await stateOf(file, 300, 740));
});

test('names stay text', async (context) => {
  const name = '<img src=x>.json';
  const folder = folderWith({
    'map.schem': await gzipped(sponge([2, 2, 2], () => 'mod:<img src=y>')),
    [name]: {
      world: { import: [{ file: 'map.schem' }] },
      sensors: [{ name: HOSTILE, min: [0, 2, 0], max: [1, 3, 1] }],
      entities: [{ position: [0, 5, 0] }],
    },
  });
  const { page, faults } = await openView(context, join(folder, name), folder);
  expect([await page.textContent('h1'), await page.textContent('.labels'), await page.textContent('.notes')]).toEqual([
    name,
    HOSTILE,
    expect.stringContaining('<img src=y>'),
  ]);
  expect([await page.locator('img').count(), (await page.content()).includes(folder), faults]).toEqual([0, false, []]);
});

test('a served page follows the file and its maps as they are saved, and shows their errors', async (context) => {
  const folder = folderWith({ 's.yaml': DROP });
  const file = join(folder, 's.yaml');
  const viewer = await serveView(file, { port: 0 });
  context.onTestFinished(viewer.close);
  const { page, faults } = await openPage(context, `${viewer.url}#tick=80`);
  expect(await shown(page)).toEqual(await stateOf(file, 80));
  const save = (text) => {
    writeFileSync(`${file}.new`, text);
    renameSync(`${file}.new`, file);
  };
  const expectAlert = (text) => until(async () => expect(await page.textContent('[role=alert]')).toContain(text));
  save(DROP.replace('drag', '<b>drag</b>'));
  await expectAlert('s.yaml:5: entities[0].<b>drag</b>: unknown key');
  save(DROP.replace('ground: 0', 'import: [{ file: map.schem, at: [-9, -9, -9] }]'));
  await expectAlert('there is no such file');
  copyFileSync(join(ROOT, 'scenarios/arena.schem'), join(folder, 'map.schem'));
  await until(async () => expect(await page.getByRole('alert').count()).toBe(0));
  expect([await shown(page), await page.getByLabel('See into rooms').isChecked()]).toEqual([
    await stateOf(file, 80),
    true,
  ]);
  expect(faults).toEqual([]);
});

test('it draws and picks an entity that has crossed a seam, in a scene that spans the map', async (context) => {
  const folder = folderWith({
    's.json': {
      ticks: 20,
      world: { fill: [{ from: [-29e6, 0, 0], to: [-29e6, 0, 0], block: 'stone' }] },
      sensors: [{ name: 'far', min: [29e6, 0, 0], max: [29e6 + 1, 1, 1] }],
      entities: [
        { position: [59_999.9, 0, -59_999.9], velocity: [0.01, 0, -0.01], gravity: 0, size: 4 },
        { position: [29e6, 5, 29e6] },
      ],
    },
  });
  const file = join(folder, 's.json');
  const { page, faults } = await openView(context, file, folder);
  await scrub(page, 20);
  expect(await shown(page)).toEqual(await stateOf(file, 20));
  await page.locator('canvas').click();
  await settled(page);
  expect([await page.textContent('#entity'), faults]).toEqual([
    expect.stringMatching(/x +60000\.10000 .*z +-60000\.10000/s),
    [],
  ]);
});
