// Runs a scenario in a process of its own, and prints the most memory that the process ever held.
import { loadScenario, runScenario } from 'tickfall/node';
import { withEntityCount } from '../dist/src/run/benchmark.js';

const [file, entities, ticks] = process.argv.slice(2);
const { simulateSeconds, threads } = await runScenario(withEntityCount(await loadScenario(file), Number(entities)), {
  ticks: Number(ticks),
});
console.log(JSON.stringify({ simulateSeconds, threads, peakBytes: process.resourceUsage().maxRSS * 1024 }));
