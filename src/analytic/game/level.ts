// The surroundings of the entities: the blocks, and the version of the game.

import type { Vector } from '../../core/vector.js';
import { type Block, type BlockState, blockOf } from './blocks.js';
import { type Box, cellOf, cellsIn, grown, overlaps, shifted } from './geometry.js';
import { type Rules, rulesOf } from './rules.js';

export interface Terrain {
  blockAt(cell: Vector): BlockState;
}

export interface Shape extends Box {
  readonly cell: Vector;
}

export class Level {
  readonly rules: Rules;
  private readonly blocks = new WeakMap<BlockState, Block>();

  constructor(
    private readonly terrain: Terrain,
    game: string,
    readonly isNether = false,
  ) {
    this.rules = rulesOf(game);
  }

  blockAt(point: Vector): Block {
    const state = this.terrain.blockAt(cellOf(point));
    const block = this.blocks.get(state) ?? blockOf(state, this.rules);
    this.blocks.set(state, block);
    return block;
  }

  shapesOf(cell: Vector): Shape[] {
    return this.blockAt(cell).boxes.map(([x0, y0, z0, x1, y1, z1]) => ({
      ...shifted({ low: [x0, y0, z0], high: [x1, y1, z1] }, cell),
      cell,
    }));
  }

  /** The shapes that overlap a box. One may reach out of its cell, as a fence does. */
  shapesIn(box: Box): Shape[] {
    return cellsIn(grown(box, 1))
      .flatMap((cell) => this.shapesOf(cell))
      .filter((shape) => overlaps(shape, box));
  }

  isClear(box: Box): boolean {
    return this.shapesIn(box).length === 0;
  }
}
