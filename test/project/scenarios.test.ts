// The scenarios that ship do what their comments say.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runScenario } from 'tickfall/node';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { folderWith, ROOT, readCsv } from '../support/command.ts';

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

test('grains leave the hourglass at a steady rate, however many lie above', async () => {
  const hourglass = parse(readFileSync(join(ROOT, 'scenarios', 'hourglass.yaml'), 'utf8'));
  const [firstTick, periodTicks] = [50, 150];
  /** How many pass the neck in each period. Those that have passed are removed, which keeps the test quick. */
  const flowsOf = async (count, periods) => {
    const events = join(folderWith(), 'events.csv');
    const scenario = {
      ...hourglass,
      ticks: firstTick + periods * periodTicks,
      sensors: [{ ...hourglass.sensors[0], onEnter: 'remove' }],
      entities: [{ ...hourglass.entities[0], count, position: { min: [1, 6, 1], max: [4, 6 + count / 320, 4] } }],
    };
    const { verify, warnings } = await runScenario(scenario, { events });
    expect({ failures: verify.failures, warnings }).toEqual({ failures: 0, warnings: [] });
    const flows = Array(periods).fill(0);
    for (const { type, tick } of readCsv(events))
      if (type === 'enter' && tick > firstTick) flows[Math.floor((tick - firstTick - 1) / periodTicks)]++;
    return flows;
  };
  // A liquid's rate goes by the root of its height, so it would differ by a factor of over two among these.
  const flows = [...(await flowsOf(1500, 3)), ...(await flowsOf(4500, 1))];
  expect(Math.min(...flows) / periodTicks).toBeGreaterThan(1.5);
  expect(Math.max(...flows) / Math.min(...flows)).toBeLessThan(1.2);
});
