import { join } from 'node:path';
import { runScenario } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { folderWith, ROOT, readCsv } from '../../support/command.ts';

test.each(
  ['classic-room', 'classic-drift', 'mixed-room'].flatMap((name) => ['sample', 'off'].map((verify) => [name, verify])),
)('%s ends on the integers of an independent program (verify %s)', async (name, verify) => {
  const out = join(folderWith(), 'out.csv');
  const result = await runScenario(join(ROOT, `test/cases/${name}.json`), { out, verify });
  expect(readCsv(out)).toMatchObject(readCsv(ROOT, `test/cases/${name}.expected.csv`));
  expect(result.verify.failures).toBe(0);
});

describe("the classic engine's faults are kept, counted and pointed out", () => {
  const wall = { from: [5, -9, -9], to: [5, 9, 9], block: 'stone' };
  const run = async (world, fields, ticks) => {
    const out = join(folderWith(), 'out.csv');
    const scenario = { ticks, world, entities: [{ preset: 'classic', ...fields }] };
    const { faults, warnings } = await runScenario(scenario, { out });
    // Unchecked entities take the kernel's short cuts, which must notice the same.
    expect((await runScenario(scenario, { verify: 'off' })).faults).toEqual(faults);
    const shown = Object.keys(faults).filter((name) => faults[name] > 0);
    expect(warnings.filter((warning) => warning.startsWith('Scoreboard fault'))).toHaveLength(shown.length);
    return { ...readCsv(out)[0], shown };
  };

  test('it passes through a wall above 1 block per tick, and not at 1', async () => {
    const shot = (speed) => run({ fill: [wall] }, { position: [4.95, 0, 0], velocity: [speed, 0, 0], gravity: 0 }, 3);
    expect(await shot(1.1)).toMatchObject({ x: '8.25000', shown: ['tunnelled'] });
    expect(await shot(1)).toMatchObject({ vx: '-0.95000', shown: [] });
  });

  test('it cuts into a corner', async () => {
    const pillar = { from: [0, 0, 0], to: [0, 0, 0], block: 'stone' };
    const ball = await run(
      { fill: [pillar] },
      { position: [-0.005, 0.5, -0.005], velocity: [0.01, 0, 0.01], gravity: 0 },
      1,
    );
    expect(ball).toMatchObject({ x: '0.00500', z: '0.00500', shown: ['enteredBlock'] });
  });

  test('of 40 drop heights, all land at restitution 0.84 and none at 0.85', async () => {
    const drops = (restitution) =>
      Array.from({ length: 40 }, (_, index) => ({ preset: 'classic', restitution, position: [0, 1 + index / 4, 0] }));
    const landings = (restitution) =>
      runScenario({ ticks: 20_000, world: { ground: 0 }, entities: drops(restitution) }, { verify: 'off' });
    expect(await landings(0.84)).toMatchObject({ states: { resting: 40 }, faults: { endlessBounce: 0 } });
    expect(await landings(0.85)).toMatchObject({ states: { moving: 40 }, faults: { endlessBounce: 40 } });
  });

  test('once landed it slides level off a ledge, for ever unless groundDrag is set', async () => {
    const ledge = { fill: [{ from: [0, -1, 0], to: [0, -1, 0], block: 'stone' }] };
    const slide = (groundDrag) => run(ledge, { position: [0.5, 0.001, 0.5], velocity: [0.1, 0, 0], groundDrag }, 100);
    expect(await slide(0)).toMatchObject({ y: '0.00001', vx: '0.09500', shown: ['hovering', 'endlessSlide'] });
    expect(await slide(0.5)).toMatchObject({ y: '0.00001', state: 'resting', shown: [] });
  });

  test('a slow touch on a ceiling hangs it in the air', async () => {
    const ceiling = { fill: [{ from: [0, 5, 0], to: [0, 5, 0], block: 'stone' }] };
    const ball = await run(ceiling, { position: [0.5, 4.995, 0.5], velocity: [0, 0.01, 0] }, 50);
    expect(ball).toMatchObject({ y: '4.00001', state: 'resting', shown: ['hungFromCeiling'] });
  });

  test('under floor division, -19 units survive friction, and -20 do not', async () => {
    const graze = (vz, division) =>
      run({ fill: [wall] }, { position: [4, 0, 0.5], velocity: [0.3, 0, vz], gravity: 0, division }, 9);
    expect(await graze(-0.00019, 'floor')).toMatchObject({ vz: '-0.00019', shown: ['creep'] });
    expect(await graze(-0.0002, 'floor')).toMatchObject({ vz: '-0.00019', shown: [] });
    expect(await graze(-0.00019, 'truncate')).toMatchObject({ vz: '-0.00018', shown: [] });
  });
});
