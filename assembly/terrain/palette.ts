// What the kernel knows of each kind of block.

import { AIR, CellTrait, MaterialWord } from '../abi/terrain';

@unmanaged
export class Palette {
  /** How far any shape reaches out of its cell. */
  overhangBelow: v128;
  overhangAbove: v128;
  materials: usize;
  /** The cube that stands for unloaded terrain, if entities wait at its border. Otherwise this is air. */
  borderBlock: i32;
}

export const palette = changetype<Palette>(memory.data(offsetof<Palette>(), 16));

/** `overhang` is laid out as a box, with both corners as distances outward. */
export function usePalette(materials: usize, overhang: usize, borderBlock: i32): void {
  palette.materials = materials;
  palette.borderBlock = borderBlock;
  palette.overhangBelow = v128.load(overhang);
  palette.overhangAbove = v128.load(overhang, 16);
}

export function materialOf(block: i32, word: MaterialWord): i32 {
  return load<i32>(palette.materials + (block * MaterialWord.Count + word) * 4);
}

export function blockHas(block: i32, trait: CellTrait): bool {
  return ((materialOf(block, MaterialWord.Traits) >> trait) & 1) !== 0;
}

export function hasBorders(): bool {
  return palette.borderBlock !== AIR;
}
