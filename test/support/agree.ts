// Plays seeded scripts to the kernel and the reference.
import fc from 'fast-check';
import { expect } from 'vitest';
import { hasEnded } from '../reference/tick.ts';
import { ReferenceWorld, units } from '../reference/world.ts';
import { callFor } from './acts.ts';
import { runs } from './scenes.ts';
import { createDebugWorld, createQuietWorld } from './worlds.ts';

function stateOf(world, id) {
  const { position, velocity, state, bounces } = world.get(id);
  return { id, p: position.map(units), v: velocity.map(units), state, bounces };
}

/** Plays one script to the reference and the kernel, compares all after each step, and notes what happened. */
async function compare({ options, fills, sensors = [], entities, steps }, seen) {
  const [world, reference] = [await createDebugWorld(options), new ReferenceWorld(options)];
  // The kernel takes short cuts for entities that report nothing, so those must agree too. It is the release build.
  const quiet = await createQuietWorld(options);
  const worlds = [world, quiet, reference];
  const edit = ({ from, to, block }) => worlds.map((each) => each.fill(from, to, block));
  fills.forEach(edit);
  for (const sensor of sensors) for (const each of worlds) each.addSensor(sensor);
  const spawn = (fields) => expect(new Set(worlds.map((each) => each.spawn(fields))).size).toBe(1);
  const living = () => reference.entities.filter((entity) => !hasEnded(entity));
  entities.forEach(spawn);
  for (const { ticks, edits = [], removals = [], arrivals = [], acts = [] } of steps) {
    edits.forEach(edit);
    for (const pick of removals) {
      const victim = living()[pick % living().length];
      if (victim) for (const each of worlds) each.remove(victim.id);
    }
    arrivals.forEach(spawn);
    for (const act of acts) {
      const call = callFor(act, world);
      if (call) for (const each of worlds) each[call[0]](...call.slice(1));
    }
    const alive = living();
    for (const each of worlds) each.step(ticks);
    const expected = alive.map(({ id, p, v, state, bounces }) => ({ id, p, v, state, bounces }));
    expect(alive.map(({ id }) => stateOf(world, id))).toEqual(expected);
    expect(quiet.hash()).toBe(world.hash());
    const events = world.events.map(({ position, velocity, point, speed: _speed, tag: _tag, ...rest }) => ({
      ...rest,
      ...(point && { point: point.map(units) }),
      p: position.map(units),
      v: velocity.map(units),
    }));
    expect(events).toEqual(reference.events);
    for (const { type, state } of [...events, ...alive]) seen.add(type ?? state);
  }
}

export async function agree(count, scene, mustSee) {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(fc.record(scene), (drawn) => compare(drawn, seen)),
    runs(count),
  );
  expect([...seen]).toEqual(expect.arrayContaining(mustSee));
}
