import { centreOf, NO_PAST } from './contacts.ts';
import { detach, examine, waitIfDue } from './examine.ts';
import {
  AXES,
  abs,
  add,
  directionOf,
  dot,
  floor,
  isZero,
  MAX_SPEED,
  max,
  min,
  S,
  sign,
  squareRoot,
  subtract,
  vectorAlong,
} from './integers.ts';
import { runPairTick } from './pairs.ts';
import { collidePoints } from './points.ts';
import { obey, senseJumps } from './sensors.ts';
import { emitState, emitter, hasEnded, runTick } from './tick.ts';

export const units = (blocks) => BigInt(Math.round(blocks * 1e5));

const fineUnits = (blocks) => BigInt(Math.round(blocks * 1e10));

const CUBE = [[0, 0, 0, 1, 1, 1]];

/** Takes the calls of a real world. Entities must give every field, and blocks all but their defaults. */
export class ReferenceWorld {
  tick = 0;
  entities = [];
  events = [];
  sensors = new Map();
  #cells = new Map();
  #palette = new Map();
  #shapes = undefined;

  constructor({ ground, blocks = {}, unloaded = 'air' }) {
    this.unloaded = unloaded;
    this.ground = ground;
    this.blocks = blocks;
  }

  #block(name) {
    if (name === 'air') return undefined;
    const { shape = CUBE, restitution, slipperiness = 0.6 } = this.blocks[name] ?? {};
    if (shape.length === 0) return undefined;
    const block = {
      name,
      shape: name === 'torch' ? [] : shape,
      isRestitutionSet: restitution !== undefined,
      restitution: units(restitution ?? (name === 'slime_block' ? 0.8 : 0)),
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

  loadSection(section, { palette, blocks }) {
    for (let index = 0; index < 4096; index++) {
      const cell = [index % 16, index >> 8, (index >> 4) % 16].map((each, axis) => each + 16 * section[axis]);
      if (palette) this.#cells.set(cell.join(), this.#block(palette[blocks[index]]));
      else this.#cells.delete(cell.join());
    }
    this.#shapes = undefined;
  }

  unloadSection(section) {
    this.loadSection(section, {});
  }

  addSensor({ name, min: low, max: high, onEnter }) {
    this.sensors.set(name, { name, onEnter, low: low.map(units), high: high.map(units) });
  }

  moveSensor(name, low, high) {
    Object.assign(this.sensors.get(name), { low: low.map(units), high: high.map(units) });
  }

  removeSensor(name) {
    this.sensors.delete(name);
  }

  #change(id, changes) {
    const entity = Object.assign(this.entities[id], changes);
    detach(entity);
    entity.past = { ...entity.past, ticks: 0 };
    if (entity.state === 'resting') entity.state = 'moving';
    examine(entity, this);
  }

  setPosition(id, position) {
    this.#change(id, { p: position.map(units), isNewlyPlaced: true, past: NO_PAST });
  }

  setVelocity(id, velocity) {
    this.#change(id, { v: velocity.map(units), r: [0n, 0n, 0n] });
  }

  #push({ id, v }, change) {
    if (!isZero(change)) this.#change(id, { v: add(v, change).map((each) => max(-MAX_SPEED, min(each, MAX_SPEED))) });
  }

  applyImpulse(id, impulse) {
    const { mass } = this.entities[id];
    this.#push(
      this.entities[id],
      impulse.map(fineUnits).map((each) => sign(each) * ((2n * abs(each) + mass) / (2n * mass))),
    );
  }

  applyRadialImpulse({ position, radius, strength, falloff }) {
    for (const entity of this.entities.filter((each) => !hasEnded(each))) {
      const apart = subtract(centreOf(entity), position.map(units));
      const distance = squareRoot(dot(apart, apart));
      if (distance > units(radius)) continue;
      const impulse = (fineUnits(strength) * (units(radius) - (falloff === 'none' ? 0n : distance))) / units(radius);
      const speed = max(-MAX_SPEED, min(impulse / entity.mass, MAX_SPEED));
      this.#push(entity, vectorAlong(directionOf(distance === 0n ? [0n, 1n, 0n] : apart), 256n * speed));
    }
  }

  blockAt(cell) {
    if (this.#cells.has(cell.join())) return this.#cells.get(cell.join());
    return this.#block(cell[1] < this.ground ? 'stone' : this.unloaded === 'air' ? 'air' : 'unloaded');
  }

  #shapesAt(cell) {
    const block = this.blockAt(cell);
    const corner = (box, offset) => AXES.map((axis) => BigInt(cell[axis]) * S + units(box[offset + axis]));
    return (block?.shape ?? []).map((box) => ({ block, cell, low: corner(box, 0), high: corner(box, 3) }));
  }

  /** Every collision box that overlaps a box. */
  shapesIn({ low, high }) {
    const [first, last] = [
      low.map((each) => Number(floor(each, S)) - 1),
      high.map((each) => Number(floor(each, S)) + 1),
    ];
    const cellCount = AXES.reduce((count, axis) => count * (last[axis] - first[axis] + 1), 1);
    let shapes = [];
    if (this.ground === undefined && this.unloaded === 'air' && cellCount > this.#cells.size / 16) {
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
      ...(fields.contact === 'scoreboard'
        ? { halfWidth: 0n, height: 0n, radius: units(size[0] / 2) }
        : { halfWidth: units(size[0] / 2), height: units(size[1]) }),
      ...Object.fromEntries(
        ['restitution', 'bounceFriction', 'groundDrag', 'restSpeed'].map((name) => [name, units(fields[name] ?? 0)]),
      ),
      mass: units(fields.mass ?? 1),
      layers: fields.collideEntities ? (fields.collisionLayers ?? 1) : 0,
      mask: fields.collisionMask ?? -1,
      expiryTick: this.tick + lifetime,
      state: 'moving',
      attached: false,
      isCaught: false,
      isNewlyPlaced: true,
      inside: new Set(),
      bounces: 0,
      past: NO_PAST,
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
      const events = [];
      const living = () => this.entities.filter((entity) => !hasEnded(entity));
      const reportBurial = (entity) => {
        if (entity.isNewlyBuried && entity.state === 'buried') emitter(entity, tick, events)('buried');
        entity.isNewlyBuried = false;
      };
      const takesPart = ({ state }) => state === 'moving' || state === 'resting';
      for (const entity of living()) {
        const [{ state }, emit] = [entity, emitter(entity, tick, events)];
        const entered = senseJumps(entity, this, emit);
        if (takesPart(entity) && obey(entity, entered) && entity.state !== state) emitState(entity, emit);
        // One that was put into a block says so even if an edit has freed it since.
        if (entity.isNewlyPlaced) reportBurial(entity);
        entity.isNewlyPlaced = false;
      }
      for (const entity of living()) {
        examine(entity, this);
        reportBurial(entity);
      }
      const collidersOf = (rule) =>
        living().filter((entity) => entity.contact === rule && entity.layers !== 0 && takesPart(entity));
      events.push(...collidePoints(collidersOf('scoreboard'), tick));
      for (const entity of living()) {
        waitIfDue(entity, this);
        if (entity.state === 'waiting') entity.expiryTick++;
      }
      events.push(...runPairTick(collidersOf('swept'), this, tick));
      for (const entity of living()) {
        if (entity.layers === 0 || entity.contact === 'scoreboard') events.push(...runTick(entity, this, tick));
        if (tick !== entity.expiryTick || hasEnded(entity)) continue;
        entity.state = 'removed';
        emitter(entity, tick, events)('removed', { cause: 'lifetime' });
      }
      this.events.push(...events.toSorted((a, b) => a.entity - b.entity));
    }
  }
}
