// The scenarios that ship do what their comments say.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runScenario } from 'tickfall/node';
import { expect, test } from 'vitest';
import { folderWith, ROOT } from '../support/command.ts';

async function eventsOf(name) {
  const events = join(folderWith(), 'events.jsonl');
  const { warnings } = await runScenario(join(ROOT, 'scenarios', name), { events });
  expect(warnings).toEqual([]);
  return readFileSync(events, 'utf8').trim().split('\n').map(JSON.parse);
}

test('the cannon throws its shot 25 blocks, which explodes 30 ticks after the charges', async () => {
  const explosions = (await eventsOf('cannon.yaml')).filter(({ type }) => type === 'explode');
  expect(explosions.map(({ tick }) => tick)).toEqual([80, 80, 80, 80, 110]);
  expect(Math.round(explosions[4].x - 3.5)).toBe(25);
});

test('the stream brings all twenty items to the top', async () => {
  expect((await eventsOf('item-stream.yaml')).filter(({ sensor }) => sensor === 'top')).toHaveLength(20);
});
