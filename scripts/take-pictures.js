// Makes the manual's pictures from the built package: npm run pictures. It needs chromium, on the path or in CHROMIUM.
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { exportView, runSweep } from 'tickfall/node';
import { launchChromium } from './chromium.js';

const folder = mkdtempSync(join(tmpdir(), 'tickfall-'));
const html = join(folder, 'page.html');
const browser = await launchChromium(['--enable-unsafe-swiftshader']);

async function take(name, address, keys = '') {
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, deviceScaleFactor: 1.5 });
  page.setDefaultTimeout(300_000);
  await page.goto(pathToFileURL(html) + address);
  await page.waitForSelector('main[aria-busy=false], main table');
  await page.keyboard.type(keys);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.screenshot({ path: `docs/pictures/${name}.jpg`, quality: 86 });
  await page.close();
}

try {
  await exportView('scenarios/garden.yaml', { html });
  await take('viewer', '#tick=42&entity=3', '+');

  const arena = readFileSync('scenarios/arena-swept.yaml', 'utf8');
  copyFileSync('scenarios/arena.schem', join(folder, 'arena.schem'));
  writeFileSync(join(folder, 'arena.yaml'), arena.replace('count: 1000000', 'count: 100000').replace('0.95', '0.6'));
  await exportView(join(folder, 'arena.yaml'), { html });
  await take('arena', '#tick=260');

  await runSweep('scenarios/bucket.yaml', { report: html });
  await take('report', '');
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
