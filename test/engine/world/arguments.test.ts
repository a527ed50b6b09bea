import { createWorld, InputError } from 'tickfall';
import { expect, test } from 'vitest';

const HERE = [0, 5, 0];
const NAN = [0, Number.NaN, 0];
const FAR = [20_001, 0, 0];
const [BALL, ENDED, STALE] = [0, 1, 9];
const sensor = (fields) => ({ name: 'new', min: [0, 0, 0], max: [1, 1, 1], ...fields });
const blast = (fields) => ({ position: HERE, radius: 3, strength: 1, ...fields });

test.each([
  ['spawn', [{ position: HERE, ignore: 'gaol' }], 'ignore: no sensor is named "gaol". Did you mean "goal"?'],
  ['spawnMany', [[{ position: HERE }, { position: NAN }]], 'entities[1].position[1]: cannot be NaN'],
  ['spawnMany', [{ positions: [0, 0, 0, 1] }], 'positions: has 4 numbers, and needs 6'],
  ['spawnMany', [{ positions: Float32Array.of(...HERE, ...NAN) }], 'positions[4]: cannot be NaN'],
  ['spawnMany', [{ positions: [...HERE, ...FAR] }], "set the world's origin"],
  ['spawnMany', [{ positions: [HERE, HERE, HERE] }], 'positions[0]: cannot be a list of 3'],
  ['spawnMany', [{ positions: HERE, velocities: [0, 201, 0] }], 'velocities[1]: cannot be 201'],
  ['spawnMany', [{ positions: HERE, tags: [0.5] }], 'tags[0]: cannot be 0.5'],
  ['spawnMany', [{ positions: HERE, velocities: 0 }], 'velocities: cannot be 0'],
  ['spawnMany', [{ positions: HERE, tags: [1], tag: 2 }], 'tag: cannot be given beside'],
  ['spawnMany', [{ position: HERE }], 'position: unknown key. Did you mean "positions"?'],
  ['spawnMany', [{ positions: new Float32Array(12_000_003) }], 'a world holds at most 4,000,000'],
  ['removeMany', [[BALL, STALE]], 'entities[1]: 9 is not in this world'],
  ['removeMany', [BALL], 'entities: cannot be 0. Use a list'],
  ['get', ['0'], 'entity: "0" is not in this world'],
  ['setPosition', [BALL, NAN], 'position[1]: cannot be NaN'],
  ['setPosition', [BALL, FAR], "set the world's origin"],
  ['setPosition', [ENDED, HERE], 'entity: 1 is removed, and can only be read'],
  ['setVelocity', [BALL, [Infinity, 0, 0]], 'velocity[0]: cannot be Infinity'],
  ['applyImpulse', [BALL, [0, 0, 201]], 'impulse: would make 201 blocks per tick on z'],
  ['applyImpulse', [STALE, HERE], 'entity: 9 is not in this world'],
  ['applyRadialImpulse', [blast({ radius: 0 })], 'radius: cannot be 0'],
  ['applyRadialImpulse', [blast({ strength: undefined })], 'strength: is missing'],
  ['readPositions', [[BALL], new Float64Array(2)], 'into: holds 2 numbers. Use one that holds 3.'],
  [
    'readVelocities',
    [[BALL], new Int32Array(3)],
    'into: cannot be a typed array. Use a Float64Array or a Float32Array.',
  ],
  ['readStates', [[STALE], new Uint8Array(1)], 'entities[0]: 9 is not in this world'],
  ['loadSection', [[0.5, 0, 0], { palette: ['stone'] }], 'section[0]: cannot be 0.5'],
  ['loadSection', [[1250, 0, 0], { palette: ['stone'] }], 'section: x = 20015 is over'],
  [
    'loadSection',
    [[0, 0, 0], { palette: ['air', 'stnoe'], blocks: new Uint8Array(4096) }],
    'palette[1]: "stnoe" is not a block',
  ],
  ['loadSection', [[0, 0, 0], { palette: ['air', 'stone'] }], 'blocks: cannot be undefined'],
  ['loadSection', [[0, 0, 0], { palette: ['stone'], blocks: [0] }], 'blocks: has 1 entries'],
  [
    'loadSection',
    [[0, 0, 0], { palette: ['stone'], blocks: new Int8Array(4096).with(7, -1) }],
    'blocks[7]: cannot be -1',
  ],
  ['unloadSection', [NAN], 'section[1]: cannot be NaN'],
  ['addSensor', [sensor({ name: 'goal' })], 'name: another sensor is named "goal"'],
  ['addSensor', [sensor({ max: [1, 0, 1] })], 'max: 0 is not above min 0 on y'],
  ['addSensor', [sensor({ onEnter: 'stik' })], 'onEnter: cannot be "stik". Did you mean "stick"?'],
  ['moveSensor', ['goal', HERE, FAR], 'max: x = 20001 is over'],
  ['removeSensor', ['nobody'], 'name: no sensor is named "nobody"'],
  ['raycast', [HERE, NAN], 'to[1]: cannot be NaN'],
  ['raycast', [HERE, HERE, { entity: false }], 'options.entity: unknown key'],
  ['queryBox', [HERE], 'max: is missing'],
  ['queryRadius', [HERE, -1], 'radius: cannot be -1'],
  ['preview', [BALL, 100_001], 'ticks: cannot be 100001'],
  ['preview', [{ position: NAN }, 1], 'position[1]: cannot be NaN'],
  ['hash', [[STALE]], 'entities[0]: 9 is not in this world'],
  ['exportEntities', [], 'entities: cannot be undefined'],
  ['rollback', [{ tick: 0 }], 'checkpoint: a mapping is no checkpoint of this world'],
  ['checkpoint', [null], 'recycled: an empty value is no checkpoint'],
])(
  '%s, case %#: a bad argument throws an InputError that names it, and changes nothing',
  async (method, given, message) => {
    const world = await createWorld({ ground: 0 });
    world.addSensor(sensor({ name: 'goal' }));
    world.spawnMany([{ position: [0, 0, 0] }, { position: HERE, lifetime: 1 }]);
    world.step();
    const before = world.snapshot();
    expect(() => world[method](...given)).toThrow(InputError);
    expect(() => world[method](...given)).toThrow(message);
    expect(world.snapshot()).toEqual(before);
  },
);

test('a world takes 16,384 sensors, and no more', async () => {
  const world = await createWorld();
  for (let x = 0; x < 16_384; x++) world.addSensor({ name: `s${x}`, min: [x, 0, 0], max: [x + 0.5, 1, 1] });
  expect(() => world.addSensor(sensor())).toThrow('at most 16,384 sensors');
  world.spawn({ position: [16_383.2, 0.5, 0.5] });
  world.step();
  expect(world.events).toMatchObject([{ type: 'enter', sensor: 's16383' }]);
});
