// Sweeps into the arena, each as a whole process of the command: start, reading, threads and the Parquet file.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'yaml';
import { seconds } from '../dist/src/cli/layout.js';
import { shippedScenario } from '../dist/src/formats/scenario/shipped.js';
import { interleaved, median } from './measure.js';
import { ARENA_FILE } from './scenes.js';

const COMMAND = fileURLToPath(new URL('../bin/tickfall.js', import.meta.url));
const PRINT_PEAK = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';

export async function sweeps() {
  const folder = mkdtempSync(join(tmpdir(), 'tickfall-bench-'));
  const [peaks, ownTimes] = [{}, {}];
  const contender = (name, fields, speeds = 100) => {
    const scenario = parse(readFileSync(shippedScenario('arena-sweep'), 'utf8'));
    scenario.world.import[0].file = ARENA_FILE;
    scenario.sweep.vary.speed.count = speeds;
    Object.assign(scenario.entities[0], fields);
    return () => {
      writeFileSync(join(folder, 'sweep.json'), JSON.stringify(scenario));
      const startedMs = performance.now();
      const words = ['--import', PRINT_PEAK, COMMAND, 'sweep', 'sweep.json', '--out', 'rows.parquet', '--json'];
      const [summary, peakKibibytes] = execFileSync(process.execPath, words, { cwd: folder, encoding: 'utf8' }).split(
        '\n',
      );
      if (JSON.parse(summary).kept !== speeds * 10_000) throw new Error('The sweep lost rows.');
      ownTimes[name] = [...(ownTimes[name] ?? []), JSON.parse(summary).seconds];
      peaks[name] = Math.max(peaks[name] ?? 0, peakKibibytes * 1024);
      return (performance.now() - startedMs) / 1000;
    };
  };
  const kinds = {
    'a million default balls': {},
    'a million snowballs': { preset: 'snowball' },
    'a million items': { preset: 'item' },
    'a million balls that soon slide': { restitution: 0.3 },
  };
  const many = 'ten million default balls';
  try {
    const times = {
      ...(await interleaved(
        5,
        Object.fromEntries(Object.entries(kinds).map(([name, fields]) => [name, contender(name, fields)])),
      )),
      [many]: [contender(many, {}, 1000)()],
    };
    const rows = Object.entries(times).map(([name, each]) => [
      name,
      seconds(median(ownTimes[name])),
      seconds(median(each)),
      seconds(Math.max(...each)),
      `${Math.round(peaks[name] / 1e6)} MB`,
    ]);
    return [['Launches of 200 ticks, to Parquet', 'the sweep', 'whole process', 'slowest', 'peak memory'], ...rows];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
