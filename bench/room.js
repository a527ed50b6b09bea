// A live world that is a closed stone room of 64 x 32 x 64 blocks, full of balls.

/** Returns a function that gives the same numbers between 0 and 1 in every run. */
export function seededRandom() {
  let state = 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export function fillRoom(world, count, fields) {
  world.fill([-16, -16, -16], [79, 47, 79], 'stone');
  world.fill([0, 0, 0], [63, 31, 63], 'air');
  const random = seededRandom();
  const positions = Float64Array.from({ length: 3 * count }, (_, at) => 1 + (at % 3 === 1 ? 29 : 62) * random());
  world.spawnMany({ positions, velocities: positions.map(() => random() - 0.5), ...fields });
  return world;
}
