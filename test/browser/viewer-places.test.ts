import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createWorld } from 'tickfall';
import { runScenario } from 'tickfall/node';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { folderWith } from '../support/command.ts';
import { clipboardOf, copied, openView, settled, shown } from '../support/viewer.ts';

const X = 5_000_000;

/** A closed room with a floor of gold, far from 0. A potion is thrown higher than its pitch says. */
const ROOM = {
  ticks: 30,
  world: {
    fill: [
      { from: [X, 0, 0], to: [X + 9, 5, 9], block: 'stone' },
      { from: [X + 1, 1, 1], to: [X + 8, 4, 8], block: 'air' },
      { from: [X + 1, 0, 1], to: [X + 8, 0, 8], block: 'gold_block' },
    ],
  },
  entities: [{ preset: 'potion', contact: 'swept', size: 0.9, position: [X + 7.12345, 2, 7.5] }],
};

test('in a room far from 0, it names blocks, picks places, and copies a throw that a run repeats', async (context) => {
  const folder = folderWith({ 's.json': ROOM });
  const { page, faults } = await openView(context, join(folder, 's.json'), folder);
  const canvas = page.locator('canvas');
  expect(await page.textContent('#entity')).toContain('5000007.12345');

  await canvas.hover({ position: { x: 300, y: 400 } });
  await settled(page);
  await page.keyboard.press('c');
  const block = JSON.parse(await clipboardOf(page));
  expect(await page.textContent('#pointed')).toBe(`[${block.join(', ')}] gold_block`);
  expect([block[0] > X && block[0] < X + 9, block[1]]).toEqual([true, 0]);

  const pick = async (kind, x, y) => {
    await page.getByRole('button', { name: `Pick ${kind}` }).click();
    await canvas.click({ position: { x, y } });
    return JSON.parse(await copied(page, `Copy ${kind}`));
  };
  const [start, target] = [await pick('start', 230, 400), await pick('target', 300, 400)];
  expect([start[1], target.map(Math.floor)]).toEqual([2.5, [block[0], 1, block[2]]]);
  const [sensor] = parse(await copied(page, 'Copy sensor'));
  expect(sensor).toEqual({ name: 'target', min: [block[0], 1, block[2]], max: [block[0] + 1, 2, block[2] + 1] });

  const [entry] = parse(await copied(page, 'Copy throw'));
  const { position, speed, yaw, pitch } = entry;
  expect([position, parse(await page.textContent('#throw'))]).toEqual([start, { position, speed, yaw, pitch }]);
  writeFileSync(join(folder, 'both.json'), JSON.stringify({ ...ROOM, entities: [...ROOM.entities, entry] }));
  await page.getByLabel('Timeline').fill('8');
  expect((await shown(page)).hash).toBe((await runScenario(join(folder, 'both.json'), { ticks: 8 })).hash);
  const world = await createWorld({ ground: 1 });
  const landing = world.preview(entry, 100).events.find(({ type }) => type === 'impact').position;
  expect(Math.hypot(...landing.map((each, axis) => each - target[axis]))).toBeLessThan(0.02);

  // The compass turns with the camera, which looks from the south-east at first.
  const eastOf = async () => {
    await settled(page);
    const [east, up] = [await page.getByText('+x east').boundingBox(), await page.getByText('+y up').boundingBox()];
    return Math.sign(east.x - up.x);
  };
  const before = await eastOf();
  await canvas.evaluate((node) => {
    for (let turn = 0; turn < 24; turn++)
      node.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowLeft', bubbles: true }));
  });
  expect([before, await eastOf()]).toEqual([1, -1]);

  // Throws at the walls, the floor and the corners all start in free space.
  await page.getByRole('button', { name: 'Clear' }).click();
  await page.getByRole('button', { name: 'Reset' }).click();
  await settled(page);
  await canvas.evaluate((node) => {
    const { left, top } = node.getBoundingClientRect();
    for (let index = 0; index < 25; index++) {
      const place = { clientX: left + 140 + 80 * (index % 5), clientY: top + 230 + 50 * Math.floor(index / 5) };
      for (const type of ['pointerdown', 'pointerup', 'click'])
        node.dispatchEvent(new PointerEvent(type, { ...place, pointerId: 1, shiftKey: true, bubbles: true }));
    }
  });
  await page.getByLabel('Timeline').fill('9');
  await settled(page);
  const header = await page.textContent('header');
  expect([header, header.includes('buried'), faults]).toEqual([expect.stringContaining('with 25 throws'), false, []]);
});
