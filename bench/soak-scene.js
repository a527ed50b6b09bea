// What happens on the soak's server. It depends on the tick alone, so a restored copy can be given the same again.
import { seededRandom } from './measure.js';

export const PLAYERS = 200;
export const ENTITIES = 10_000;

const SPREAD_BLOCKS = 1_000_000;
const WALK_BLOCKS_PER_TICK = 0.216;
const WALK_RADIUS_BLOCKS = 5000;
const VIEW_CHUNKS = 2;
const EDITS_PER_TICK = 20;

export const SECTIONS_IN_COLUMN = 8;
export const BLOCK_NAMES = ['air', 'stone', 'grass_block', 'water', 'oak_slab', 'coal_ore', 'ice', 'cobweb'];
const [AIR, STONE, GRASS, WATER, SLAB, ORE] = BLOCK_NAMES.keys();
const SEA_LEVEL = 62;

/** Players' boxes notice this layer alone. */
export const PROJECTILE_LAYER = 2;
const projectile = (preset) => ({ preset, collisionLayers: PROJECTILE_LAYER, lifetime: 400 });
const thrown = (preset) => ({ preset, speed: 0.3, lifetime: 600 });
const KINDS = [
  ...Array(6).fill(thrown('item')),
  ...['experience_orb', 'player', 'falling_block', 'ball'].map(thrown),
  ...['arrow', 'arrow', 'snowball', 'ender_pearl'].map(projectile),
  { preset: 'tnt', speed: 0.3 },
];

const pick = (list, random) => list[Math.floor(random() * list.length)];
const heightAt = (x, z) => Math.round(65 + 7 * Math.sin(x / 23) * Math.cos(z / 19) + 2 * Math.sin(x / 5 + z / 7));

/** Each player walks round a circle of their own, which is too long to finish in an hour, and meets no other. */
function feetOf(player, tick) {
  const angle = player + (tick * WALK_BLOCKS_PER_TICK) / WALK_RADIUS_BLOCKS;
  const x = SPREAD_BLOCKS * ((player % 20) / 19 - 0.5) + WALK_RADIUS_BLOCKS * Math.cos(angle);
  const z = SPREAD_BLOCKS * (Math.floor(player / 20) / 9 - 0.5) + WALK_RADIUS_BLOCKS * Math.sin(angle);
  return [x, Math.max(SEA_LEVEL, heightAt(x, z)) + 1, z];
}

const chunkOf = ([x, , z]) => [Math.floor(x / 16), Math.floor(z / 16)];

/** The chunks that are in view from the first place, and not from the second. */
function chunksOnlyNear(feet, otherFeet) {
  const [[x, z], [otherX, otherZ]] = [chunkOf(feet), otherFeet ? chunkOf(otherFeet) : [Infinity, Infinity]];
  const chunks = [];
  for (let atX = x - VIEW_CHUNKS; atX <= x + VIEW_CHUNKS; atX++)
    for (let atZ = z - VIEW_CHUNKS; atZ <= z + VIEW_CHUNKS; atZ++)
      if (Math.max(Math.abs(atX - otherX), Math.abs(atZ - otherZ)) > VIEW_CHUNKS) chunks.push([atX, atZ]);
  return chunks;
}

/** Hills and lakes, with slabs and ore here and there. A section of one block is given as that block's number. */
function columnAt([chunkX, chunkZ]) {
  const random = seededRandom(chunkX * 65_537 + chunkZ);
  const [firstSection, sectionCount] = [3, 2];
  const stateIds = new Uint16Array(4096 * sectionCount);
  for (let cell = 0; cell < 256; cell++) {
    const top = heightAt(16 * chunkX + (cell & 15), 16 * chunkZ + (cell >> 4));
    const put = (y, stateId) => {
      stateIds[256 * (y - 16 * firstSection) + cell] = stateId;
    };
    for (let y = 16 * firstSection; y < top; y++) put(y, random() < 0.01 ? ORE : STONE);
    put(top, random() < 0.05 ? SLAB : GRASS);
    for (let y = top + 1; y <= SEA_LEVEL; y++) put(y, WATER);
  }
  return Array.from({ length: SECTIONS_IN_COLUMN }, (_, y) => {
    const index = y - firstSection;
    const blocks =
      index < 0 ? STONE : index >= sectionCount ? AIR : stateIds.subarray(4096 * index, 4096 * (index + 1));
    return { at: [chunkX, y, chunkZ], stateIds: blocks };
  });
}

/** The inputs of a tick, which makes up for `missing` entities. Tick 0 loads all that the players see. */
export function inputsOf(tick, missing) {
  const random = seededRandom(tick);
  const everyone = Array.from({ length: PLAYERS }, (_, player) => feetOf(player, tick));
  const before = everyone.map((_, player) => (tick > 0 ? feetOf(player, tick - 1) : undefined));
  const nearPlayer = (height) => {
    const feet = pick(everyone, random);
    const [x, z] = [feet[0] + 24 * (random() - 0.5), feet[2] + 24 * (random() - 0.5)];
    return [x, heightAt(x, z) + height, z];
  };
  return {
    sectionsToLoad: everyone.flatMap((feet, player) => chunksOnlyNear(feet, before[player])).flatMap(columnAt),
    chunksToUnload: tick > 0 ? everyone.flatMap((feet, player) => chunksOnlyNear(before[player], feet)) : [],
    boxes: Float64Array.from(everyone.flatMap(([x, y, z]) => [x - 0.3, y, z - 0.3, x + 0.3, y + 1.8, z + 0.3])),
    edits: Array.from({ length: EDITS_PER_TICK }, () => ({
      position: nearPlayer(1).map(Math.floor),
      stateId: Math.floor(random() * BLOCK_NAMES.length),
    })),
    spawns: Array.from({ length: missing }, () => {
      const kind = pick(KINDS, random);
      // Lifetimes differ, so that the first entities do not all end in one tick.
      const lifetime = Math.ceil((kind.lifetime ?? 80) * (0.5 + random()));
      return { ...kind, lifetime, position: nearPlayer(4), yaw: 360 * random(), pitch: 60 * random() - 40 };
    }),
  };
}
