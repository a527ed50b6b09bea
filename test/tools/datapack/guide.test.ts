import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, ROOT, tickfall } from '../../support/command.ts';
import { gameWith } from '../../support/game.ts';
import { needCommandTrees } from '../../support/needs.ts';
import { syntaxFaultsOf, TREE_VERSIONS } from '../../support/syntax.ts';

const GUIDE = readFileSync(join(ROOT, 'docs/guides/datapack.md'), 'utf8');
/** Each of its files is a block, after a paragraph that starts with the path. */
const HOLE = Object.fromEntries(
  [...GUIDE.matchAll(/^`(\S+)`[^\n]*:\n\n```\w+\n(.*?)^```/gms)].map(([, path, text]) => [path, text]),
);

test("the guide's hole can be played from tee to cup, and counts the strokes", () => {
  const folder = folderWith({ 'golf.yaml': GUIDE.match(/```yaml\n(.*?)```/s)[1] });
  expect(tickfall(GUIDE.match(/tickfall (datapack .*)\.zip/)[1], folder).status).toBe(0);
  const game = gameWith(join(folder, 'golf'), '1.21.7', HOLE);
  const chatOf = (ticks) => Array.from({ length: ticks }).flatMap(() => game.tick().chat);
  const swingAt = (x, pitch) => game.run(`tp @a ${x} 64.0 8.5 -90 ${pitch}`, 'scoreboard players set @a hole.swing 1');
  const chat = game.run('forceload add -32 -16 47 31', 'function golf:build', 'function hole:tee');
  expect([...chat, ...chatOf(20)]).toEqual(['golf:build has placed all blocks.']);

  swingAt(0.1, 0);
  chatOf(1);
  // The ball is still rolling, so this swing does not count.
  swingAt(0.1, -20);
  expect(chatOf(90)).toEqual([]);
  expect(game.balls()[0].shown[0]).toBeCloseTo(3.2, 0);
  swingAt(2.5, -30);
  expect([chatOf(80), game.balls()]).toEqual([['Holed out. Strokes: 2'], []]);
});

test.for(TREE_VERSIONS)("the guide's own pack fits the command tree of %s", (version, context) => {
  needCommandTrees(context);
  expect([Object.keys(HOLE).length, syntaxFaultsOf(HOLE, version)]).toEqual([9, []]);
});
