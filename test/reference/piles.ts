// Islands of awake bodies, and the solver for those that are piles. The kernel goes through the contacts and adds to both
// bodies. Here each body works out its own side of each contact, so agreement shows that their order does not matter.
import {
  afterFriction,
  hasOverlappedLong,
  hasSprings,
  isStuck,
  presses,
  SPACING_TICKS,
  stillTicksOf,
} from './contacts.ts';
import {
  AXES,
  add,
  clamp,
  dot,
  largest,
  MAX_SPEED,
  max,
  min,
  partOf,
  scaled,
  subtract,
  within,
  ZERO,
} from './integers.ts';
import { drag } from './tick.ts';

const SLEEP_TICKS = 8;

export const stop = (entity) => Object.assign(entity, { v: [...ZERO], r: [...ZERO] });
const isAwake = ({ entity }) => entity.state === 'moving';
const isStill = ({ radius, weight }, motion) =>
  largest(motion) <= radius / 64n && (weight === 0n || largest(motion) <= max(weight / 8n, 16n));
const isCalm = (body) => stillTicksOf(body) === SLEEP_TICKS && isStill(body, body.startVelocity);

/** The contacts of an awake body that the solver works on. */
const springsOf = (body) => body.contacts.filter(({ other }) => isAwake(other) || other.weight > 0n || isStuck(other));

function islandOf(first) {
  const island = new Set([first]);
  for (const body of island) for (const { other } of body.contacts) if (isAwake(other)) island.add(other);
  return [...island];
}

/** What one substep of one contact gives a body. */
function effectOn(body, { contact, other, share, backstop }, { substeps, isSupported }) {
  const { a, b, normal } = contact;
  const side = body === a ? -1n : 1n;
  const depth = contact.depth * substeps + (dot(subtract(a.offset, b.offset), normal) >> 26n);
  if (depth <= 0n) return { impulse: ZERO, push: ZERO, load: 0n };
  const ratio = (contact.substeps << 20n) / substeps;
  const stiffness = ((contact.firmness * 7n) << 7n) / substeps ** 2n;
  const damping = (ratio * 3n) / (body.past.isSpaced && other.past.isSpaced ? 32n : 128n);
  const relative = within(subtract(a.velocity, b.velocity), MAX_SPEED / 16n);
  const sizeAt = (overlap) => max(0n, overlap * stiffness + (dot(relative, normal) >> 26n) * damping) >> 20n;
  const elastic = min(depth, isSupported ? contact.elasticDepth * substeps : 0n);
  const size = sizeAt(elastic);
  const impulse = add(scaled(normal, size, 26n), within(scaled(relative, 1n, 6n), size / 16n));
  const backstopDepth = 3n * contact.skin * substeps;
  const extra = depth > backstopDepth ? sizeAt(max(0n, elastic - backstopDepth)) : 0n;
  return {
    impulse: add(scaled(partOf(impulse, side), share, 20n), scaled(scaled(normal, side * extra, 26n), backstop, 20n)),
    push: partOf(scaled(scaled(normal, (depth - elastic) / 8n, 26n), share + backstop, 20n), side),
    load: scaled([size], share, 20n)[0] + scaled([extra], backstop, 20n)[0],
  };
}

function integrate(body, effects, { substeps, isSupported }) {
  const gain = partOf(body.entity.a, 1n, substeps);
  const load = effects.reduce((sum, effect) => sum + effect.load, 0n);
  const sumOf = (name) => effects.map((effect) => effect[name]).reduce(add, ZERO);
  const velocity = afterFriction(add(add(body.velocity, gain), sumOf('impulse')), gain, load);
  const move = add(within(velocity, isSupported ? body.speedLimit : MAX_SPEED), within(sumOf('push'), body.radius));
  const wanted = add(body.offset, move);
  const farthest = MAX_SPEED + body.radius;
  const limitOf = (room) => substeps * (isSupported ? min(room, farthest) : farthest);
  body.offset = AXES.map((axis) => clamp(wanted[axis], -limitOf(body.roomBelow[axis]), limitOf(body.roomAbove[axis])));
  const isBlocked = (axis) => velocity[axis] * (wanted[axis] - body.offset[axis]) > 0n;
  body.velocity = AXES.map((axis) => (isBlocked(axis) ? 0n : clamp(velocity[axis], -MAX_SPEED, MAX_SPEED)));
}

function solve(members, pile) {
  for (const body of members) {
    Object.assign(body, { isPiled: true, isSolved: true, isShifted: true });
    for (const { other } of springsOf(body)) other.isPiled = true;
    drag(body.entity);
    body.velocity = AXES.map((axis) => body.entity.v[axis] + (body.entity.a[axis] % pile.substeps));
  }
  for (let substep = 0; substep < pile.substeps; substep++) {
    const effects = members.map((body) => springsOf(body).map((side) => effectOn(body, side, pile)));
    for (const [index, body] of members.entries()) integrate(body, effects[index], pile);
  }
  for (const body of members) {
    const { velocity, startVelocity: start, weight } = body;
    const tamed = AXES.map((axis) => clamp(velocity[axis], min(start[axis], -weight), max(start[axis], weight)));
    const isInvaded = body.contacts.some(({ contact, other }) => contact.isDeep && hasOverlappedLong(other));
    body.entity.v = (hasOverlappedLong(body) || isInvaded) && pile.isSupported ? tamed : velocity;
    body.travel = partOf(body.offset, 1n, pile.substeps);
  }
}

function solveIfPile(members) {
  const sides = members.flatMap(springsOf);
  const isSupported = members.some(({ isNearFloor }) => isNearFloor) || sides.some(({ other }) => !isAwake(other));
  const contacts = sides.map(({ contact }) => contact);
  const isForced = contacts.some(({ a, b, isDeep }) => isDeep || a.past.isJammed || b.past.isJammed);
  if (isForced || (isSupported && contacts.some(presses)))
    solve(members, { isSupported, substeps: contacts.map(({ substeps }) => substeps).reduce(max) });
}

/** Puts the calm bodies to sleep, and gives each member of a pile its `travel` and its new velocity. */
export function solvePiles(bodies) {
  for (const body of bodies) {
    Object.assign(body, { offset: ZERO, velocity: ZERO });
    const isAmongCalm = body.contacts.every(({ other }) => !other.hasBeenAwake || isCalm(other));
    if (!isAwake(body) || !isCalm(body) || body.contacts.length === 0 || !isAmongCalm) continue;
    stop(body.entity).state = 'resting';
    body.isPiled = true;
  }
  const unsolved = new Set(bodies.filter(isAwake));
  for (const body of unsolved) {
    const mostSkins = hasSprings(body) ? 16n : 2n;
    body.isOverlapping = body.contacts.some(({ contact }) => contact.depth > mostSkins * contact.skin);
  }
  for (const body of unsolved) {
    const members = islandOf(body);
    for (const member of members) unsolved.delete(member);
    solveIfPile(members);
  }
}

/** What the next tick remembers of this one. */
export function pastOf(body) {
  const { past, isCrowded = false, isPiled, isJammed = false } = body;
  const next = { isMember: isPiled && !isCrowded, isJammed: isJammed && !isCrowded, wasCrowded: isCrowded };
  if (isCrowded || body.isOverlapping)
    return { ...next, isSpaced: false, ticks: past.isSpaced ? SPACING_TICKS : Math.min(past.ticks + 1, SPACING_TICKS) };
  const wasStill = past.isSpaced && body.isSolved && isStill(body, body.entity.v) && isStill(body, body.travel);
  return { ...next, isSpaced: true, ticks: wasStill ? Math.min(past.ticks + 1, SLEEP_TICKS) : 0 };
}
