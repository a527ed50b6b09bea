// The scenes of the benchmarks, each as a function from a count of entities to a scenario.
import { dirname, join } from 'node:path';
import { loadScenario } from 'tickfall/node';
import { shippedScenario } from '../dist/src/formats/scenario/shipped.js';

export const ARENA_FILE = join(dirname(shippedScenario('arena-swept')), 'arena.schem');
export const ARENA = { import: [{ file: ARENA_FILE }] };
export const within = (most) => ({ min: [-most, -most, -most], max: [most, most, most] });

const IN_ARENA = { position: { min: [1, 1, 1], max: [127, 63, 127] }, velocity: within(0.5) };
export const HIGH_IN_ARENA = { ...IN_ARENA, position: { min: [1, 20, 1], max: [127, 63, 127] } };
export const LIVELY = { gravity: 0.002, restitution: 0.95, bounceFriction: 0 };
export const SWEPT = { ...IN_ARENA, ...LIVELY };
export const SCOREBOARD = { ...IN_ARENA, preset: 'classic' };
export const BURST = { position: [0, 5, 0], velocity: within(0.2) };

export const pitOf = (side) => ({
  ground: 0,
  fill: [
    { from: [-1, 0, -1], to: [side, 60, side], block: 'glass' },
    { from: [0, 0, 0], to: [side - 1, 60, side - 1], block: 'air' },
  ],
});
export const inPit = (side) => ({ position: { min: [0, 1, 0], max: [side, 25, side] } });

/** Each entry has its `share` of the count. */
export function scene(world, ticks, ...entries) {
  return (count, ownTicks = ticks) =>
    loadScenario({
      ticks: ownTicks,
      world,
      entities: entries.map(({ share = 1, ...fields }) => ({ count: Math.round(share * count), ...fields })),
    });
}

export const inArena = (...entries) => scene(ARENA, 1000, ...entries);

const AIMED = { position: HIGH_IN_ARENA.position, yaw: { min: -180, max: 180 }, pitch: { min: -60, max: 10 } };

/** By name: a count, and the scene. */
export const SCENES = {
  'free flight, no terrain': [65_536, scene({}, 1000, SWEPT)],
  'the same with drag': [65_536, scene({}, 1000, { ...SWEPT, drag: 0.001 })],
  'arrows at 3 to 10 blocks a tick': [65_536, inArena({ ...AIMED, preset: 'arrow', speed: { min: 3, max: 10 } })],
  'six presets, mixed': [
    65_536,
    inArena(
      ...['ball', 'classic', 'item', 'snowball', 'player'].map((preset) => ({
        ...HIGH_IN_ARENA,
        preset,
        share: 1 / 6,
      })),
      // Explosions would make all the entities one world, and have a benchmark of their own.
      { ...HIGH_IN_ARENA, preset: 'tnt', power: 0, share: 1 / 6 },
    ),
  ],
  '99% asleep': [
    65_536,
    scene(
      { ground: 0 },
      1000,
      { share: 0.99, position: { min: [0, 0, 0], max: [999, 0, 999] } },
      { ...SWEPT, share: 0.01 },
    ),
  ],
};
