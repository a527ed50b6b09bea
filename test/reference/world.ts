import { AXES, floor, S } from './integers.ts';
import { runPairTick } from './pair-travel.ts';
import { emitter, examine, hasEnded, runTick } from './tick.ts';

export const units = (blocks) => BigInt(Math.round(blocks * 1e5));

const CUBE = [[0, 0, 0, 1, 1, 1]];

/** Takes the calls of a real world. Entities must give every field, and blocks all but their defaults. */
export class ReferenceWorld {
  tick = 0;
  entities = [];
  events = [];
  #cells = new Map();
  #palette = new Map();
  #shapes = undefined;

  constructor({ ground, blocks = {} }) {
    this.ground = ground;
    this.blocks = blocks;
    if (ground !== undefined) this.#block('stone');
  }

  #block(name) {
    if (name === 'air') return undefined;
    const { shape = CUBE, restitution = 0, slipperiness = 0.6 } = this.blocks[name] ?? {};
    const block = {
      name,
      index: this.#palette.size,
      shape,
      restitution: units(restitution),
      slipperiness: units(slipperiness),
    };
    if (!this.#palette.has(name)) this.#palette.set(name, block);
    return this.#palette.get(name);
  }

  fill(from, to, name) {
    const block = this.#block(name);
    for (let x = from[0]; x <= to[0]; x++) {
      for (let y = from[1]; y <= to[1]; y++)
        for (let z = from[2]; z <= to[2]; z++) this.#cells.set(`${x},${y},${z}`, block);
    }
    this.#shapes = undefined;
  }

  blockAt(cell) {
    if (this.#cells.has(cell.join())) return this.#cells.get(cell.join());
    return cell[1] < this.ground ? this.#block('stone') : undefined;
  }

  #shapesAt(cell) {
    const block = this.blockAt(cell);
    const corner = (box, offset) => AXES.map((axis) => BigInt(cell[axis]) * S + units(box[offset + axis]));
    return (block?.shape ?? []).map((box) => ({ block, low: corner(box, 0), high: corner(box, 3) }));
  }

  /** Every collision box that overlaps a box. */
  shapesIn({ low, high }) {
    const [first, last] = [
      low.map((each) => Number(floor(each, S)) - 1),
      high.map((each) => Number(floor(each, S)) + 1),
    ];
    const cellCount = AXES.reduce((count, axis) => count * (last[axis] - first[axis] + 1), 1);
    let shapes = [];
    if (this.ground === undefined && cellCount > this.#cells.size / 16) {
      this.#shapes ??= [...this.#cells.keys()].flatMap((key) => this.#shapesAt(key.split(',').map(Number)));
      shapes = this.#shapes;
    } else {
      for (let x = first[0]; x <= last[0]; x++) {
        for (let y = first[1]; y <= last[1]; y++)
          for (let z = first[2]; z <= last[2]; z++) shapes.push(...this.#shapesAt([x, y, z]));
      }
    }
    return shapes.filter((shape) => AXES.every((axis) => shape.low[axis] < high[axis] && low[axis] < shape.high[axis]));
  }

  spawn(fields) {
    const { position, velocity, acceleration, drag, size = [0, 0], lifetime } = fields;
    const entity = {
      ...fields,
      id: this.entities.length,
      p: position.map(units),
      v: velocity.map(units),
      a: acceleration.map(units),
      r: [0n, 0n, 0n],
      drag: [drag.horizontal, drag.vertical, drag.horizontal].map(units),
      halfWidth: units(size[0] / 2),
      height: units(size[1]),
      ...Object.fromEntries(
        ['restitution', 'bounceFriction', 'groundDrag', 'restSpeed'].map((name) => [name, units(fields[name] ?? 0)]),
      ),
      mass: units(fields.mass ?? 1),
      layers: fields.collideEntities ? (fields.collisionLayers ?? 1) : 0,
      mask: fields.collisionMask ?? -1,
      expiryTick: this.tick + lifetime,
      state: 'moving',
      attached: false,
      bounces: 0,
    };
    examine(entity, this);
    return this.entities.push(entity) - 1;
  }

  /** The entity has no more events, and is in nobody's way. */
  remove(id) {
    this.entities[id].state = 'removed';
  }

  step(ticks = 1) {
    this.events = [];
    for (let done = 0; done < ticks; done++) {
      const tick = ++this.tick;
      const living = this.entities.filter((entity) => !hasEnded(entity));
      for (const entity of living) examine(entity, this);
      const colliders = living.filter(({ layers, state }) => layers !== 0 && state !== 'buried');
      const events = runPairTick(colliders, this, tick);
      for (const entity of living) {
        if (entity.layers === 0) events.push(...runTick(entity, this, tick));
        if (tick !== entity.expiryTick || hasEnded(entity)) continue;
        entity.state = 'removed';
        emitter(entity, tick, events)('removed');
      }
      this.events.push(...events.toSorted((a, b) => a.entity - b.entity));
    }
  }
}
