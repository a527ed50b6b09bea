import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runScenario, serveView } from 'tickfall/node';
import { expect, test } from 'vitest';
import { folderWith } from '../support/command.ts';
import { chunk, region } from '../support/map-files.ts';
import { openPage } from '../support/needs.ts';
import { until } from '../support/sweeps.ts';
import { coloursOf, copied, settled, shown } from '../support/viewer.ts';

async function served(context, files, options) {
  const folder = folderWith(files);
  const file = join(folder, 's.yaml');
  const viewer = await serveView(file, { port: 0, ...options });
  context.onTestFinished(viewer.close);
  const opened = await openPage(context, `${viewer.url}#tick=0`);
  await settled(opened.page);
  /** Saves a scenario, and waits until the page shows it. */
  const save = async (scenario) => {
    writeFileSync(file, JSON.stringify(scenario));
    const { hash } = await runScenario(file, { ticks: (await shown(opened.page)).tick });
    await until(async () => expect(await opened.page.textContent('#hash')).toBe(hash));
  };
  return { ...opened, folder, file, save, url: viewer.url };
}

const PAIR = `ticks: 300
world: { ground: 0 }
entities:
  - { position: [0, 10, 0], gravity: 0.02, restitution: { min: 0.2, max: 0.6 } }
  - { position: [3, 8, 0], gravity: 0.05, restitution: 0.3 }
`;

test('values can be typed and copied, Space plays, and a mistake stays until the file is right', async (context) => {
  const { page, faults, folder, file, url } = await served(context, { 's.yaml': PAIR }, { ticks: 40 });
  const alerts = () => page.getByRole('alert').allTextContents();
  const type = async (name, text) => {
    await page.getByTitle(`${name}, as a number`).fill('');
    await page.keyboard.type(`${text}\n`);
  };
  expect(await page.locator('.spread:visible').allTextContents()).toEqual(['from 0.02 to 0.05', 'from 0.2 to 0.6']);
  await type('Gravity', '-0.01234');
  await type('Restitution', '7');
  await until(async () => expect(await alerts()).toEqual([expect.stringContaining('restitution')]));
  await page.getByLabel('Timeline').fill('40');
  const text = await copied(page, 'Copy scenario');
  writeFileSync(join(folder, 'copy.yaml'), text);
  const { ticks, hash } = await runScenario(join(folder, 'copy.yaml'));
  expect([text.split('gravity: -0.01234').length, await shown(page)]).toEqual([3, { tick: ticks, hash }]);

  await page.getByRole('button', { name: 'Step back' }).click();
  await page.keyboard.press('Space');
  await until(async () => expect((await shown(page)).tick).toBe(40));

  await page.setViewportSize({ width: 390, height: 700 });
  writeFileSync(file, PAIR.replace('gravity', 'gravty'));
  await until(async () => expect((await alerts()).join()).toContain('gravty'));
  await page.getByLabel('Drag').press('ArrowRight');
  await settled(page);
  expect(await alerts()).toEqual([expect.stringMatching(/^[^\n]*gravty[^\n]*$/)]);
  await page.reload();
  expect([(await shown(page)).hash, await alerts()]).toEqual([expect.any(String), [expect.stringContaining('gravty')]]);

  await page.evaluate(() => scrollTo(0, 0));
  const boxOf = (selector) => page.locator(selector).boundingBox();
  const scene = await boxOf('canvas');
  expect([scene.width, scene.height > 500, await page.evaluate('document.body.scrollWidth')]).toEqual([390, true, 390]);
  for (const other of ['aside', 'footer', '[role=alert]'])
    expect((await boxOf(other)).y).toBeGreaterThanOrEqual(scene.y + scene.height);
  writeFileSync(file, PAIR);
  await until(async () => expect(await alerts()).toEqual([]));

  // A browser has six connections to a host, which all its tabs share. These are small, so that they draw quickly.
  await page.evaluate((address) => {
    window.tabs = Array.from({ length: 6 }, () => open(address, '', 'width=100,height=100'));
  }, `${url}#tick=0`);
  await page.waitForFunction(() => tabs.every((tab) => tab.document.querySelector('h1')?.textContent), null, {
    polling: 100,
  });
  expect(faults).toEqual([]);
});

test("it follows a world's regions, finds the scene, and draws currents, explosions and counters", async (context) => {
  const { page, faults, folder, file, save } = await served(context, { 's.yaml': 'entities: []' });
  const saveRegion = async (blockAt) =>
    writeFileSync(join(folder, 'world/region/r.0.0.mca'), await region([chunk(0, 0, [0, 1], blockAt)]));
  const world = { import: [{ file: 'world', from: [0, 0, 0], to: [15, 31, 15] }] };
  const fill = [{ from: [60, 0, 0], to: [60, 0, 0], block: 'stone' }];
  const firstViewOf = async (scenario) => {
    await save(scenario);
    await page.keyboard.press('f');
    return coloursOf(page);
  };
  mkdirSync(join(folder, 'world/region'), { recursive: true });
  await saveRegion(() => 'emerald_block');
  // The camera follows by itself when an import makes the scene much larger.
  await save({ world, entities: [{ position: [-60, 9, 8], gravity: 0 }] });
  expect((await coloursOf(page)).green).toBeGreaterThan(2000);

  // An entity in the rock would put the camera there too, and one that falls from far above must not be cropped.
  expect((await firstViewOf({ world: { ...world, fill }, entities: [{ position: [8, 9, 8] }] })).green).toBeGreaterThan(
    2000,
  );
  expect((await firstViewOf({ world, entities: [{ position: [8, 120, 8] }] })).turquoise).toBeGreaterThan(20);

  // Nor is the view all sky if the entity stays in the air, lower than a peak that is elsewhere.
  const peak = [{ from: [60, 100, 0], to: [60, 100, 0], block: 'stone' }];
  const hovering = { world: { ...world, fill: peak }, entities: [{ position: [8, 90, 8], gravity: 0 }] };
  expect((await firstViewOf(hovering)).green).toBeGreaterThan(2000);

  // The region is saved in place, with a cave that has a red floor under a thick roof.
  const isCave = (x, y, z) => [x, y, z].every((each) => each > 5 && each < 11);
  await saveRegion((x, y, z) => (isCave(x, y, z) ? (y === 6 ? 'redstone_block' : 'air') : 'stone'));
  await until(async () => expect((await coloursOf(page)).green).toBe(0));
  expect((await firstViewOf({ world, entities: [{ position: [8, 7, 8] }] })).red).toBeGreaterThan(2000);

  const pool = (level) => ({
    ticks: 40,
    world: {
      ground: 0,
      fill: [0, level].map((each, x) => ({ from: [x, 0, 0], to: [x, 0, 2], block: `water[level=${each}]` })),
    },
    entities: [{ preset: 'tnt', position: [3, 0, 1 + level], lifetime: 10, power: 2 }],
  });
  const [still, flowing] = [await firstViewOf(pool(0)), await firstViewOf(pool(1))];
  expect(flowing.white - still.white).toBeGreaterThan(200);

  const stateAt = async (tick) => {
    await page.getByLabel('Timeline').fill(String(tick));
    const { orange } = await coloursOf(page);
    return [orange > 5000, await page.textContent('#states')];
  };
  expect([await stateAt(11), await stateAt(30), await stateAt(1)]).toEqual([
    [true, '1 removed · 1 explosion'],
    [false, '1 removed · 1 explosion'],
    [false, expect.not.stringContaining('explosion')],
  ]);
  await page.getByText('Counters of this tick').click();
  const { counters } = await runScenario(file, { ticks: 1, profile: true, verify: 'off' });
  const listed = Object.fromEntries((await page.innerText('#counters')).split('\n').map((line) => line.split(/ +/)));
  expect([Object.keys(listed), listed.awake, Number(listed.fullRuleTicks) + Number(listed.fastPathTicks)]).toEqual([
    Object.keys(counters),
    '1',
    1,
  ]);
  expect(faults).toEqual([]);
});
