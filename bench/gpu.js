// The GPU back end beside the CPU's threads. On a software adapter it takes few balls, and shows only that this runs.
import { runScenario } from 'tickfall/node';
import { rate, seconds } from '../dist/src/cli/layout.js';
import { grouped } from '../dist/src/core/words.js';
import { interleaved, median } from './measure.js';
import { inArena, SCOREBOARD, SWEPT } from './scenes.js';

export async function gpu() {
  const { adapter, problem } = await runScenario({ entities: [] }, { backend: 'gpu' }).catch((error) => error);
  if (!adapter) return [[problem]];
  const count = adapter.isSoftware ? 512 : 8_000_000;
  const rows = [
    [`${grouped(count)} balls, 1,000 ticks, ${adapter.name}`, 'whole run', 'entity-ticks/s', 'with starting'],
  ];
  for (const [rule, fields] of Object.entries({ scoreboard: SCOREBOARD, swept: SWEPT })) {
    const [scenario, results] = [await inArena(fields)(count), []];
    const timed = (backend) => async () => {
      const startedMs = performance.now();
      results.push(await runScenario(scenario, { backend }));
      return (performance.now() - startedMs) / 1000;
    };
    const times = await interleaved(3, { gpu: timed('gpu'), cpu: timed('cpu') });
    if (results.some(({ hash }) => hash !== results[0].hash)) throw new Error('The back ends differ.');
    for (const [backend, calls] of Object.entries(times)) {
      const own = results.filter((result) => result.backend === backend);
      const time = median(own.map(({ simulateSeconds }) => simulateSeconds));
      const name = `arena/${rule}, ${backend}, threads: ${own[0].threads}`;
      rows.push([name, seconds(time), rate(own[0].awakeEntityTicks / time), seconds(median(calls))]);
    }
  }
  return rows;
}
