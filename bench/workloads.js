// Times the everyday workloads, alone or in turn with another build of tickfall.
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { rate, seconds } from '../dist/src/cli/layout.js';
import { WORKLOADS } from './everyday.js';
import { LAND_NAME } from './land.js';
import { interleaved, median, speedUp } from './measure.js';

/** A package can resolve its own name, so this finds a build's entry points wherever it keeps them. */
async function libraryIn(folder) {
  const { resolve: locate } = createRequire(resolve(folder, 'package.json'));
  const entry = (name) => import(pathToFileURL(locate(name)));
  return { ...(await entry('tickfall')), ...(await entry('tickfall/node')) };
}

/** A contender that prepares afresh, times only the work, and remembers how much of it there was. */
function cpuTimer(prepare, library) {
  const run = async () => {
    const work = await prepare(library);
    const started = process.cpuUsage();
    run.amount = await work();
    const { user, system } = process.cpuUsage(started);
    return (user + system) / 1e6;
  };
  return run;
}

export async function workloads({ against, only = '', rounds = 5 }) {
  const chosen = Object.entries(WORKLOADS).filter(([name]) => name.includes(only));
  if (chosen.length === 0) throw new Error(`--only must be part of one of: ${Object.keys(WORKLOADS).join(', ')}.`);
  if (!(Number(rounds) >= 1)) throw new Error('--rounds must be 1 or more.');
  const ownLibrary = await libraryIn(fileURLToPath(new URL('..', import.meta.url)));
  const otherLibrary = against && (await libraryIn(against));
  const rows = [
    [`Land is ${LAND_NAME}`, 'CPU time', 'a second', 'of', ...(against ? ['other build', 'times as fast'] : [])],
  ];
  for (const [name, { unit, prepare }] of chosen) {
    const runs = { own: cpuTimer(prepare, ownLibrary), ...(against && { other: cpuTimer(prepare, otherLibrary) }) };
    const { own, other } = await interleaved(Number(rounds), runs);
    const comparison = other ? [seconds(median(other)), speedUp(other, own)] : [];
    rows.push([name, seconds(median(own)), rate(runs.own.amount / median(own)), unit, ...comparison]);
  }
  return rows;
}
