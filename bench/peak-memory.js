// Reads and runs a scenario in a process of its own, and prints the times and the most memory that it ever held.
import { loadScenario, runScenario } from 'tickfall/node';
import { withEntityCount } from '../dist/src/tools/run/benchmark.js';

const { scenario, entities, ticks } = JSON.parse(process.argv[2]);
const startedMs = performance.now();
const loaded = await loadScenario(scenario);
const { simulateSeconds, threads } = await runScenario(withEntityCount(loaded, entities), { ticks });
const wholeSeconds = (performance.now() - startedMs) / 1000;
const sections = loaded.terrain.grid.sections.size;
console.log(
  JSON.stringify({
    simulateSeconds,
    wholeSeconds,
    threads,
    sections,
    peakBytes: process.resourceUsage().maxRSS * 1024,
  }),
);
