import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { runScenario } from 'tickfall/node';
import { expect, test } from 'vitest';
import { folderWith, readCsv, tickfall } from '../../support/command.ts';
import { dataOfReport, yardScene } from '../../support/run-report.ts';

const COLLIDING = { collideEntities: true, position: { min: [0, 1, -2], max: [3, 6, 2] } };
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Each value must be in a bar of its state, and each bar must count just those in it. */
function expectBars(bars, values) {
  const within = (bar) =>
    values.filter(({ value, state }) => state === bar.state && value >= bar.from && value < bar.to);
  expect(bars.map(({ count }) => count)).toEqual(bars.map((bar) => within(bar).length));
  expect([sum(bars.map(({ count }) => count)), bars.length > 5]).toEqual([values.length, true]);
}

test.each([
  ['near the origin', {}],
  ['far from the origin', { x: 29_000_000, origin: [0, 0, 0] }],
  ['with an origin far from 0', { x: -29_000_000 }],
  ['for colliders', { count: 80, ball: COLLIDING }],
])('the report agrees with the trace %s', async (_, { origin, ...options }) => {
  const folder = folderWith();
  const scene = yardScene(options);
  scene.world.origin = origin;
  const [report, trace, events] = ['r.html', 't.csv', 'e.csv'].map((name) => join(folder, name));
  const result = await runScenario(scene, { report });
  expect(result.hash).toBe((await runScenario(scene, { trace })).hash);
  await runScenario(scene, { events });
  expect(Math.min(result.states.resting, result.states.removed, result.states.moving)).toBeGreaterThan(0);
  const flights = Array.from({ length: result.entities }, () => []);
  for (const row of readCsv(trace)) flights[row.id].push(row);
  const ends = flights.map((flight) => flight.at(-1));
  const data = dataOfReport(report);

  const rangeOf = ({ id, x, z }) => Number(Math.hypot(x - flights[id][0].x, z - flights[id][0].z).toFixed(5));
  expectBars(
    data.ranges,
    ends.map((end) => ({ value: rangeOf(end), state: end.state })),
  );
  const tickOf = ({ id, state }) => flights[id].findLastIndex((row) => row.state !== state) + 1;
  const stopped = ends.filter(({ state }) => state !== 'moving');
  expectBars(
    data.endTicks,
    stopped.map((end) => ({ value: tickOf(end), state: end.state })),
  );

  const isNear = ({ x, z }) => data.dots.some((dot) => Math.hypot(dot[0] - x, dot[1] - z) <= data.landings.side);
  expect([ends.every(isNear), ...[2, 3].map((word) => sum(data.dots.map((dot) => dot[word])))]).toEqual([
    true,
    result.entities,
    result.states.moving,
  ]);

  const rows = readCsv(events);
  for (const { name, entered, endedIn } of data.sensors) {
    const inside = new Map(rows.filter(({ sensor }) => sensor === name).map(({ id, type }) => [id, type === 'enter']));
    const states = ends.filter(({ id }) => inside.get(id)).map(({ state }) => state);
    const counts = Object.keys(endedIn).map((state) => states.filter((each) => each === state).length);
    expect([entered, entered > 0, Object.values(endedIn)]).toEqual([inside.size, name !== 'far', counts]);
  }
});

test('the page is the same however the run is divided, and does not grow with it', async () => {
  const folder = folderWith();
  const pageOf = async (count, options, ticks = 20) => {
    const scene = yardScene({ count });
    scene.entities.push(yardScene({ count: 30, ball: COLLIDING }).entities[0]);
    const report = join(folder, `${readdirSync(folder).length}.html`);
    await runScenario(scene, { ...options, ticks, report });
    return report;
  };
  const one = await pageOf(30_000, { threads: 1 });
  const other = await pageOf(30_000, { threads: 2, chunkSize: 777, events: join(folder, 'e.csv') });
  expect(readFileSync(other).equals(readFileSync(one))).toBe(true);
  const large = await pageOf(300_000, {});
  expect(dataOfReport(large).dots.length).toBeLessThanOrEqual(6000);
  expect(statSync(large).size).toBeLessThan(1.2 * statSync(one).size);
});

test('a run that is stopped leaves the earlier page, and nothing else', async () => {
  const folder = folderWith({ 'r.html': 'earlier' });
  const controller = new AbortController();
  const options = { report: join(folder, 'r.html'), signal: controller.signal, onProgress: () => controller.abort() };
  await expect(runScenario(yardScene({ count: 1e9 }), { ...options, threads: 1 })).rejects.toThrow('aborted');
  expect([readdirSync(folder), readFileSync(options.report, 'utf8')]).toEqual([['r.html'], 'earlier']);
});

test.each([
  ['s.json', '--report: cannot be "s.json". Use the path of an .html file.'],
  ['no/such.html --out a.csv', 'its folder does not exist'],
  ['r.html --backend gpu', 'Leave out report, or use the cpu back end.'],
])('--report %s is refused before any work', (flags, message) => {
  const folder = folderWith({ 's.json': yardScene({ count: 1e9 }) });
  const outcome = tickfall(`run s.json --report ${flags}`, folder);
  expect([outcome.status, outcome.stderr, readdirSync(folder)]).toEqual([
    2,
    expect.stringContaining(message),
    ['s.json'],
  ]);
});
