// A colour for any block, from the words in its name. The numbers are our own impressions of the game's textures.

import { DYE_COLOURS } from '../../../../engine/voxels/dyes.js';

export interface Look {
  /** 0xRRGGBB. */
  readonly top: number;
  readonly side: number;
  readonly opacity: number;
}

const DIRT = 0x8a6342;
const UNKNOWN = 0x9a8fa8;

const WOODS: Readonly<Record<string, readonly [planks: number, bark: number, leaves: number]>> = {
  dark_oak: [0x4f3620, 0x3d2f1c, 0x3d7a28],
  pale_oak: [0xe3d9d6, 0x5c524d, 0x84907f],
  oak: [0xb08d57, 0x6e5636, 0x4c8f2f],
  spruce: [0x7a5a36, 0x453018, 0x3f6644],
  birch: [0xd2bf86, 0xd9d8d0, 0x739c4c],
  jungle: [0xa87a55, 0x58451e, 0x3f9a24],
  acacia: [0xb05f35, 0x696159, 0x6b9432],
  mangrove: [0x7a3833, 0x554429, 0x4a8a2c],
  cherry: [0xe4b5ae, 0x3a222d, 0xecb0cb],
  bamboo: [0xc9b354, 0x7f9139, 0x5d9020],
  crimson: [0x6c334a, 0x5e1c20, 0x8a1c1c],
  warped: [0x2c6d68, 0x3a3d50, 0x168a7a],
};

/** The first pattern that matches gives the colours. */
const KINDS: readonly (readonly [RegExp, top: number, side?: number])[] = [
  [/^grass_block/, 0x72ac48, DIRT],
  [/^dirt_path/, 0xa58a4c, DIRT],
  [/^mycelium/, 0x75666d, DIRT],
  [/^(water|bubble_column)$/, 0x3b72e0],
  [/^lava$|magma|^fire$/, 0xf06a14],
  [/soul_(fire|torch|wall|lantern|camp)|sea_lantern|beacon|diamond/, 0x6fdcd8],
  [/torch$|lantern|glowstone|shroomlight|froglight|campfire|_lamp|candle/, 0xf5c65e],
  [/redstone|^tnt|poppy|rose_bush|nether_wart|red_(tulip|mushroom)/, 0xc62d1f],
  [/gold|dandelion|sunflower|^bell|sponge|hay_|wheat/, 0xe9c93c],
  [/honey|pumpkin|resin/, 0xe89a24],
  [/emerald/, 0x30c45e],
  [/lapis|cornflower/, 0x2d54b5],
  [/slime/, 0x74c95c],
  [/oxidized|weathered|prismarine/, 0x5ba591],
  [/copper|lightning_rod/, 0xc26f50],
  [/amethyst|allium|lilac|purpur|chorus|shulker|portal/, 0xa179bd],
  [/(^|_)ice$/, 0x9cc0fa],
  [/^(glass|barrier)/, 0xcdeaf5],
  [/snow|quartz|calcite|bone_|cobweb|daisy|cake/, 0xf1f0ec],
  [/iron|diorite|^clay/, 0xc6c8cc],
  [/obsidian|coal_block|sculk|tinted|dragon|ender_chest|enchanting/, 0x221c30],
  [/cauldron|anvil|hopper|chain|netherite|blackstone|basalt|spawner|^mud$/, 0x46454b],
  [/deepslate|bedrock/, 0x55555a],
  [/nether_brick/, 0x3d1c21],
  [/netherrack|nether_/, 0x733030],
  [/red_sand/, 0xbb6626],
  [/soul_s|ancient/, 0x544034],
  [/sand|end_stone/, 0xdcd0a0],
  [/mossy/, 0x76876a],
  [/grass|fern|leaves|vine|moss|azalea|cactus|kelp|lily|bush|cane|melon|stem$|dripleaf|carrots|potatoes/, 0x569434],
  [/dirt|podzol|farmland|mud|dripstone|roots/, DIRT],
  [/^bricks?(_|$)|granite|terracotta|_pot$/, 0x9f6450],
  [/chest|barrel|table|shelf|ladder|note_|jukebox|lectern|loom|composter|bee|scaffolding/, 0xa17a42],
  [/cobble|gravel|tuff|furnace|smoker|dispenser|dropper|piston|observer|rail/, 0x84827f],
  [/stone|andesite|_ore$/, 0x949699],
];

const OPACITIES: readonly (readonly [RegExp, number])[] = [
  [/^barrier$/, 0.12],
  [/glass/, 0.3],
  [/^(water|bubble_column)$|portal$/, 0.6],
];

/** Dyed terracotta is mostly clay. */
const CLAY = 0xa8785f;

function mixed(a: number, b: number): number {
  return ((a & 0xfefefe) + (b & 0xfefefe)) >> 1;
}

function coloursOf(kind: string): readonly [top: number, side?: number] {
  const dye = Object.keys(DYE_COLOURS).find((name) => kind.startsWith(`${name}_`));
  if (dye && !/sand|nether|_ice/.test(kind))
    return [kind.endsWith(`${dye}_terracotta`) ? mixed(DYE_COLOURS[dye], CLAY) : DYE_COLOURS[dye]];
  const wood = Object.keys(WOODS).find((name) => kind.includes(name));
  if (!wood) return (KINDS.find(([pattern]) => pattern.test(kind))?.slice(1) as [number, number?]) ?? [UNKNOWN];
  const [planks, bark, leaves] = WOODS[wood];
  if (/leaves|sapling|nylium|wart|^bamboo$/.test(kind)) return [leaves];
  return /^(?!stripped).*(log|wood|stem|hyphae)$/.test(kind) ? [planks, bark] : [planks];
}

/** `name` may have properties. */
export function lookOf(name: string): Look {
  const [kind] = name.split('[');
  const [top, side = top] = coloursOf(kind);
  return { top, side, opacity: OPACITIES.find(([pattern]) => pattern.test(kind))?.[1] ?? 1 };
}
