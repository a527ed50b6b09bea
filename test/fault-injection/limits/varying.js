// The limits of sweeps that vary files, of search and of fit.
import { writeFileSync } from 'node:fs';
import { fit, runSweep, search } from 'tickfall/node';
import { writeRepeated } from './big-files.js';

const BALL = { position: [0, 3, 0], gravity: 0 };
const SPEEDS = { 'velocity.x': { min: 0, max: 0.01 } };
const OBSERVED = [0, 1, 2].map((tick) => ({ tick, x: 0, y: 3, z: 0 }));

const listOf = (length, itemAt) => Array.from({ length }, (_, index) => itemAt(index));
const sceneOf = (vary, entities = [BALL]) => ({ ticks: 2, entities, sweep: { vary } });

/** The ball was seen to stand still, so each fit must find a velocity of 0. */
async function fittedVelocity(options, vary = SPEEDS) {
  return (await fit(sceneOf(vary), { budget: 1000, observed: OBSERVED, ...options })).best['velocity.x'];
}

const ofFile = { gives: 0, use: () => fittedVelocity({ observed: 'seen.csv' }) };

export const VARYING_LIMITS = {
  'varied files': {
    most: 64,
    refusal: /64 ways/,
    prepare: (count) => listOf(count, (x) => writeFileSync(`${x}.csv`, `x,y,z\n${x},3,0\n`)),
    use: async (count) =>
      (await runSweep(sceneOf({ file: listOf(count, (x) => `${x}.csv`) }, [{ file: '0.csv' }]))).rows,
  },
  'keys of a search': {
    most: 32,
    refusal: /32 keys/,
    gives: true,
    use: async (count) => {
      const vary = Object.fromEntries(listOf(count, (index) => [`entities.${index}.speed`, { min: 0, max: 1 }]));
      const scenario = sceneOf(vary, Array(count).fill(BALL));
      return (await search(scenario, { greatest: 'z', budget: 1000 })).launches > 0;
    },
  },
  'budget of a search': {
    most: 100_000_000,
    refusal: /budget.* 100,000,000/,
    gives: 2,
    use: async (budget) => (await search(sceneOf({ speed: [1, 2] }), { greatest: 'z', budget })).best.speed,
  },
  'budget of a fit': {
    most: 100_000_000,
    refusal: /budget.* 100,000,000/,
    gives: 0,
    use: (budget) => fittedVelocity({ budget }),
  },
  'combinations of a fit': {
    most: 1024,
    refusal: /1,024/,
    gives: 0,
    use: (count) => fittedVelocity({ budget: 100_000 }, { 'velocity.x': listOf(count, (index) => index / 100) }),
  },
  'observed rows': {
    most: 10_000,
    refusal: /10,000 rows/,
    // The id is a row's number here, as a database exports it.
    prepare: (rows) =>
      writeFileSync('seen.csv', `id,tick,x,y,z\n${listOf(rows, (tick) => `${tick},${tick},0,3,0\n`).join('')}`),
    ...ofFile,
  },
  'observed rows in a list': {
    most: 10_000,
    refusal: /10,000/,
    gives: 0,
    use: (rows) => fittedVelocity({ observed: listOf(rows, (tick) => ({ ...OBSERVED[0], tick })) }),
  },
  'observed ticks': {
    most: 72_000,
    refusal: /72,000 ticks/,
    prepare: (ticks) => writeFileSync('seen.csv', `tick,x,y,z\n0,0,3,0\n${ticks},0,3,0\n`),
    ...ofFile,
  },
  'observed file': {
    most: 16 * 2 ** 20,
    refusal: /16 MiB/,
    prepare: (bytes) => writeRepeated('seen.csv', bytes, 'tick,x,y,z\n0,0,3,0\n2,0,3,0\n', `# ${'note '.repeat(20)}\n`),
    ...ofFile,
  },
};
