// What the colliders find at the start of a tick: crowds, the room among terrain, and resting contacts. Every pair is
// looked at, asleep or not, so agreement shows that the kernel's broad phase misses nothing.
import {
  AXES,
  abs,
  add,
  clamp,
  directionOf,
  dot,
  floor,
  isZero,
  largest,
  max,
  min,
  partOf,
  S,
  scaled,
  squareRoot,
  subtract,
  within,
  ZERO,
} from './integers.ts';
import { boxOf, grown } from './shapes.ts';

/** The share of a contact's impulse that each of two equal bodies gets. */
export const EQUAL_SHARE = 1n << 20n;
export const SPACING_TICKS = 15;
const UNLIMITED = 1n << 30n;

/** What a new collider remembers of its last tick. */
export const NO_PAST = { isSpaced: false, isMember: false, isJammed: false, wasCrowded: false, ticks: 0 };

export const centreOf = ({ p, height }) => add(p, [0n, height / 2n, 0n]);
export const canCollide = (a, b) => a !== b && (a.layers & b.mask) !== 0 && (b.layers & a.mask) !== 0;
export const isStuck = ({ entity }) => Boolean(entity.attached || entity.isCaught);
export const skinOf = (a, b) => min(a.radius, b.radius) / 16n;
export const betweenAxes = (apart, stems) => apart.with(1, apart[1] - clamp(apart[1], -stems, stems));
export const isSlow = ({ weight, radius }, speed) => speed <= 3n * weight || speed ** 2n <= 2n * weight * radius;
export const stillTicksOf = ({ past }) => (past.isSpaced ? past.ticks : 0);
export const hasOverlappedLong = ({ past }) => !past.isSpaced && past.ticks === SPACING_TICKS;
export const hasSprings = (body) => body.past.isSpaced || hasOverlappedLong(body);

/** A collider as the rule sees it at the start of a tick. */
export function bodyOf(entity) {
  const [radius, weight] = [entity.halfWidth, largest(entity.a)];
  const substeps = clamp(squareRoot((800n * weight) / radius), 4n, 48n);
  const wasAsleep = entity.state === 'resting';
  return {
    entity,
    radius,
    weight,
    substeps,
    firmness: weight === 0n ? 256n * substeps ** 2n : min((256n * 800n * weight) / radius + 1n, 256n * substeps ** 2n),
    wasAsleep,
    past: entity.past,
    stem: max(0n, entity.height / 2n - radius),
    speedLimit: (substeps * radius) / 2n,
    startVelocity: [...entity.v],
    hasBeenAwake: !wasAsleep,
    isPiled: wasAsleep && entity.past.isMember,
    contacts: [],
  };
}

function mixed(number) {
  const round = (bits, mixer) => Math.imul(bits, mixer) ^ (Math.imul(bits, mixer) >>> 15);
  return round(round(number, 0x7feb352d), 0x846ca68b);
}

export function scatter(a, b, size) {
  const odd = AXES.map((axis) => 2n * BigInt.asIntN(10, BigInt(mixed(mixed(a + 1) + b) >> (10 * axis))) + 1n);
  return partOf(odd, size, 1024n);
}

function cellOf({ entity, radius }) {
  const widest = (5n * radius) / 2n;
  let [blocks, parts] = [1n, 1n];
  while (2n * blocks * S <= widest) blocks *= 2n;
  // The least count of at most three binary digits that makes the cells narrow enough.
  while (parts * widest < S || /1.{2,}1/.test(parts.toString(2))) parts++;
  return [...centreOf(entity).map((each) => floor(each * parts, blocks * S)), blocks, parts].join();
}

export function findCrowds(bodies) {
  const unspaced = bodies.filter(({ wasAsleep, past }) => !wasAsleep && !past.isSpaced);
  for (const body of unspaced) {
    const mates = unspaced.filter((other) => cellOf(other) === cellOf(body)).map(({ entity }) => entity);
    body.isCrowded =
      mates.length > (body.past.wasCrowded ? 2 : 9) &&
      mates.some(({ layers }) => layers & body.entity.mask) &&
      mates.some(({ mask }) => mask & body.entity.layers);
  }
}

/** Finds how far the body can go along each axis, and whether terrain holds it. */
export function surveyRoom(body, terrain) {
  const { entity } = body;
  const [box, margin, ahead] = [boxOf(entity), body.radius / 2n, within(entity.v, body.speedLimit)];
  const { low, high } = grown(box, margin);
  const reach = {
    low: AXES.map((axis) => low[axis] + min(ahead[axis], 0n)),
    high: AXES.map((axis) => high[axis] + max(ahead[axis], 0n)),
  };
  [body.roomBelow, body.roomAbove] = [AXES.map(() => UNLIMITED), AXES.map(() => UNLIMITED)];
  for (const shape of entity.onImpact === 'bounce' ? terrain.shapesIn(reach) : []) {
    const [above, below] = [subtract(shape.low, box.high), subtract(box.low, shape.high)];
    const [axis, second] = AXES.filter((each) => above[each] >= 0n || below[each] >= 0n);
    if (second !== undefined) continue;
    if (above[axis] >= 0n) body.roomAbove[axis] = min(body.roomAbove[axis], above[axis]);
    else body.roomBelow[axis] = min(body.roomBelow[axis], below[axis]);
  }
  const toFloors = AXES.filter((axis) => entity.a[axis] !== 0n).map((axis) => roomToward(body, axis, entity.a[axis]));
  body.isGrounded = isStuck(body) || (toFloors.length > 0 && toFloors.every((gap) => gap === 0n));
  body.isNearFloor = toFloors.some((gap) => gap < margin);
}

export const roomToward = (body, axis, direction) => (direction < 0n ? body.roomBelow : body.roomAbove)[axis];

export const presses = ({ a, b, depth }) =>
  a.weight + b.weight > 0n && ((depth > 0n && a.past.isMember && b.past.isMember) || !a.isGrounded || !b.isGrounded);

function areNear(a, b, apart) {
  const marginOf = ({ radius, past }) => radius / (past.isMember ? 4n : 16n);
  const reach = a.radius + b.radius + marginOf(a) + marginOf(b) - 4n;
  const isInReach = (line) => dot(betweenAxes(line, a.stem + b.stem), betweenAxes(line, a.stem + b.stem)) < reach ** 2n;
  if (isInReach(apart)) return true;
  const move = subtract(within(b.entity.v, 8n * b.radius), within(a.entity.v, 8n * a.radius));
  if (!a.past.isMember || !b.past.isMember || dot(apart, move) >= 0n) return false;
  const share = min(-dot(apart, move), dot(move, move)) / ((dot(move, move) >> 16n) + 1n);
  return isInReach(add(apart, scaled(move, share, 16n)));
}

function areResting(a, b, isDeep) {
  const speed = largest(subtract(a.entity.v, b.entity.v));
  if ([a, b].some((body) => isSlow(body, speed) || body.past.isJammed)) return true;
  return (isDeep || (a.past.isMember && b.past.isMember)) && speed <= min(a.speedLimit, b.speedLimit);
}

function flawOf(a, b) {
  if (isZero(a.entity.a) && isZero(b.entity.a)) return ZERO;
  const [size, bits] = [min(a.radius, b.radius) / 64n, mixed(a.entity.id ^ (b.entity.id << 16) ^ (b.entity.id >> 16))];
  const isLevel = (axis) => a.entity.a[axis] === 0n && b.entity.a[axis] === 0n;
  return AXES.map((axis) => (isLevel(axis) ? ((bits >> axis) & 1 ? -size : size) : 0n));
}

function normalOf({ a, b, depth, skin }, line, distance) {
  if (distance <= skin) return directionOf(scatter(a.entity.id, b.entity.id, 1024n));
  const isWedged =
    2n * depth > 5n * skin && a.entity.mass === b.entity.mass && Math.max(stillTicksOf(a), stillTicksOf(b)) >= 4;
  if (!isWedged) return partOf(line, 1n << 26n, distance);
  const rise = (axis) => (a.entity.a[axis] * b.entity.a[axis] === 0n ? 0n : line[axis] < 0n ? -distance : distance);
  return directionOf(add(line, AXES.map(rise)));
}

/** What `body` takes of an impulse, and what it takes besides of an overlap beyond three skins. */
function sharesOf(body, other) {
  const byMass = (one, rest) =>
    isStuck(one) || isStuck(rest)
      ? EQUAL_SHARE
      : (2n * EQUAL_SHARE * rest.entity.mass) / (one.entity.mass + rest.entity.mass);
  const ratio = (2n * min(body.radius, other.radius) * EQUAL_SHARE) / (body.radius + other.radius);
  const mostOfWider = (2n * ratio ** 2n) / EQUAL_SHARE;
  const ofWider = body.radius > other.radius ? byMass(body, other) : byMass(other, body);
  const share = (byMass(body, other) * (min(mostOfWider, ofWider) + 1n)) / (ofWider + 1n);
  const full = body.radius > other.radius ? min(mostOfWider, EQUAL_SHARE) : EQUAL_SHARE;
  return { share, backstop: body.entity.mass > other.entity.mass ? max(0n, full - share) : 0n };
}

function addContact(a, b) {
  const apart = subtract(centreOf(b.entity), centreOf(a.entity));
  const isExempt = ({ isCrowded, entity }) => isCrowded || entity.onImpact === 'remove';
  if (!canCollide(a.entity, b.entity) || isExempt(a) || isExempt(b) || !areNear(a, b, apart)) return;
  const line = betweenAxes(add(apart, flawOf(a, b)), a.stem + b.stem);
  const [distance, skin] = [squareRoot(dot(line, line)), skinOf(a, b)];
  const depth = a.radius + b.radius - distance;
  const contact = { a, b, skin, depth, isDeep: depth > 2n * skin, substeps: max(a.substeps, b.substeps) };
  if (!areResting(a, b, contact.isDeep)) return;
  contact.firmness = max(a.firmness, b.firmness);
  contact.elasticDepth = hasSprings(a) && hasSprings(b) ? 12n * skin : 0n;
  contact.normal = normalOf(contact, line, distance);
  a.contacts.push({ contact, other: b, normal: contact.normal, ...sharesOf(a, b) });
  b.contacts.push({ contact, other: a, normal: partOf(contact.normal, -1n), ...sharesOf(b, a) });
}

/** Gives each body its side of each of its contacts, with a `normal` that leads to the `other`. */
export function findContacts(bodies) {
  for (const [index, a] of bodies.entries()) for (const b of bodies.slice(index + 1).reverse()) addContact(a, b);
}

/** Friction keeps a body from sinking along the axis of its weight, by up to a twentieth of the load on it. */
export function afterFriction(velocity, weight, load) {
  const [heaviest, grip] = [largest(weight), load / 20n];
  return AXES.map((axis) => {
    if (heaviest === 0n || abs(weight[axis]) < heaviest) return velocity[axis];
    const down = weight[axis] / heaviest;
    return velocity[axis] - down * clamp(down * velocity[axis], grip < heaviest ? 0n : heaviest, grip);
  });
}
