// Seeded random things that a host does between steps. An act names its entity or sensor by a number, from which
// `callFor` picks one that the world has.
import fc from 'fast-check';
import { between, fillOf, listOf, REACH, vectorOf } from './scenes.ts';

const some = (...values) => fc.constantFrom(...values);
const NAMES = ['a', 'b', 'c', 'd', 'e', 'player 1', 'игрок'];

const placeIn = (reach) => fc.oneof(vectorOf(between(-reach, reach - 1)), vectorOf(between(-reach, reach - 1, 12500)));

const sensorIn = (reach = REACH) =>
  fc
    .tuple(
      some(...NAMES),
      placeIn(reach),
      vectorOf(some(0.00001, 0.25, 1, 2, 4, 9)),
      some('report', 'report', 'stick', 'remove'),
    )
    .map(([name, min, size, onEnter]) => ({
      name,
      min,
      max: min.map((each, axis) => Math.round((each + size[axis]) * 1e5) / 1e5),
      onEnter,
    }));

export const sensorsIn = (reach) =>
  fc.uniqueArray(sensorIn(reach), { selector: ({ name }) => name, minLength: 2, size: 'max', maxLength: 6 });

const act = (kind, fields) => fc.record({ kind: some(kind), pick: fc.nat(), ...fields });

export const pushesIn = (reach = REACH) => [
  act('setPosition', { argument: placeIn(reach) }),
  act('setVelocity', { argument: fc.oneof(some([0, 0, 0]), vectorOf(between(-1, 1))) }),
  act('applyImpulse', { argument: vectorOf(between(-1, 1).map((each) => each / 1000)) }),
  act('applyImpulse', { argument: vectorOf(between(-0.05, 0.05)) }),
  act('applyRadialImpulse', {
    argument: fc.record({
      position: placeIn(reach),
      radius: between(1, 6),
      strength: between(-0.001, 0.002),
      falloff: some('linear', 'none'),
    }),
  }),
];

export const sensorActsIn = (reach = REACH) => [
  act('addSensor', { argument: sensorIn(reach) }),
  act('moveSensor', { argument: sensorIn(reach) }),
  act('nudgeSensor', { argument: vectorOf(between(-0.5, 0.5, 12500)) }),
  act('removeSensor'),
];

/** What makes sensors hit boxes. `sweepOver` takes one to an entity, so that they meet often. */
export const hitBoxActs = [
  act('addSensor', { argument: fc.tuple(sensorIn(), some(1, 2, 3)).map(([sensor, mask]) => ({ ...sensor, mask })) }),
  act('sweepSensor', { argument: vectorOf(between(-2, 2, 12500)) }),
  act('sweepOver', { argument: vectorOf(between(-1.5, 0.5, 12500)) }),
];

export const changeActs = [
  act('steer', {
    argument: fc.record({ forward: some(0, 1, -0.5), yaw: some(0, 33, -90), jump: fc.boolean(), sprint: fc.boolean() }),
  }),
  act('set', {
    argument: some(
      { collisionLayers: 2 },
      { collisionLayers: null },
      { ignore: null, ignoreTicks: null },
      { lifetime: 20, power: 1 },
      { delay: 2 },
      { gravity: 0.01 },
      { tag: 7 },
      { preset: 'player' },
      { preset: 'ball', size: 0.9 },
      { preset: 'ball', collideEntities: true },
    ),
  }),
  act('explode', { argument: fc.record({ position: placeIn(REACH), power: some(1, 4) }) }),
];

/** The eight sections that meet at 0, with a few blocks near there. */
export function sectionActs(blocks) {
  const section = vectorOf(some(-1, 0));
  const palette = ['air', ...Object.keys(blocks)];
  const cell = fc.tuple(vectorOf(some(0, 1, 2, 13, 14, 15)), fc.nat(palette.length - 1));
  const dataOf = (cells) => {
    const indices = new Uint8Array(4096);
    for (const [[x, y, z], index] of cells) indices[256 * y + 16 * z + x] = index;
    return { palette, blocks: indices };
  };
  const load = act('loadSection', { section, argument: listOf(cell, 0, 40).map(dataOf) });
  return [load, load, act('unloadSection', { section })];
}

export const spawnAct = (entity) => act('spawn', { argument: entity });
export const removeAct = act('remove');
export const fillAct = (blocks) => act('fill', { argument: fillOf(blocks) });

const isLiving = (world, entity) => !['lost', 'removed'].includes(world.get(entity).state);

/** The name of a method and its arguments, or nothing where the world has nothing for the act. */
export function callFor({ kind, pick, argument, section }, world) {
  const from = (list) => list[pick % list.length];
  const sensor = from(world.sensors);
  const entity = from([...world.entities].filter((each) => isLiving(world, each)));
  const shifted = (corner) => corner.map((each, axis) => Math.round((each + argument[axis]) * 1e5) / 1e5);
  switch (kind) {
    case 'spawn':
      return [kind, sensor && pick % 3 === 0 ? { ...argument, ignore: sensor.name } : argument];
    case 'shoot':
      return sensor && ['spawn', { ...argument, position: sensor.max, ignore: sensor.name, ignoreTicks: pick % 4 }];
    case 'steer': {
      const isWalker = (each) => isLiving(world, each) && world.fieldsOf(each).preset === 'player';
      const walker = from(
        [...world.entities].filter((each) => isWalker(each) && world.fieldsOf(each).contact === 'game'),
      );
      return walker !== undefined && [kind, walker, argument];
    }
    case 'sweepSensor':
      return sensor && ['moveSensor', sensor.name, shifted(sensor.min), shifted(sensor.max), { sweep: true }];
    case 'sweepOver': {
      if (!sensor || entity === undefined) return undefined;
      const min = shifted(world.get(entity).position);
      const isInRange = min.every((each) => Math.abs(each) < 19_000);
      return isInRange && ['moveSensors', [sensor.name], [...min, ...min.map((each) => each + 1.5)], { sweep: true }];
    }
    case 'fill':
      return [kind, argument.from, argument.to, argument.block];
    case 'setBlock':
      return [kind, argument.position, argument.block];
    case 'setBlockBeside': {
      const beside = (coordinate, axis) => Math.floor(coordinate + argument.offset[axis]);
      return entity !== undefined && ['setBlock', world.get(entity).position.map(beside), argument.block];
    }
    case 'clearAround': {
      const corner = (offset) => world.get(entity).position.map((each) => Math.floor(each + offset));
      return entity !== undefined && ['fill', corner(-0.6), corner(0.6), 'air'];
    }
    case 'spawnMany':
      return [kind, argument];
    case 'removeMany':
      return [kind, world.entities.filter((each) => (each + pick) % 5 === 0)];
    case 'reimport':
      return ['importEntities', world.exportEntities(world.entities.filter((each) => (each + pick) % 3 === 0))];
    case 'preview':
      return entity !== undefined && [kind, entity, pick % 50];
    case 'loadSection':
    case 'unloadSection':
      return [kind, section, argument];
    case 'explode':
    case 'applyRadialImpulse':
      return [kind, argument];
    case 'addSensor':
      return !world.sensors.some(({ name }) => name === argument.name) && [kind, argument];
    case 'moveSensor':
      return sensor && [kind, sensor.name, argument.min, argument.max];
    case 'nudgeSensor':
      return sensor && ['moveSensor', sensor.name, shifted(sensor.min), shifted(sensor.max)];
    case 'removeSensor':
      return sensor && [kind, sensor.name];
    default:
      // An impulse may not take an entity past the speed limit.
      return (
        entity !== undefined && Math.max(...world.get(entity).velocity.map(Math.abs)) < 140 && [kind, entity, argument]
      );
  }
}
