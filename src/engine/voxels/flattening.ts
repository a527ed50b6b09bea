// The game's block states from 1.8 to 1.12, and what became of them in 1.13, "the flattening". Until then one name
// often covered many blocks, and a property told them apart. A name that is not listed here has kept its meaning.

import { InputError } from '../../core/errors.js';
import { quoted, suggestion } from '../../core/words.js';
import { type BlockName, parseBlockName } from './block-name.js';
import { withKnownProperties } from './catalogue.js';
import { DYE_COLOURS } from './dyes.js';

/** What a value does to the block: it gives a `kind`, `[properties]`, both or neither. A function changes the kind. */
type Effect = string | ((kind: string) => string);
type Values = Readonly<Record<string, Effect>>;
/** The properties that have changed, in the order in which they take effect. */
type OldProperties = Readonly<Record<string, Values>>;

/** `words` are values, each with `:name` after it if that differs. A name takes the place of the `*` in `effect`. */
function values(words: string, effect = '*'): Values {
  const pairs = words.split(' ').map((word) => word.split(':'));
  return Object.fromEntries(pairs.map(([value, name = value]) => [value, effect.replace('*', name)]));
}

const WOODS = 'oak spruce birch jungle acacia dark_oak';
const SIDES = 'north east south west';
const FLOWERS = 'blue_orchid allium houstonia:azure_bluet red_tulip orange_tulip white_tulip pink_tulip oxeye_daisy';
const LOST = values('true false', '');
const HALF = values('top bottom', '[type=*]');
const DYES = [...Object.keys(DYE_COLOURS), 'silver:light_gray'].join(' ');

const dyed = (kind: string) => [`white_${kind}`, { color: values(DYES, `*_${kind}`) }] as const;
const mounted = (onWall: string) => ({ facing: { up: '', down: '', ...values(SIDES, `${onWall}[facing=*]`) } });

const LOG = {
  variant: values(WOODS, '*_log'),
  axis: { ...values('x y z', '[axis=*]'), none: (kind: string) => kind.replace('_log', '_wood') },
};
const LEAVES = {
  variant: values(WOODS, '*_leaves'),
  decayable: values('true:false false:true', '[persistent=*]'),
  check_decay: LOST,
};
const STONE_SLABS = values(
  'stone:smooth_stone sandstone wood_old:petrified_oak cobblestone brick stone_brick nether_brick quartz',
  '*_slab',
);
const SEAMLESS = {
  false: '',
  true: (kind: string) => kind.replace(/^(?:smooth_)?(stone|sandstone|red_sandstone|quartz)_slab$/, 'smooth_$1'),
};
const BUTTON = { facing: { ...values(SIDES, '[facing=*]'), ...values('up:floor down:ceiling', '[face=*]') } };
const LEVER = {
  facing: {
    ...values(SIDES, '[facing=*]'),
    ...values('up_x:west up_z:north', '[face=floor,facing=*]'),
    ...values('down_x:west down_z:north', '[face=ceiling,facing=*]'),
  },
};
const MUSHROOM = {
  variant: {
    ...values(`${SIDES} north_west north_east south_west south_east center all_inside all_outside`, ''),
    ...values('stem all_stem', 'mushroom_stem'),
  },
};
const POT = {
  contents: {
    empty: '',
    ...values(`rose:poppy dandelion ${FLOWERS} dead_bush fern cactus`, 'potted_*'),
    ...values('mushroom_red:red mushroom_brown:brown', 'potted_*_mushroom'),
    ...values(WOODS.replace(/\w+/g, '$&_sapling'), 'potted_*'),
  },
  legacy_data: values(Array.from({ length: 16 }, (_, data) => data).join(' '), ''),
};
const INFESTED = `stone cobblestone stone_brick:stone_bricks mossy_brick:mossy_stone_bricks \
cracked_brick:cracked_stone_bricks chiseled_brick:chiseled_stone_bricks`;
const STONE_BRICKS = 'mossy_stonebrick:mossy cracked_stonebrick:cracked chiseled_stonebrick:chiseled';
const TALL_PLANTS = `sunflower syringa:lilac double_grass:tall_grass double_fern:large_fern double_rose:rose_bush \
paeonia:peony`;
const sandstone = (kind: string) => ({
  type: values(`${kind} chiseled_${kind} smooth_${kind}:cut_${kind}`),
});

/** By old name: the block that it is by default, and its changed properties. */
const OLD_BLOCKS = new Map<string, string | readonly [string, OldProperties]>(
  Object.entries({
    anvil: ['anvil', { damage: values('0:anvil 1:chipped_anvil 2:damaged_anvil') }],
    bed: ['red_bed', dyed('bed')[1]],
    brick_block: 'bricks',
    brown_mushroom_block: ['brown_mushroom_block', MUSHROOM],
    carpet: dyed('carpet'),
    cobblestone_wall: ['cobblestone_wall', { variant: values('cobblestone mossy_cobblestone', '*_wall') }],
    concrete: dyed('concrete'),
    concrete_powder: dyed('concrete_powder'),
    daylight_detector_inverted: 'daylight_detector[inverted=true]',
    deadbush: 'dead_bush',
    dirt: ['dirt', { variant: values('dirt coarse_dirt podzol'), snowy: LOST }],
    double_plant: ['sunflower', { variant: values(TALL_PLANTS), facing: values(SIDES, '') }],
    double_stone_slab: ['smooth_stone_slab[type=double]', { variant: STONE_SLABS, seamless: SEAMLESS }],
    double_stone_slab2: [
      'red_sandstone_slab[type=double]',
      { variant: values('red_sandstone', ''), seamless: SEAMLESS },
    ],
    double_wooden_slab: ['oak_slab[type=double]', { variant: values(WOODS, '*_slab') }],
    end_bricks: 'end_stone_bricks',
    fence: 'oak_fence',
    fence_gate: 'oak_fence_gate',
    fire: ['fire', { alt: LOST, flip: LOST, upper: values('0 1 2', '') }],
    flower_pot: ['flower_pot', POT],
    flowing_lava: 'lava',
    flowing_water: 'water',
    golden_rail: 'powered_rail',
    grass: 'grass_block',
    hardened_clay: 'terracotta',
    leaves: ['oak_leaves', LEAVES],
    leaves2: ['acacia_leaves', LEAVES],
    lever: ['lever', LEVER],
    lit_furnace: 'furnace[lit=true]',
    lit_pumpkin: 'jack_o_lantern',
    lit_redstone_lamp: 'redstone_lamp[lit=true]',
    lit_redstone_ore: 'redstone_ore[lit=true]',
    log: ['oak_log', LOG],
    log2: ['acacia_log', LOG],
    magma: 'magma_block',
    melon_block: 'melon',
    melon_stem: ['melon_stem', mounted('attached_melon_stem')],
    mob_spawner: 'spawner',
    monster_egg: ['infested_stone', { variant: values(INFESTED, 'infested_*') }],
    nether_brick: 'nether_bricks',
    noteblock: 'note_block',
    piston_extension: 'moving_piston',
    planks: ['oak_planks', { variant: values(WOODS, '*_planks') }],
    portal: 'nether_portal',
    powered_comparator: 'comparator[powered=true]',
    powered_repeater: 'repeater[powered=true]',
    prismarine: ['prismarine', { variant: values('prismarine prismarine_bricks dark_prismarine') }],
    pumpkin: ['pumpkin', { facing: values(SIDES, 'carved_pumpkin[facing=*]') }],
    pumpkin_stem: ['pumpkin_stem', mounted('attached_pumpkin_stem')],
    purpur_double_slab: ['purpur_slab[type=double]', { variant: values('default', '') }],
    purpur_slab: ['purpur_slab', { variant: values('default', ''), half: HALF }],
    quartz_block: [
      'quartz_block',
      {
        variant: {
          ...values('default:quartz_block chiseled:chiseled_quartz_block'),
          ...values('lines_x:x lines_y:y lines_z:z', 'quartz_pillar[axis=*]'),
        },
        axis: values('x y z', 'quartz_pillar[axis=*]'),
      },
    ],
    quartz_ore: 'nether_quartz_ore',
    red_flower: ['poppy', { type: values(`poppy ${FLOWERS}`) }],
    red_mushroom_block: ['red_mushroom_block', MUSHROOM],
    red_nether_brick: 'red_nether_bricks',
    red_sandstone: ['red_sandstone', sandstone('red_sandstone')],
    redstone_torch: ['redstone_torch', mounted('redstone_wall_torch')],
    reeds: 'sugar_cane',
    sand: ['sand', { variant: values('sand red_sand') }],
    sandstone: ['sandstone', sandstone('sandstone')],
    sapling: ['oak_sapling', { type: values(WOODS, '*_sapling') }],
    silver_glazed_terracotta: 'light_gray_glazed_terracotta',
    silver_shulker_box: 'light_gray_shulker_box',
    skull: ['skeleton_skull', { ...mounted('skeleton_wall_skull'), nodrop: LOST }],
    slime: 'slime_block',
    snow: 'snow_block',
    snow_layer: 'snow',
    sponge: ['sponge', { wet: values('false:sponge true:wet_sponge') }],
    stained_glass: dyed('stained_glass'),
    stained_glass_pane: dyed('stained_glass_pane'),
    stained_hardened_clay: dyed('terracotta'),
    standing_banner: dyed('banner'),
    standing_sign: 'oak_sign',
    stone: [
      'stone',
      {
        variant: {
          ...values('stone granite diorite andesite'),
          ...values('smooth_granite:granite smooth_diorite:diorite smooth_andesite:andesite', 'polished_*'),
        },
      },
    ],
    stone_button: ['stone_button', BUTTON],
    stone_slab: ['smooth_stone_slab', { variant: STONE_SLABS, half: HALF }],
    stone_slab2: ['red_sandstone_slab', { variant: values('red_sandstone', ''), half: HALF }],
    stone_stairs: 'cobblestone_stairs',
    stonebrick: ['stone_bricks', { variant: { stonebrick: '', ...values(STONE_BRICKS, '*_stone_bricks') } }],
    tallgrass: ['dead_bush', { type: values('dead_bush tall_grass:short_grass fern') }],
    tnt: ['tnt', { explode: values('true false', '[unstable=*]') }],
    torch: ['torch', mounted('wall_torch')],
    trapdoor: 'oak_trapdoor',
    tripwire: ['tripwire', { suspended: LOST }],
    tripwire_hook: ['tripwire_hook', { suspended: LOST }],
    unlit_redstone_torch: ['redstone_torch[lit=false]', mounted('redstone_wall_torch')],
    unpowered_comparator: 'comparator',
    unpowered_repeater: 'repeater',
    wall_banner: dyed('wall_banner'),
    waterlily: 'lily_pad',
    web: 'cobweb',
    wooden_button: ['oak_button', BUTTON],
    wooden_door: 'oak_door',
    wooden_pressure_plate: 'oak_pressure_plate',
    wooden_slab: ['oak_slab', { variant: values(WOODS, '*_slab'), half: HALF }],
    wool: dyed('wool'),
    yellow_flower: ['dandelion', { type: values('dandelion') }],
  } as const),
);

/** Names that mean another block today, each with a property that only today's block has. */
export const REUSED_NAMES: ReadonlyMap<string, string> = new Map([
  ['snow', 'layers'],
  ['stone_slab', 'type'],
  ['stone_stairs', 'waterlogged'],
]);

function entryOf({ kind, properties }: BlockName): readonly [string, OldProperties] | undefined {
  const entry = OLD_BLOCKS.get(kind);
  if ((REUSED_NAMES.get(kind) ?? '') in properties) return undefined;
  return typeof entry === 'string' ? [entry, {}] : entry;
}

/** Refuses a value that an old property never had. */
export function checkOldValues(block: BlockName): void {
  for (const [key, known] of Object.entries(entryOf(block)?.[1] ?? {})) {
    const value = block.properties[key];
    if (value !== undefined && !Object.hasOwn(known, value))
      throw new InputError(
        `the ${key} of ${block.kind} cannot be ${quoted(value)}. ${suggestion(value, Object.keys(known))}`,
      );
  }
}

function affected({ kind, properties }: BlockName, effect: Effect): BlockName {
  const change = parseBlockName(typeof effect === 'string' ? effect.replace(/^(?!\w)/, kind) : effect(kind));
  // A property of the former kind is lost if the new kind lacks it, as a stem's age is once it is attached.
  const [before, after] = [kind, change.kind].map((each) => withKnownProperties({ kind: each, properties }).properties);
  const kept = Object.entries(properties).filter(([key]) => key in after || !(key in before));
  return { kind: change.kind, properties: { ...Object.fromEntries(kept), ...change.properties } };
}

/** The block that a state from before 1.13 has become. Properties and values that it does not know are left in. */
export function flattened(old: BlockName): BlockName {
  const entry = entryOf(old);
  if (!entry) return old;
  const usual = parseBlockName(entry[0]);
  const changed = Object.entries(entry[1]).filter(([key, known]) => Object.hasOwn(known, old.properties[key]));
  const unchanged = Object.entries(old.properties).filter(([key]) => !changed.some(([other]) => other === key));
  const block = changed.reduce((sofar, [key, known]) => affected(sofar, known[old.properties[key]]), {
    kind: usual.kind,
    properties: { ...usual.properties, ...Object.fromEntries(unchanged) },
  });
  // A wall with no arms had a post, whatever it said.
  const isPost = old.kind === 'cobblestone_wall' && SIDES.split(' ').every((side) => old.properties[side] === 'false');
  return isPost ? affected(block, '[up=true]') : block;
}

/** Today's blocks that an old name covers, whatever the properties that it leaves out. */
export function flattenedAll(old: BlockName): BlockName[] {
  const open = Object.entries(entryOf(old)?.[1] ?? {}).filter(([key]) => !(key in old.properties));
  const states = open.reduce(
    (sofar, [key, known]) => sofar.flatMap((state) => Object.keys(known).map((value) => ({ ...state, [key]: value }))),
    [old.properties],
  );
  const usual = flattened(old);
  const kinds = new Set([usual.kind, ...states.map((properties) => flattened({ kind: old.kind, properties }).kind)]);
  // A double slab had a name of its own.
  const effects = open.some(([key]) => key === 'half') && !usual.properties.type ? Object.values(HALF) : [''];
  return [...kinds].flatMap((kind) => effects.map((effect) => affected(affected(usual, kind), effect)));
}
