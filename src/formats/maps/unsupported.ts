// Recognises formats that are not supported, so that the message names them and does not call them damaged.

import { viewOf } from '../../core/bytes.js';
import { InputError } from '../../core/errors.js';
import { type Compound, isCompound } from './nbt.js';
import { hasMagic } from './unpack.js';

const UPGRADE = 'Open the world in Java Edition 1.12, which converts it to Anvil.';
const CONVERT = 'Convert it to .schem or .schematic.';
const UNPACK = 'Unpack it, or pack it as a zip.';

const RELATIVES = {
  mcRegion: ['in the McRegion format (.mcr), from before Java Edition 1.2', UPGRADE],
  alpha: [
    'in the Alpha world format, from before Beta 1.3',
    `Open the world in Beta 1.7, and then in Java Edition 1.12.`,
  ],
  indev: ['an Indev level (.mclevel)', 'Export it as .schematic, as MCEdit can.'],
  classic: ['a Classic level', CONVERT],
  bedrock: [
    'a Bedrock Edition world (a folder or .mcworld)',
    'Export the part that you need as .mcstructure, or convert the world to Java Edition.',
  ],
  teardown: ["a .vox file with Teardown's compression", 'Save it uncompressed, as MagicaVoxel does.'],
  linear: ['in the Linear region format (.linear)', 'Convert the world to Anvil.'],
  cubic: ['a Cubic Chunks world', 'Convert the world to Anvil.'],
  slime: ['a Slime world', 'Convert the world to Anvil.'],
  polar: ['a Polar world', 'Convert the world to Anvil.'],
  luanti: ['a Luanti schematic (.mts)', CONVERT],
  goxel: ['a Goxel file (.gox)', 'Export it as a MagicaVoxel .vox file.'],
  rar: ['a RAR archive', UNPACK],
  sevenZip: ['a 7z archive', UNPACK],
  tar: ['a tar archive', UNPACK],
} as const;

type Relative = keyof typeof RELATIVES;

const MAGIC_NUMBERS: readonly (readonly [Relative, magic: string, at?: number])[] = [
  // These are the levels of the game itself, and of the servers MCGalaxy and fCraft.
  ['classic', '\x27\x1b\xb7\x88'],
  ['classic', '\x52\x07'],
  ['classic', '\x40\xaf\xc2\x0f'],
  ['linear', '\xc3\xff\x13\x18\x3c\xca\x9d\x9a'],
  ['slime', '\xb1\x0b'],
  ['polar', 'Polr'],
  ['luanti', 'MTSM'],
  ['goxel', 'GOX '],
  ['rar', 'Rar!'],
  ['sevenZip', '7z\xbc\xaf'],
  ['tar', 'ustar', 257],
];

/** Names that only one kind of world has among its files and folders. */
const FILE_NAMES: readonly (readonly [Relative, RegExp])[] = [
  ['bedrock', /^(db|levelname\.txt|chunks\.dat|.*\.ldb|.*\.mcworld)$/],
  ['linear', /\.linear$/],
  ['cubic', /^region3d$|\.3dr$/],
  ['mcRegion', /\.mcr$/],
  ['alpha', /^c\.-?\w+\.-?\w+\.dat$/],
  ['indev', /\.mclevel$/],
  ['classic', /\.(mine|cw|lvl)$/],
];

export function unsupported(relative: Relative): InputError {
  const [what, remedy] = RELATIVES[relative];
  return new InputError(`this is ${what}, which is not supported. ${remedy}`);
}

export function notAMap(what: string): InputError {
  const files = '.schem, .schematic, .litematic, .nbt, .snbt, .bp, .mcstructure, .mca or .vox';
  return new InputError(`${what}. Use a ${files} file, or a Java Edition world's folder or zip.`);
}

export function refuseByMagic(bytes: Uint8Array): void {
  const found = MAGIC_NUMBERS.find(([, magic, at]) => hasMagic(bytes, magic, at));
  if (found) throw unsupported(found[0]);
  // Bedrock's level.dat has a version and a length before its NBT.
  if (hasMagic(bytes, '\x0a\0\0', 8) && viewOf(bytes).getUint32(4, true) === bytes.length - 8)
    throw unsupported('bedrock');
}

export function refuseByTags(root: Compound): void {
  if ('BlockArray' in root) throw unsupported('classic');
  if (isCompound(root.Map) && 'Blocks' in root.Map) throw unsupported('indev');
  if (isCompound(root.Level) && 'Blocks' in root.Level) throw unsupported('alpha');
}

export function refuseByNames(names: readonly string[]): void {
  const found = FILE_NAMES.find(([, pattern]) => names.some((name) => pattern.test(name)));
  if (found) throw unsupported(found[0]);
}
