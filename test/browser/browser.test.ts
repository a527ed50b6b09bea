import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as tickfall from 'tickfall';
import { build, preview } from 'vite';
import { expect, test } from 'vitest';
import { folderWith, ROOT } from '../support/command.ts';
import { openPage } from '../support/needs.ts';
import { busyWorld } from '../support/worlds.ts';

/** Runs in both places, so it uses nothing but its arguments. */
async function play({ createWorld, readMap }, snapshot, arena) {
  const world = await createWorld();
  world.restore(Uint8Array.from(snapshot));
  const start = world.checkpoint();
  world.step(50);
  world.rollback(start);
  world.applyRadialImpulse({ position: [102.3, 2, 2.1], radius: 5, strength: 0.7 });
  world.step(300);
  const large = await createWorld();
  large.importMap(await readMap(Uint8Array.from(arena)));
  for (let index = 0; index < 3000; index++) {
    const preset = ['ball', 'classic', 'arrow', 'fireball'][index % 4];
    large.spawn({
      preset,
      position: [64.1, 50, 63.7],
      speed: index / 2000,
      yaw: index * 1.37,
      pitch: (index % 170) - 85.5,
    });
  }
  large.step(300);
  const ray = large.raycast([64.1, 50, 63.7], [3.3, -9, 100]);
  return { hashes: [world.hash(), large.hash()], events: world.events, ray, snapshot: [...world.snapshot()] };
}

test('Chromium, with no special headers and a bundler with no settings, gives the bits that Node gives', async (context) => {
  const root = folderWith({
    'index.html': '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>',
    'main.js': "import * as tickfall from 'tickfall'; window.tickfall = tickfall;",
  });
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(ROOT, join(root, 'node_modules/tickfall'), 'junction');
  await build({ root, logLevel: 'error' });
  const server = await preview({ root, preview: { host: '127.0.0.1', port: 0 } });
  context.onTestFinished(() => server.close());
  const { page, faults } = await openPage(context, server.resolvedUrls.local[0]);

  const inputs = [[...(await busyWorld()).snapshot()], [...readFileSync(join(ROOT, 'scenarios/arena.schem'))]];
  const inNode = await play(tickfall, ...inputs);
  expect(await page.evaluate(`(${play})(tickfall, ...${JSON.stringify(inputs)})`)).toEqual(inNode);
  expect([inNode.events.length > 500, await page.evaluate('crossOriginIsolated'), faults]).toEqual([true, false, []]);
});
