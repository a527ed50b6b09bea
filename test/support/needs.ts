// What some tests need besides Node. Without it they skip, and say so; under .ci/run they fail.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { runScenario } from 'tickfall/node';
import { ROOT } from './command.ts';

const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
const CHROMIUM = process.env.CHROMIUM ?? onPath('chromium') ?? onPath('chromium-browser');

export const EXAMPLE = join(ROOT, 'examples/server');

function need({ skip }, isThere, remedy) {
  if (isThere) return;
  if (process.env.TICKFALL_NO_SKIPS) throw new Error(remedy);
  skip(remedy);
}

export const needRedis = (context) => need(context, onPath('redis-server'), 'needs redis-server on PATH');

/** Chromium's software adapter, unless the caller has named a driver. Commands that tests start inherit this. */
const SWIFTSHADER = '/usr/lib/chromium/vk_swiftshader_icd.json';
if (existsSync(SWIFTSHADER)) process.env.VK_ICD_FILENAMES ??= SWIFTSHADER;

let hasAdapter = null;

export async function needGpu(context) {
  hasAdapter ??= await runScenario({ entities: [] }, { backend: 'gpu' }).then(
    () => true,
    (error) => (/finds no GPU|package/.test(error.message) ? false : Promise.reject(error)),
  );
  need(context, hasAdapter, "needs a GPU, or Debian's chromium and libvulkan1");
}

export const needExample = (context) =>
  need(context, existsSync(join(EXAMPLE, 'node_modules')), 'needs npm ci --ignore-scripts --prefix examples/server');

/** The game's command trees come with this package, which is too large to be one of ours. */
export const GAME_DATA = join(ROOT, 'examples/flying-squid/node_modules/minecraft-data/minecraft-data/data');

export const needCommandTrees = (context) =>
  need(context, existsSync(GAME_DATA), 'needs npm ci --ignore-scripts --prefix examples/flying-squid');

/** A page that the end of the test closes. `faults` gathers its errors, and its requests to anywhere else. */
export async function openPage(context, url, beforeLoad) {
  need(context, CHROMIUM, 'needs chromium on PATH, or in CHROMIUM');
  const browser = await chromium.launch({
    executablePath: CHROMIUM,
    args: ['--disable-gpu', '--disable-quic', '--enable-unsafe-swiftshader'],
    // Users' browsers have this cache, from which Back brings a page.
    ignoreDefaultArgs: ['--disable-back-forward-cache'],
  });
  context.onTestFinished(() => browser.close());
  const page = await browser.newPage({
    viewport: { width: 900, height: 700 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  page.setDefaultTimeout(90_000);
  if (beforeLoad) await page.addInitScript(beforeLoad);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on(
    'request',
    (request) =>
      request.url().startsWith(url.split('#')[0]) || request.url().startsWith('data:') || faults.push(request.url()),
  );
  await page.goto(url);
  return { page, faults };
}
