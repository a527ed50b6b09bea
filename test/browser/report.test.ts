import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runSweep } from 'tickfall/node';
import { expect, test } from 'vitest';
import { COMMAND, folderWith, tickfall } from '../support/command.ts';
import { openPage } from '../support/needs.ts';
import { expectLabelsApart, expectToFitPhone } from '../support/report-page.ts';
import { bucketScene, gridOf, rowsOf } from '../support/sweeps.ts';
import { HOSTILE } from '../support/viewer.ts';

async function openReport(context, scenario, options) {
  const report = join(folderWith(), 'report.html');
  const result = await runSweep(scenario, { ...options, report });
  const opened = await openPage(context, String(pathToFileURL(report)));
  await opened.page.waitForSelector('[aria-label^="Heat map"]');
  return { ...opened, result };
}

test('a cell of the heat map is the mean of its rows, for any outcome over any two fields', async (context) => {
  const grid = gridOf(5, 7);
  const scenario = bucketScene({ ...grid, vary: { ...grid.vary, preset: ['item', 'ball'] } });
  const rows = await rowsOf(scenario);
  const { page, faults } = await openReport(context, scenario);
  const cells = page.locator('[aria-label^="Heat map"] [aria-label=rect] rect');
  expect(await cells.count()).toBe(35);
  await page.getByLabel('Colour').selectOption('x');
  await page.getByLabel('Across').press('End');
  expect(await cells.count()).toBe(14);
  await cells.nth(5).hover();
  const tip = await page.locator('[aria-label^="Heat map"] [aria-label=tip] text').textContent();
  const [, preset, pitch, x] = /preset (\w+).*pitch (-?[\d.]+).*x (-?[\d.]+)/.exec(tip);
  const own = rows.filter((row) => row.preset === preset && row.pitch === Number(pitch));
  expect([own.length, Number(x)]).toEqual([5, expect.closeTo(own.reduce((sum, row) => sum + row.x, 0) / 5, 1)]);
  expect([(await page.locator('[aria-label^="Map of"] circle').count()) > 30, faults]).toEqual([true, []]);
});

test('names stay text, and a replay command works as it is shown', async (context) => {
  const name = "it's <b>$(touch made).json";
  const scene = bucketScene({ vary: { ignore: ['bucket', HOSTILE] }, target: HOSTILE });
  const folder = folderWith({
    [name]: { ...scene, sensors: [...scene.sensors, { ...scene.sensors[0], name: HOSTILE }] },
  });
  const { page, faults, result } = await openReport(context, join(folder, name), { ticks: 70 });
  expect([
    await page.textContent('h1'),
    await page.textContent('tbody'),
    await page.locator('img, h1 b').count(),
  ]).toEqual([name, expect.stringContaining(HOSTILE), 0]);
  const command = await page.locator('tbody code').first().textContent();
  expect(await page.content()).not.toContain(folder);
  spawnSync('sh', ['-c', `npx() { shift; "$NODE" "$COMMAND" "$@"; }; ${command}`], {
    cwd: folder,
    env: { NODE: process.execPath, COMMAND },
  });
  const [tick, , x] = readFileSync(join(folder, `row-${result.best[0].run}.csv`), 'utf8')
    .trim()
    .split('\n')
    .at(-1)
    .split(',')
    .map(Number);
  expect([tick, x, existsSync(join(folder, 'made')), faults]).toEqual([70, result.best[0].x, false, []]);
});

test('odd sweeps stay readable', async (context) => {
  const { page, faults } = await openPage(context, 'about:blank');
  const HEAT = '[aria-label^="Heat map"]';
  const folder = folderWith();
  let pages = 0;
  const show = async (scenario, options) => {
    const [file, report] = ['bucket.json', `${pages++}.html`].map((name) => join(folder, name));
    writeFileSync(file, JSON.stringify(scenario));
    const result = await runSweep(file, { ...options, report });
    await page.goto(String(pathToFileURL(report)));
    await page.waitForSelector(HEAT);
    return result;
  };
  const colourBy = (name) => page.getByLabel('Colour').selectOption(name);
  const cells = page.locator(`${HEAT} [aria-label=rect] rect`);
  const fills = () => cells.evaluateAll((all) => all.map((cell) => getComputedStyle(cell).fill));
  const legend = () =>
    page
      .locator('figure > svg .tick text')
      .evaluateAll((all) => all.filter((text) => !text.closest('[aria-label]')).map((text) => text.textContent));

  // One of the 401 drops in each cell falls into the bucket.
  const drops = { gravity: [0.04, 0.05], restitution: [0, 0.1], 'position.x': { from: -187.5, to: 212.5, step: 1 } };
  const rare = await show(bucketScene({ vary: drops, target: 'bucket' }, { position: [0, 6, 8.5], speed: 0 }));
  await colourBy('hit');
  await cells.first().hover();
  expect([rare.hits, await page.textContent(`${HEAT} [aria-label=tip] text`)]).toEqual([
    4,
    expect.stringContaining('hit 0.25%'),
  ]);
  expect(await legend()).toEqual(['0%', '0.1%', '0.2%']);
  const fillOfMost = (await fills())[0];

  // Nothing hits, the first two columns are constant, and the start is beside the target.
  const presets = [
    'ball',
    'item',
    'arrow',
    'snowball',
    'egg',
    'trident',
    'falling_block',
    'ender_pearl',
    'experience_orb',
  ];
  const vary = { position: [5, 6].map((z) => [11.5, 5.5, z]), preset: presets };
  const misses = bucketScene({ vary, target: 'bucket' }, { yaw: 90 });
  for (const options of [{}, { hits: true }]) {
    await show(misses, options);
    expect(await page.locator('section').last().innerText()).toMatch(/^The nearest misses\s+No row hits the target/i);
    const [titles, row] = await Promise.all(
      ['th', 'tbody tr:first-child td'].map((cell) => page.locator(cell).allTextContents()),
    );
    const [{ hit, x, y, z }] = (await runSweep(misses)).best;
    expect(['hit', 'x', 'y', 'z'].map((name) => row[titles.indexOf(name)])).toEqual([hit, x, y, z].map(String));
  }
  expect(await Promise.all(['Across', 'Up'].map((name) => page.getByLabel(name).inputValue()))).toEqual([
    'position.z',
    'preset',
  ]);
  const brightnessOf = (colour) => colour.match(/\d+/g).reduce((sum, part) => sum + Number(part), 0);
  const card = await page
    .locator('section')
    .first()
    .evaluate((section) => getComputedStyle(section).backgroundColor);
  expect(Math.min(...(await fills()).map(brightnessOf))).toBeGreaterThan(2.5 * brightnessOf(card));
  await colourBy('hit');
  const fillsOfNone = new Set(await fills());
  await expectLabelsApart(page, `${HEAT} [aria-label="y-axis tick label"] text`, 9);
  await page.getByLabel('Across').selectOption('preset');
  await expectLabelsApart(page, `${HEAT} [aria-label="x-axis tick label"] text`, 9);
  await expectToFitPhone(page);
  await expectLabelsApart(page, `${HEAT} [aria-label="x-axis tick label"] text`, 9);
  await expectLabelsApart(page, '[aria-label^="Map of"] [aria-label=text] text', 2);
  expect((await page.locator('h1').boundingBox()).height).toBeLessThan(40);

  // Each sample of a single random field is a cell, so the hits show.
  const { hits } = await show(bucketScene({ vary: { speed: { min: 0.5, max: 1.2 } }, samples: 100, target: 'bucket' }));
  const counts = [fillOfMost, ...fillsOfNone].map(
    async (fill) => (await fills()).filter((each) => each === fill).length,
  );
  expect([hits > 0, ...(await Promise.all(counts))]).toEqual([true, hits, 100 - hits]);
  expect(faults.filter((fault) => !fault.startsWith(String(pathToFileURL(folder))))).toEqual([]);
});

test('a large sweep makes a small file, of all its rows whichever are kept', async () => {
  const vary = { speed: { min: 0.2, max: 3 }, yaw: { min: -180, max: 180 }, pitch: { from: -80, to: 0, count: 400 } };
  const scenario = { ...bucketScene({ vary, samples: 500, target: 'bucket', goal: 'enter' }), ticks: 40 };
  const folder = folderWith();
  const pathOf = (name) => join(folder, name);
  const all = await runSweep(scenario, { report: pathOf('all.html') });
  const kept = await runSweep(scenario, { report: pathOf('kept.html'), out: pathOf('with.csv'), hits: true });
  await runSweep(scenario, { out: pathOf('without.csv'), hits: true });
  const binsOf = (name) => /"means":.*"start"/.exec(readFileSync(pathOf(name), 'utf8'))[0];
  expect([all.rows, kept.kept, kept.kept > 0, binsOf('all.html') === binsOf('kept.html')]).toEqual([
    200_000,
    all.hits,
    true,
    true,
  ]);
  expect(readFileSync(pathOf('with.csv'), 'utf8')).toBe(readFileSync(pathOf('without.csv'), 'utf8'));
  expect(statSync(pathOf('all.html')).size).toBeLessThan(1_000_000);
});

test.each([
  ['s.json', '--report: cannot be "s.json". Use the path of an .html file.'],
  ['no/such.html', 'its folder does not exist'],
])('the report %s is refused before any work', (path, message) => {
  const folder = folderWith({ 's.json': bucketScene(gridOf(30_000, 30_000)) });
  expect(tickfall(`sweep s.json --report ${path}`, folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
