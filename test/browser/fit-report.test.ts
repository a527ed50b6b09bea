import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { fit } from 'tickfall/node';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { folderWith } from '../support/command.ts';
import { openPage } from '../support/needs.ts';
import { recorded, sceneOf } from '../support/recordings.ts';

test("a fit's page plots each sample, the path at every tick, and the residuals", async (context) => {
  const name = "it's <b>mine.json";
  const folder = folderWith({ [name]: sceneOf() });
  const report = join(folder, 'fit.html');
  const observed = (await recorded()).map((row, index) => ({ ...row, x: index < 5 ? null : row.x, z: null }));
  const { samples, changes } = await fit(join(folder, name), { observed, report });
  const { page, faults } = await openPage(context, String(pathToFileURL(report)));
  await page.waitForSelector('[aria-label="Residuals of y"]');
  const dotsOf = (chart) => page.locator(`[aria-label="${chart}"] [aria-label=dot] circle`);
  const charts = ['Path of x', 'Path of y', 'Path of z', 'Residuals of x', 'Residuals of y'];
  expect(await Promise.all(charts.map((chart) => dotsOf(chart).count()))).toEqual([40, 45, 0, 40, 45]);
  const curve = await page.getAttribute('[aria-label="Path of y"] [aria-label=line] path', 'd');
  expect(curve.split('L')).toHaveLength(61);
  await dotsOf('Residuals of y').nth(20).hover({ force: true });
  const tip = await page.locator('[aria-label="Residuals of y"] [aria-label=tip] text').textContent();
  const [, tick, residual] = /tick (\d+).*y (-?[\d.]+)/.exec(tip).map(Number);
  expect([tick, residual]).toEqual([samples[20].tick, expect.closeTo(samples[20].y - samples[20].fitted[1], 4)]);
  expect([await page.textContent('h1'), parse(await page.textContent('code')), faults]).toEqual([name, changes, []]);
});
