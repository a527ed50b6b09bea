import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runScenario } from 'tickfall/node';
import { expect, test } from 'vitest';
import { folderWith } from '../support/command.ts';
import { openPage } from '../support/needs.ts';
import { expectLabelsApart, expectToFitPhone } from '../support/report-page.ts';
import { dataOfReport, yardScene } from '../support/run-report.ts';
import { HOSTILE } from '../support/viewer.ts';

async function openReport(context, name, scene, options) {
  const folder = folderWith({ [name]: scene });
  const report = join(folder, 'report.html');
  const result = await runScenario(join(folder, name), { ...options, report });
  return { ...(await openPage(context, String(pathToFileURL(report)))), result, data: dataOfReport(report) };
}

test("a run's page shows its counts and charts, keeps names as text, and fits a phone", async (context) => {
  const name = "it's <b>&amp;.json";
  const { page, faults, result, data } = await openReport(context, name, yardScene({ hoop: HOSTILE }));
  await page.waitForSelector('[aria-label="Histogram of horizontal range"]');
  const cellsOf = (table, text) =>
    page.locator(`[aria-label="Counts by ${table}"] tr`, { hasText: text }).locator('td').allTextContents();
  const barsOf = (title) => page.locator(`[aria-label="Histogram of ${title}"] [aria-label=rect] rect`).count();
  const hoop = data.sensors.find((sensor) => sensor.name === HOSTILE);
  expect((await cellsOf('state', 'resting')).slice(0, 2)).toEqual(['resting', String(result.states.resting)]);
  expect((await cellsOf('sensor', 'report')).slice(0, 3)).toEqual([HOSTILE, 'report', String(hoop.entered)]);
  expect([await barsOf('rest time'), await barsOf('horizontal range')]).toEqual([
    data.endTicks.length,
    data.ranges.length,
  ]);
  expect(await page.locator('[aria-label^="Map of"] circle').count()).toBeGreaterThanOrEqual(data.dots.length);
  expect([await page.textContent('h1'), await page.locator('img, h1 b').count()]).toEqual([name, 0]);
  await expectToFitPhone(page);
  // The start and two of the sensors are on the map.
  await expectLabelsApart(page, '[aria-label^="Map of"] [aria-label=text] text', 3);
  expect(faults).toEqual([]);
});

test.for([
  ['no entities', { entities: [] }, 'Hash'],
  ['no ticks', yardScene(), 'There is no such entity.'],
])('a run of %s has a page', async ([, scene, text], context) => {
  const { page, faults } = await openReport(context, 's.json', scene, { ticks: 0 });
  await page.getByText(text).waitFor();
  expect(faults).toEqual([]);
});
