import { expect, test } from 'vitest';
import { Pace } from '../../../dist/src/batch/gpu/pace.js';

const SMALL = { lanes: 131_072, meanCells: 1, mostCells: 1, speed: 0.5, acceleration: 0, sensors: 0 };
const firstSlice = (load) => new Pace({ ...SMALL, ...load }, false).sliceAt(0);

test('a dispatch has fewer ticks for entities that are fast, may become so, are large, or have many sensors', () => {
  expect(firstSlice({})).toEqual({ ticks: 64, lanes: 131_072 });
  const ticks = [{ speed: 16 }, { acceleration: 3 }, { mostCells: 64 }, { sensors: 248 }].map(
    (load) => firstSlice(load).ticks,
  );
  expect(ticks).toEqual([4, 1, 16, 2]);
});

test('where one tick is too much, it has fewer lanes', () => {
  expect(firstSlice({ meanCells: 4096, mostCells: 4096, speed: 199 })).toEqual({ ticks: 1, lanes: 64 });
});

test('it follows the time that dispatches take, within a bound', () => {
  const pace = new Pace(SMALL, false);
  pace.noteDispatch(400);
  expect(pace.sliceAt(0).ticks).toBe(16);
  for (let quick = 0; quick < 20; quick++) pace.noteDispatch(0);
  expect(pace.sliceAt(0).ticks).toBe(512);
});
