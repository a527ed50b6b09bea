// Makes the manual's pictures from the built package: npm run pictures. It needs chromium, on the path or in CHROMIUM.
// The example's picture needs its packages: npm ci --ignore-scripts --prefix examples/server.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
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
  await page.waitForSelector('main[aria-busy=false], main .chart svg');
  await page.keyboard.type(keys);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.screenshot({ path: `docs/pictures/${name}.jpg`, quality: 72 });
  await page.close();
}

async function takeExample() {
  const options = { cwd: 'examples/server', env: { ...process.env, PORT: '0' }, stdio: ['ignore', 'pipe', 'inherit'] };
  const server = spawn(process.execPath, ['--import', 'tsx', 'src/main.ts'], options);
  try {
    const [url] = /http:\S+/.exec(await once(server.stdout, 'data'));
    const pages = [];
    for (const player of [1, 2]) {
      const page = await browser.newPage({ viewport: { width: 1000, height: 690 } });
      await page.goto(url);
      await page.getByText(`player ${player} (you)`).waitFor();
      pages.push(page);
    }
    for (let round = 0; round < 12; round++)
      for (const page of pages) await page.mouse.click(200 + 50 * round, 120 + 100 * (round % 4));
    await pages[0].screenshot({ path: 'docs/pictures/example.jpg', quality: 70 });
  } finally {
    server.kill();
  }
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

  await takeExample();
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
