// tickfall beside plain loops and physics engines, from the same starts: npm run bench:peers.
// With --chart it also draws docs/pictures/speed.svg. Names of parts run just those, and the chart shows
// those of them that are in the arena.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadScenario } from 'tickfall/node';
import { chartOf } from './chart.js';
import { LAND_NAME, land } from './land.js';
import { interleaved, median, runner, runParts, speedUp, spread, timing } from './measure.js';
import { countEscaped, ENGINES, endCentres, landInRoom, peerScene } from './peer-scene.js';
import { pit, silo } from './piles.js';
import { compileLoop, plainArena, timeBaseline, timeStepping } from './plain-arena.js';
import { plainItems } from './plain-items.js';
import { inArena, SCOREBOARD, SWEPT, scene as sceneOf, within } from './scenes.js';

const panels = [];

/** Each of `ours` gives two rows. `others` have `run`, and may have `lost`. */
async function race(title, rounds, ours, others) {
  const contenders = Object.fromEntries(Object.entries(others).map(([name, { run }]) => [name, run]));
  const [{ entityCount, ticks }] = Object.values(ours);
  const work = {};
  for (const [name, scenario] of Object.entries(ours)) {
    const whole = runner(scenario, 1);
    await whole();
    for (const [way, run] of Object.entries({ stepping: () => timeStepping(scenario), 'whole run': whole })) {
      contenders[`${name}, ${way}`] = run;
      work[`${name}, ${way}`] = whole.awakeEntityTicks;
    }
  }
  const times = await interleaved(rounds, contenders);
  const workOf = (name) => work[name] ?? entityCount * ticks;
  const bars = Object.keys(times).filter((name) => !name.endsWith('whole run'));
  panels.push({
    title,
    bars: bars.map((name) => ({
      name: name.split(',')[0],
      isOurs: name in work,
      rate: workOf(name) / median(times[name]),
    })),
  });
  return { times, rowOf: (name) => [name, ...timing(times[name], workOf(name)), spread(times[name])] };
}

async function loops() {
  const ours = {
    'tickfall scoreboard': await inArena(SCOREBOARD)(65_536),
    'tickfall swept': await inArena(SWEPT)(65_536),
  };
  const plain = await plainArena(ours['tickfall scoreboard']);
  const folder = mkdtempSync(join(tmpdir(), 'tickfall-bench-'));
  try {
    const timeLoop = compileLoop(folder);
    if (!timeLoop) console.error('The C loop is left out. It needs cc on the path, or a compiler in CC.');
    const others = {
      'baseline.mjs': { run: () => timeBaseline(plain) },
      ...(timeLoop && { 'C loop': { run: () => timeLoop(plain) } }),
    };
    const title = '65,536 balls, 1,000 ticks';
    const { times, rowOf } = await race(title, 11, ours, others);
    const ratios = (name) =>
      Object.keys(others).map((other) => (name in others ? '' : speedUp(times[other], times[name])));
    return [
      [title, 'median', 'entity-ticks/s', 'spread', ...Object.keys(others).map((name) => `times ${name}`)],
      ...Object.keys(times).map((name) => [...rowOf(name), ...ratios(name)]),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const percent = (share) => `${Number((100 * share).toFixed(2))}%`;

/** One run in each of an engine's settings. First comes the fastest of those that lose the fewest balls. */
async function trialsOf(file, scene) {
  const { settings, step } = await import(file);
  const trials = [];
  for (const [setting, options] of Object.entries(settings)) {
    const { seconds, centres } = await step(scene, options);
    trials.push({
      setting,
      seconds,
      lost: countEscaped(centres) / centres.length,
      run: async () => (await step(scene, options)).seconds,
    });
  }
  return trials.sort((a, b) => a.lost - b.lost || a.seconds - b.seconds);
}

async function engines(title, scenario, rounds = 5) {
  const scene = await peerScene(scenario);
  const [others, rejected] = [{}, []];
  for (const [name, file] of Object.entries(ENGINES)) {
    const [best, ...rest] = await trialsOf(file, scene);
    for (const { setting, seconds, lost } of rest)
      rejected.push([
        `(${name}, ${setting})`,
        ...timing([seconds], scenario.entityCount * scene.ticks),
        'one run',
        percent(lost),
      ]);
    others[`${name}, ${best.setting}`] = best;
  }
  const { times, rowOf } = await race(title, rounds, { tickfall: scenario }, others);
  const [fastest] = Object.keys(others).sort((a, b) => median(times[a]) - median(times[b]));
  const ownLoss = countEscaped(await endCentres(scenario)) / scenario.entityCount;
  const more = (name) => [
    percent(others[name]?.lost ?? ownLoss),
    name in others ? '' : speedUp(times[fastest], times[name]),
  ];
  return [
    [title, 'median', 'entity-ticks/s', 'spread', 'lost', `times ${fastest.split(',')[0]}`],
    ...Object.keys(times).map((name) => [...rowOf(name), ...more(name)]),
    ...rejected,
  ];
}

/** The balls start low, so that many meet the ground in so short a run. */
async function terrain() {
  const position = { min: [1, 12, 1], max: [127, 40, 127] };
  return engines(
    `10,000 balls, 100 ticks, on ${LAND_NAME}`,
    await sceneOf(await landInRoom(), 100, { ...SWEPT, position })(10_000),
    3,
  );
}

async function items() {
  const [count, ticks] = [1000, 100];
  const position = { min: [32, 90, 16], max: [224, 100, 160] };
  const entities = [{ preset: 'item', count, position, velocity: within(0.5) }];
  const scenario = await loadScenario({ ticks, world: await land(), entities });
  const [runModel, ownEnds] = [await plainItems(scenario), await endCentres(scenario)];
  const isAlike = (end, index) => end.every((value, axis) => Math.abs(value - ownEnds[index][axis]) < 0.01);
  const alike = runModel().positions.filter(isAlike).length / count;
  if (alike < 0.9) throw new Error(`Only ${percent(alike)} of the items end alike, so the work is not the same.`);
  const [title, model] = [`1,000 items, 100 ticks, on ${LAND_NAME}`, 'the plain model'];
  const { times, rowOf } = await race(title, 3, { tickfall: scenario }, { [model]: { run: () => runModel().seconds } });
  const more = (name) => (name === model ? [] : [percent(alike), speedUp(times[model], times[name])]);
  return [
    [title, 'median', 'entity-ticks/s', 'spread', 'end alike', 'times the model'],
    ...Object.keys(times).map((name) => [...rowOf(name), ...more(name)]),
  ];
}

const inArenaWith = (fields) => inArena({ ...SWEPT, ...fields })(10_000, 100);
const words = process.argv.slice(2);
await runParts(
  {
    loops,
    apart: async () => engines('10,000 balls, 100 ticks', await inArenaWith({})),
    colliding: async () => engines('The same, colliding', await inArenaWith({ collideEntities: true })),
    terrain,
    items,
    pit,
    silo,
  },
  words.filter((word) => word !== '--chart'),
);
const arenaPanels = panels.filter(({ title }) => !title.endsWith(LAND_NAME));
if (words.includes('--chart'))
  writeFileSync(new URL('../docs/pictures/speed.svg', import.meta.url), chartOf(arenaPanels));
