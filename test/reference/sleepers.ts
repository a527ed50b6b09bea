// Which sleepers wake at the start of a tick. Every one is examined in every tick, so agreement shows that the kernel's
// settled marks miss nothing.
import { afterFriction, isStuck, presses, roomToward } from './contacts.ts';
import { abs, clamp, dot, largest, MAX_SPEED, max, min, subtract, vectorAlong } from './integers.ts';

export function wake(body) {
  if (body.entity.state === 'moving') return;
  Object.assign(body.entity, { state: 'moving', attached: false, isCaught: false });
  body.hasBeenAwake = true;
  if (!body.segment) body.isPiled = false;
}

function isInBalance(body) {
  let [force, load] = [body.entity.a, 0n];
  for (const { contact, other, normal, share, backstop } of body.contacts) {
    if (contact.isDeep && !(body.past.isMember && other.past.isMember)) return false;
    if (!body.past.isMember && !other.past.isMember) continue;
    const depth = clamp(contact.depth, 0n, contact.elasticDepth);
    const sharedDepth = depth * share + max(0n, depth - 3n * contact.skin) * backstop;
    const size = min((7n * (sharedDepth / 256n) * contact.firmness) >> 25n, MAX_SPEED);
    force = subtract(force, vectorAlong(normal, 256n * size));
    load += size;
  }
  const isBorne = (left, axis) =>
    roomToward(body, axis, left) <= 2n || abs(left) <= min(load, max(body.weight / 2n, 16n + body.firmness / 512n));
  return body.weight === 0n || afterFriction(force, body.entity.a, load).every(isBorne);
}

const liesOn = (body, { contact, normal }) => contact.depth > -contact.skin && dot(normal, body.entity.a) > 0n;

/** Returns whether anything new has reached the sleeper through this contact. */
function disturb(body, side) {
  const { contact, other } = side;
  const isPassed = other.wasAsleep || other.past.isMember || contact.isDeep || presses(contact);
  const shock = other.wasAsleep ? (other.shock ?? 0n) / 4n : other.entity.mass * largest(other.startVelocity);
  const isShaken = isPassed && shock > max(body.shock ?? 0n, body.entity.mass * (body.weight / 4n));
  const falls = other.isUndermined && !body.isUndermined && liesOn(body, side) && !body.isGrounded;
  if (isShaken) body.shock = shock;
  if (falls) body.isUndermined = true;
  if (isShaken || falls) wake(body);
  return isShaken || falls;
}

export function wakeSleepers(bodies) {
  const sleepers = bodies.filter((body) => body.wasAsleep && !isStuck(body));
  for (const body of sleepers.filter((each) => !isInBalance(each))) {
    wake(body);
    body.isUndermined = body.weight > 0n && !body.isGrounded && !body.contacts.some((side) => liesOn(body, side));
  }
  while (sleepers.some((body) => body.contacts.some((side) => disturb(body, side))));
}
