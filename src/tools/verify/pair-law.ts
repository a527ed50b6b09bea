// Seeded lone collisions against the two-body closed form, and a gas that must keep its energy.

import { type Sphere, ticksToCollision, velocitiesAfterCollision } from '../../analytic/collision.js';
import { ORDERS, type Order } from '../../analytic/flight.js';
import { randomInteger, randomStream } from '../../core/random.js';
import { toBlocks, toUnits } from '../../core/units.js';
import { AXES, difference, dot, lengthOf, perAxis, type Vector } from '../../core/vector.js';
import { createWorld, type World } from '../../engine/world/world.js';
import { type LawCheck, Worst } from './law-check.js';
import { createRoom } from './room.js';

const HITS = 100;
const HIT_TICKS = 3;
/** Blocks between one pair and the next. */
const SPACING = 40;
/** A hit grazes if the line between the centres is further than this cosine from that of the approach. */
const GRAZING_COSINE = 0.2;

const SUBJECTS = [
  { mass: 1, restitution: 1, diameter: 0.25 },
  { mass: 10, restitution: 1, diameter: 0.25 },
  { mass: 1000, restitution: 1, diameter: 4 },
  { mass: 1, restitution: 0, diameter: 0.01 },
  { mass: 3, restitution: 0.8, diameter: 0.25 },
];

const GAS = { side: 5, ticks: 400, speed: 0.3, boundPercent: 1 };

type Subject = (typeof SUBJECTS)[number];
type Pair = readonly [Sphere, Sphere];

/** Within `most` on each axis. */
function drawVector(stream: number, draw: number, most: number): Vector {
  return perAxis((axis) => toBlocks(randomInteger(randomStream(0, stream, axis), draw, -toUnits(most), toUnits(most))));
}

function flown(sphere: Sphere, ticks: number): Sphere {
  return { ...sphere, centre: perAxis((axis) => sphere.centre[axis] + sphere.velocity[axis] * ticks) };
}

/** Pairs at their start, and at their contact. Each is drawn near a contact, and then taken back two ticks. */
function* hitsOf({ mass, restitution, diameter }: Subject): Generator<{ start: Pair; contact: Pair }> {
  for (let draw = 0, hits = 0; hits < HITS; draw++) {
    const sphere = (index: number): Sphere => {
      const offset = drawVector(index, draw, diameter / 2);
      const centre: Vector = [SPACING * hits + offset[0], offset[1], offset[2]];
      const velocity = drawVector(2 + index, draw, 1 / Math.sqrt(3));
      return flown({ centre, velocity, diameter, restitution, mass: index === 0 ? 1 : mass }, -2);
    };
    const start: Pair = [sphere(0), sphere(1)];
    const ticks = ticksToCollision(...start);
    if (!ticks || ticks > HIT_TICKS - 0.5) continue;
    const contact: Pair = [flown(start[0], ticks), flown(start[1], ticks)];
    const closing = difference(start[0].velocity, start[1].velocity);
    if (dot(closing, difference(contact[1].centre, contact[0].centre)) < GRAZING_COSINE * lengthOf(closing) * diameter)
      continue;
    hits++;
    yield { start, contact };
  }
}

function spawnSphere(world: World, order: Order, { centre, diameter, ...fields }: Sphere): number {
  const position: Vector = [centre[0], centre[1] - diameter / 2, centre[2]];
  return world.spawn({
    ...fields,
    position,
    order,
    size: diameter,
    gravity: 0,
    bounceFriction: 0,
    collideEntities: true,
  });
}

/** The mean of `values` by mass. */
function meanOf([first, second]: Pair, values: readonly number[]): number {
  return (first.mass * values[0] + second.mass * values[1]) / (first.mass + second.mass);
}

async function checkHits(order: Order, subject: Subject): Promise<LawCheck[]> {
  const { mass, restitution, diameter } = subject;
  const name = `masses 1:${mass}, restitution ${restitution}, size ${diameter}`;
  const label = { law: 'pair', subject: name, order, unit: 'units' } as const;
  const [velocities, momentum, energy] = ['velocity', 'momentum, per mass', 'energy, as mean speed'].map(
    (quantity) => new Worst({ ...label, quantity }),
  );
  const world = await createWorld();
  const hits = [...hitsOf(subject)].map((hit) => ({
    ...hit,
    ids: hit.start.map((each) => spawnSphere(world, order, each)),
  }));
  world.step(HIT_TICKS);
  for (const { contact, ids } of hits) {
    const inUnits = (velocity: Vector) => perAxis((axis) => toUnits(velocity[axis]));
    const before = contact.map(({ velocity }) => inUnits(velocity));
    const after = ids.map((id) => inUnits(world.get(id).velocity));
    for (const [index, expected] of velocitiesAfterCollision(...contact).entries()) {
      const error = lengthOf(perAxis((axis) => after[index][axis] - expected[axis] / toBlocks(1)));
      velocities.note({ error, bound: toUnits(0.0002) * Math.max(1, 0.25 / diameter) });
    }
    for (const axis of AXES) {
      const changes = after.map((velocity, index) => velocity[axis] - before[index][axis]);
      momentum.note({ error: Math.abs(meanOf(contact, changes)), bound: mass === 1 ? 0 : 1 });
    }
    const meanSpeed = (all: Vector[]) =>
      Math.sqrt(
        meanOf(
          contact,
          all.map((velocity) => dot(velocity, velocity)),
        ),
      );
    energy.note({ error: Math.abs(meanSpeed(after) - meanSpeed(before)), bound: 1 });
  }
  world.dispose();
  return [velocities.check, momentum.check, ...(restitution === 1 ? [energy.check] : [])];
}

async function checkGas(order: Order): Promise<LawCheck> {
  const { side, ticks, speed, boundPercent } = GAS;
  const world = await createRoom([side, side, side]);
  const balls = Array.from({ length: side ** 3 }, (_, index) => {
    const centre = perAxis((axis) => (Math.floor(index / side ** axis) % side) + 0.5);
    const ball = {
      centre,
      velocity: drawVector(0, index, speed),
      diameter: 0.25,
      mass: 1 + (index % 3),
      restitution: 1,
    };
    return { id: spawnSphere(world, order, ball), mass: ball.mass };
  });
  const energy = () => balls.reduce((sum, { id, mass }) => sum + mass * lengthOf(world.get(id).velocity) ** 2, 0);
  const before = energy();
  world.step(ticks);
  const subject = `a gas of ${balls.length}, for ${ticks} ticks`;
  const drift = new Worst({ law: 'pair', subject, order, quantity: 'energy', unit: 'percent' });
  // Balls that passed through each other would keep their energy too.
  if (world.events.some(({ type }) => type === 'pair'))
    drift.note({ error: 100 * Math.abs(energy() / before - 1), bound: boundPercent });
  world.dispose();
  return drift.check;
}

export async function checkPairLaw(): Promise<LawCheck[]> {
  const checks: LawCheck[] = [];
  for (const order of ORDERS) {
    for (const subject of SUBJECTS) checks.push(...(await checkHits(order, subject)));
    checks.push(await checkGas(order));
  }
  return checks;
}
