import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import {
  aim,
  exportDatapack,
  exportView,
  loadScenario,
  runBenchmark,
  runScenario,
  runSweep,
  sweep,
} from 'tickfall/node';
import { schematic, tag, writeRepeated } from './big-files.js';

const MIB = 2 ** 20;
const EARLIER_BENCHMARK = new URL('../../fixtures/bench-0.1.0.json', import.meta.url);
const BALL = { position: [0, 3, 0] };
const CLOUD = { position: { min: [0, 0, 0], max: [300, 300, 300] } };
const BUCKET = { name: 'bucket', min: [-1, 0, -1], max: [1, 1, 1] };

const scene = (entities, more) => ({ ticks: 2, world: { ground: 0 }, entities, ...more });
const countOf = async (scenario, options) => (await runScenario(scenario, options)).entities;
const sweepOf = (vary, more) => scene([{ ...BALL, speed: 1 }], { sensors: [BUCKET], sweep: { vary, ...more } });
const pitches = (count) => ({ pitch: { from: -80, to: 0, count } });

const ENTRY = '{"position":[1,2,3]},\n';
const json = (row, tail) => (bytes) => writeRepeated('s.json', bytes, '{"ticks":1,"entities":[', row, tail);
const runs = (file) => async () => (await countOf(file)) > 1000;

/** A mistake in the largest file still gets its message. */
function damaged(most, prepare, message) {
  const use = () => assert.rejects(loadScenario('s.json'), { name: 'InputError', message }).then(() => most);
  return { most, prepare, use };
}

/** The whole would take many minutes, and needs no more memory than its start. */
async function startsRunning(scenario) {
  const controller = new AbortController();
  const onProgress = ({ share }) => share > 0.005 && controller.abort('started');
  return runScenario(scenario, { signal: controller.signal, onProgress }).catch((reason) => {
    if (reason !== 'started') throw reason;
    return reason;
  });
}

async function buildsUpTo(to) {
  const world = { fill: [{ from: [0, 0, 0], to, block: 'stone' }] };
  const scenario = scene([{ preset: 'classic', position: [0, 200, 0] }], { world });
  return (await exportDatapack(scenario, { out: 'pack.zip', terrain: true })).build.fills > 0;
}

/** A chequered map needs a command for each block. Long names and far coordinates make the commands long. */
async function fillsOfChequers(count) {
  const states = 'east=none,north=none,south=none,up=true,waterlogged=false,west=none';
  const Palette = tag.compound({
    [`minecraft:polished_blackstone_brick_wall[${states}]`]: tag.int(0),
    [`minecraft:cobbled_deepslate_wall[${states}]`]: tag.int(1),
  });
  const cells = Uint8Array.from(
    { length: 500_000 },
    (_, at) => (at + Math.floor(at / 100) + Math.floor(at / 10_000)) % 2,
  );
  writeFileSync('map.schem', schematic([100, 50, 100], { Palette, BlockData: tag.bytes(cells) }));
  const [at, above] = [0, 60].map((y) => [-29_000_000, y, -29_000_000]);
  const fill = Array(count - cells.length).fill({ from: above, to: above, block: 'stone' });
  const world = { origin: at, import: [{ file: 'map.schem', at }], fill };
  const scenario = scene([{ preset: 'classic', position: at.with(1, 200) }], { world });
  // The second of each must know the first as its own.
  for (const out of ['pack.zip', 'pack.zip', 'pack']) await exportDatapack(scenario, { out, terrain: true });
  return (await exportDatapack(scenario, { out: 'pack', terrain: true })).build.fills;
}

export const SCENARIO_LIMITS = {
  'ten times the arena': {
    most: 10_000_000,
    use: (count) => countOf(scene([{ ...CLOUD, count }], { ticks: 100 }), { out: 'out.parquet' }),
  },
  'ten times the sweep': {
    most: 10_000_000,
    use: async (count) =>
      (await runSweep(sweepOf(pitches(count), { target: 'bucket' }), { out: 'o.csv', report: 'o.html', best: 9 })).rows,
  },
  'entities of a run': {
    most: 2_000_000_000,
    refusal: /2,000,000,000/,
    gives: 'started',
    use: (count) => startsRunning(scene([BALL, { ...BALL, count: count - 1 }])),
  },
  'tries to place an entity': {
    most: 50_000,
    use: (tries) =>
      assert
        .rejects(countOf(scene([{ ...CLOUD, count: 1e6 }], { world: { ground: 400 } })), { message: /50,000 tries/ })
        .then(() => tries),
  },
  'ticks of a run': {
    most: 2_147_483_646,
    refusal: /2,147,483,646/,
    use: async (ticks) => (await runScenario(scene([BALL], { ticks }))).ticks,
  },
  'entities of a run that collide': {
    most: 1_000_000,
    refusal: /1,000,000/,
    use: (count) => countOf(scene([{ ...CLOUD, count, collideEntities: true }])),
  },
  'entities between those that collide': {
    most: 4_000_000,
    refusal: /4,000,000/,
    use: (count) => {
      const collider = { ...CLOUD, collideEntities: true };
      return countOf(scene([collider, { ...CLOUD, count: count - 2 }, collider]));
    },
  },
  'entities that explode': {
    most: 100_000,
    refusal: /100,000 entities that explode/,
    use: (count) => countOf(scene([{ ...CLOUD, count, preset: 'tnt', lifetime: 1, power: 0.5 }])),
  },
  'entities among explosions': {
    most: 4_000_000,
    refusal: /4,000,000 entities/,
    use: (count) =>
      countOf(
        scene([
          { ...BALL, preset: 'tnt', lifetime: 1 },
          { ...CLOUD, count: count - 1 },
        ]),
      ),
  },
  'earlier benchmark': {
    most: 16 * MIB,
    refusal: /16 MiB/,
    gives: 2,
    prepare: (bytes) => writeRepeated('earlier.json', bytes, readFileSync(EARLIER_BENCHMARK, 'latin1'), ' '),
    use: async () => {
      const options = { entities: [100], threads: [1], ticks: 2, repeat: 1, compare: 'earlier.json' };
      return (await runBenchmark(options)).comparison.rows.length;
    },
  },
  'sensors of a run': {
    most: 16_384,
    refusal: /16,384/,
    gives: 1000,
    use: (length) => {
      const sensors = Array.from({ length }, (_, x) => ({ name: `s${x}`, min: [x, 0, 0], max: [x + 1, 300, 300] }));
      return countOf(scene([{ ...CLOUD, count: 1000 }], { sensors }), { events: 'events.csv' });
    },
  },
  threads: {
    most: 256,
    refusal: /256/,
    use: async (threads) => (await runScenario(scene([{ ...BALL, count: 25_600 }]), { threads })).threads,
  },
  'chunk size': {
    most: 1_000_000,
    refusal: /1,000,000/,
    use: (count) => countOf(scene([{ ...CLOUD, count }]), { chunkSize: count, verify: 'all', out: 'out.csv' }),
  },
  'rows of a trace': {
    most: 5_000_000,
    refusal: /5,000,000/,
    gives: 1,
    use: (rows) => countOf(scene([{ ...BALL, restitution: 1 }], { ticks: rows - 1 }), { trace: 'trace.parquet' }),
  },
  'events of an entity': {
    most: 5_000_000,
    refusal: /5,000,000/,
    gives: 1,
    use: (ticks) => {
      const world = { ground: 0, fill: [{ from: [0, 1, 0], to: [0, 1, 0], block: 'stone' }] };
      const ball = { position: [0.5, 0.25, 0.5], size: 0.5, velocity: [0, 0.5, 0], gravity: 0, restitution: 1 };
      return countOf({ ticks, world, entities: [ball] }, { events: 'events.csv' });
    },
  },
  'launches of a sweep': {
    most: 1_000_000_000,
    refusal: /1,000,000,000/,
    gives: -80,
    use: async (count) => {
      for await (const row of sweep(sweepOf(pitches(count)))) return row.pitch;
    },
  },
  repeats: {
    most: 100_000,
    refusal: /100,000/,
    gives: 200_002,
    use: async (repeats) =>
      (await runSweep(sweepOf(pitches(2), { repeats, spread: { pitch: 2 }, target: 'bucket' }))).launches,
  },
  'best rows': {
    most: 100_000,
    refusal: /100,000/,
    use: async (best) =>
      (await runSweep(sweepOf(pitches(1_000_000)), { best, greatest: 'pitch', out: 'o.csv', report: 'o.html' })).kept,
  },
  'varied yaw': {
    most: 20_000,
    refusal: /20,000/,
    use: async (yaw) => (await sweep(sweepOf({ yaw: [yaw] })).next()).value.yaw,
  },
  'flight of aim': {
    most: 100_000,
    refusal: /100,000/,
    gives: 1,
    use: async (ticks) =>
      (await aim(scene([{ ...BALL, speed: 0.001, gravity: 0 }]), { to: [99, 3, 0], ticks })).solutions.length,
  },
  datapack: {
    most: 10_000,
    refusal: /10,000/,
    use: async (count) => {
      const scenario = scene([{ ...CLOUD, count, preset: 'classic', restitution: { min: 0.1, max: 0.9 } }]);
      // The second of each must know the first as its own.
      for (const out of ['pack.zip', 'pack.zip', 'pack']) await exportDatapack(scenario, { out });
      return (await exportDatapack(scenario, { out: 'pack' })).entities;
    },
  },
  'blocks that a pack builds': {
    most: 16_000_000,
    step: 160_000,
    refusal: /16,000,000 blocks/,
    gives: true,
    use: (blocks) => buildsUpTo([399, blocks / 160_000 - 1, 399]),
  },
  'columns that a pack builds': {
    most: 4096,
    refusal: /4,096 columns/,
    gives: true,
    use: (columns) => buildsUpTo([32 * Math.ceil(columns / 64) - 1, 0, 2047]),
  },
  'commands that a pack builds with': { most: 500_000, refusal: /500,000 commands/, use: fillsOfChequers },
  viewer: {
    most: 1_000_000,
    refusal: /1,000,000/,
    gives: 'page.html',
    prepare: (count) => {
      writeFileSync('s.json', JSON.stringify(scene([{ file: 'rows.csv' }])));
      writeFileSync('rows.csv', `x,y,z\n${'1.5,2.5,3.5\n'.repeat(count)}`);
    },
    use: async () => (await exportView('s.json', { html: 'page.html' })).html,
  },
  'JSON file': {
    most: 16 * MIB,
    refusal: /16 MiB/,
    gives: true,
    prepare: json(ENTRY, '{"position":[1,2,3]}]}'),
    use: runs('s.json'),
  },
  'JSON file with a bad last field': damaged(16 * MIB, json(ENTRY, '{}]}'), /entities\[\d+\].position: is missing/),
  'JSON file of bad entries': damaged(16 * MIB, json('1,', '1]}'), /entities\[0\]: cannot be 1/),
  'JSON file that is cut off': damaged(16 * MIB, json(ENTRY, '{"posi'), /^s.json:\d+: not valid JSON/),
  'YAML file': {
    most: MIB,
    refusal: /1,048,576 characters/,
    gives: true,
    prepare: (bytes) => writeRepeated('s.yaml', bytes, 'ticks: 1\nentities:\n', '- position: [1,2,3]\n'),
    use: runs('s.yaml'),
  },
  'YAML file of stray brackets': damaged(MIB, json('}', ''), /not valid YAML/),
  'YAML file of open brackets': damaged(MIB, json('[', ''), /Nest it less deeply/),
  'YAML file of keys': damaged(
    MIB,
    () => writeFileSync('s.json', Array.from({ length: 100_000 }, (_, key) => `k${key}: 1\n`).join('')),
    /k0: unknown key/,
  ),
  'values of aliases': {
    most: 1_000_000,
    step: 10,
    refusal: /1,000,000 values/,
    gives: 100_001,
    prepare: (values) =>
      writeFileSync(
        's.yaml',
        `entities:\n- &ten { position: [1, 2, 3], yaw: 0, speed: 1 }\n${'- *ten\n'.repeat(values / 10)}`,
      ),
    use: () => countOf('s.yaml', { ticks: 1 }),
  },
  'lines of a CSV file': {
    most: 10_000_000,
    refusal: /10,000,000 lines/,
    prepare: (lines) => writeRepeated('rows.csv', 6 + 6 * lines, 'x,y,z\n', '1,2,3\n'),
    use: () => countOf(scene([{ file: 'rows.csv' }])),
  },
  'CSV file': {
    most: 500 * MIB,
    refusal: /500 MiB/,
    gives: true,
    prepare: (bytes) =>
      writeRepeated('rows.csv', bytes, 'x,y,z,vx,vy,vz\n', '100.12345,20.12345,300.12345,0.12345,-0.12345,0.12345\n'),
    use: runs(scene([{ file: 'rows.csv' }])),
  },
};
