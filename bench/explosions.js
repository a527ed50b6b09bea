// The worst case of explosions: each one pushes all the TNT that has not yet exploded.
import { createWorld } from 'tickfall';
import { seconds } from '../dist/src/cli/layout.js';
import { interleaved, median } from './measure.js';

const COUNT = 1000;
const FUSE_TICKS = 80;

/** Returns the seconds of each tick, up to the end of the fuse. */
async function burnFuses() {
  const world = await createWorld({ ground: 0 });
  for (let index = 0; index < COUNT; index++) world.spawn({ preset: 'tnt', position: [0.5, 0, 0.5] });
  const times = Array.from({ length: FUSE_TICKS }, () => {
    const startedMs = performance.now();
    world.step();
    return (performance.now() - startedMs) / 1000;
  });
  if (world.events.filter(({ type }) => type === 'explode').length !== COUNT) throw new Error('Some did not explode.');
  return times;
}

export async function explosions() {
  const { rounds } = await interleaved(5, { rounds: burnFuses });
  const fuses = rounds.map((times) => times.slice(0, -1).reduce((sum, time) => sum + time));
  return [
    ['In a live world', 'the 79 ticks before', 'the tick in which all explode'],
    ['1,000 TNT on one point', seconds(median(fuses)), seconds(median(rounds.map((times) => times.at(-1))))],
  ];
}
