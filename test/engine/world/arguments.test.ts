import { createWorld, InputError } from 'tickfall';
import { expect, test } from 'vitest';

const HERE = [0, 5, 0];
const NAN = [0, Number.NaN, 0];
const FAR = [0, 20_001, 0];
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
  ['loadSection', [[0, 1250, 0], { palette: ['stone'] }], 'section: y = 20015 is over'],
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
  ['moveSensor', ['goal', HERE, FAR], 'max: y = 20001 is over'],
  ['removeSensor', ['nobody'], 'name: no sensor is named "nobody"'],
  ['raycast', [HERE, NAN], 'to[1]: cannot be NaN'],
  ['raycast', [HERE, HERE, { entity: false }], 'options.entity: unknown key'],
  ['queryBox', [HERE], 'max: is missing'],
  ['queryRadius', [HERE, -1], 'radius: cannot be -1'],
  ['preview', [BALL, 100_001], 'ticks: cannot be 100001'],
  ['preview', [{ position: NAN }, 1], 'position[1]: cannot be NaN'],
  ['spawn', [{ position: [30_020_001, 0, 0] }], 'position[0]: cannot be 30020001'],
  ['spawn', [{ position: [20_001, 0, 0], preset: 'classic' }], 'the range of the scoreboard rule'],
  ['spawn', [{ position: { x: 0, y: 1 } }], 'position[2]: is missing'],
  ['spawn', [{ position: { x: 0, y: '1', z: 0 } }], 'position[1]: cannot be "1"'],
  ['spawn', [null], 'the input cannot be'],
  ['fieldsOf', [STALE], 'entity: 9 is not in this world'],
  ['set', [ENDED, { tag: 1 }], 'entity: 1 is removed'],
  ['set', [BALL], 'is missing'],
  ['set', [BALL, { tag: 1, gravty: 0 }], 'gravty: unknown key. Did you mean "gravity"?'],
  ['set', [BALL, { gravty: null }], 'gravty: unknown key'],
  ['set', [BALL, { position: null }], 'position: cannot be'],
  ['set', [BALL, { tag: 1, position: FAR }], "set the world's origin"],
  ['set', [BALL, { size: 1, lifetime: 0 }], 'lifetime: cannot be 0'],
  ['set', [BALL, { contact: 'scoreboard', size: 1 }], 'size: a scoreboard entity is a point, unless it collides'],
  ['set', [BALL, { contact: 'game' }], "contact: the game's rule needs a preset"],
  ['set', [BALL, { collisionMask: 1 }], 'collisionMask: only entities that collide'],
  ['set', [BALL, { ignore: 'gaol' }], 'ignore: no sensor is named "gaol"'],
  [
    'setVelocities',
    [
      [BALL, ENDED],
      [...HERE, ...HERE],
    ],
    'entities[1]: 1 is removed',
  ],
  [
    'setVelocities',
    [
      [BALL, BALL],
      [...HERE, ...NAN],
    ],
    'values[4]: cannot be NaN',
  ],
  ['setVelocities', [[BALL], [1, 2]], 'values: has 2 numbers, and needs 3'],
  [
    'applyImpulses',
    [
      [BALL, STALE],
      [...HERE, ...HERE],
    ],
    'entities[1]: 9 is not in this world',
  ],
  [
    'applyImpulses',
    [
      [BALL, BALL],
      [1, 1, 150, 1, 1, 150],
    ],
    'values[5]: would make 300 blocks per tick on z',
  ],
  ['applyImpulses', [[BALL]], 'values: cannot be undefined'],
  ['moveSensors', ['goal', [...HERE, 9, 9, 9]], 'names: cannot be "goal"'],
  ['moveSensors', [['goal'], HERE], 'boxes: has 3 numbers, and needs 6'],
  [
    'moveSensors',
    [
      ['goal', 'gaol'],
      [...HERE, 9, 9, 9, ...HERE, 9, 9, 9],
    ],
    'names[1]: no sensor is named "gaol"',
  ],
  ['moveSensors', [[7], [...HERE, 9, 9, 9]], 'names[0]: cannot be 7'],
  [
    'moveSensors',
    [
      ['goal', 'goal'],
      [...HERE, 9, 9, 9, ...HERE, 9, 5, 9],
    ],
    'boxes[6].max: 5 is not above min 5 on y',
  ],
  ['moveSensors', [['goal'], [...HERE, 9, 20_001, 9]], 'boxes[0].max: y = 20001 is over'],
  ['moveSensors', [['goal'], [...HERE, 9, 9, 9], { swep: true }], 'options.swep: unknown key'],
  ['explode', [{ position: HERE, power: 129 }], 'power: cannot be 129'],
  ['explode', [{ position: FAR, power: 4 }], "set the world's origin"],
  ['explode', [], 'is missing'],
  ['raycast', [HERE, HERE, { at: { tick: 0 } }], 'options.at: a mapping is no checkpoint of this world'],
  ['setBlock', [HERE, 1.5], 'block: cannot be 1.5. Use a whole number'],
  ['setBlock', [HERE, 2], 'block: blockStates(2): "stnoe" is not a block'],
  ['fill', [HERE, HERE, 3], 'block: blockStates gave undefined for 3'],
  ['loadSection', [HERE, { stateIds: [1] }], 'stateIds: has 1 entries'],
  ['loadSection', [HERE, { stateIds: undefined }], 'stateIds: cannot be undefined'],
  ['loadSection', [HERE, { stateIds: new Int16Array(4096).fill(1).with(7, -1) }], 'stateIds[7]: cannot be -1'],
  ['loadSection', [HERE, { stateIds: new Array(4096).fill(1).with(7, '1') }], 'stateIds[7]: cannot be "1"'],
  ['loadSection', [HERE, { stateIds: 1, palette: ['stone'] }], 'palette: cannot be given beside stateIds'],
  ['hash', [[STALE]], 'entities[0]: 9 is not in this world'],
  ['exportEntities', [], 'entities: cannot be undefined'],
  ['rollback', [{ tick: 0 }], 'checkpoint: a mapping is no checkpoint of this world'],
  ['checkpoint', [null], 'recycled: an empty value is no checkpoint'],
])(
  '%s, case %#: a bad argument throws an InputError that names it, and changes nothing',
  async (method, given, message) => {
    const world = await createWorld({ ground: 0, blockStates: (id) => ['air', 'stone', 'stnoe'][id] });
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
