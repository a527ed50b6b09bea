// A ball dropped 10 blocks on a level floor, without drag.

import { ORDERS, type Order } from '../../analytic/flight.js';
import { toBlocks } from '../../core/units.js';
import { createWorld } from '../../engine/world/world.js';
import { type LawCheck, Worst } from './law-check.js';

const DROP_BLOCKS = 10;
const GRAVITIES = [0.002, 0.04, 0.08];
const RESTITUTIONS = [0.3, 0.5, 0.8, 0.95];
const ELASTIC_BOUNCES = 100;

const APEX_BOUND_BLOCKS = 0.05;
const ELASTIC_DRIFT_BOUND_BLOCKS = 0.1;
const ELASTIC_CLIMB_BOUND_BLOCKS = 0.011;

function fallTicks(gravity: number): number {
  return Math.sqrt((2 * DROP_BLOCKS) / gravity);
}

/** The greatest height after each bounce, until the ball rests or `ticks` have passed. */
async function drop(order: Order, gravity: number, restitution: number, ticks: number) {
  const world = await createWorld({ ground: 0 });
  const entity = world.spawn({ position: [0.5, DROP_BLOCKS, 0.5], order, gravity, restitution });
  const apexes = [DROP_BLOCKS];
  let ball = world.get(entity);
  while (ball.state === 'moving' && world.tick < ticks) {
    world.step();
    ball = world.get(entity);
    apexes[ball.bounces] = Math.max(apexes[ball.bounces] ?? 0, ball.position[1]);
  }
  const restTick = ball.state === 'resting' ? world.tick : Infinity;
  world.dispose();
  return { apexes, restTick, height: ball.position[1] };
}

async function checkInelastic(order: Order, restitution: number): Promise<LawCheck[]> {
  const label = { law: 'bounce', subject: `restitution ${restitution}`, order, unit: 'blocks' } as const;
  const heights = new Worst({ ...label, quantity: 'apex n from 10·e^2n' });
  const gains = new Worst({ ...label, quantity: 'gain over the last apex' });
  const time = new Worst({ ...label, quantity: 'time to rest', unit: 'ticks' });
  const restHeight = new Worst({ ...label, quantity: 'height at rest' });
  for (const gravity of GRAVITIES) {
    const bound = (fallTicks(gravity) * (1 + restitution)) / (1 - restitution) + 3;
    const { apexes, restTick, height } = await drop(order, gravity, restitution, 2 * bound);
    for (let n = 1; n < apexes.length; n++) {
      heights.note({ error: Math.abs(apexes[n] - DROP_BLOCKS * restitution ** (2 * n)), bound: APEX_BOUND_BLOCKS });
      gains.note({ error: Math.max(0, apexes[n] - apexes[n - 1]), bound: gravity / 8 + toBlocks(1) });
    }
    time.note({ error: restTick, bound });
    restHeight.note({ error: Math.abs(height), bound: 0 });
  }
  return [heights.check, gains.check, time.check, restHeight.check];
}

async function checkElastic(order: Order): Promise<LawCheck[]> {
  const label = { law: 'bounce', subject: 'restitution 1', order, unit: 'blocks' } as const;
  const drift = new Worst({ ...label, quantity: `drift in ${ELASTIC_BOUNCES} bounces` });
  const climb = new Worst({ ...label, quantity: 'climb above the start' });
  for (const gravity of GRAVITIES) {
    const { apexes } = await drop(order, gravity, 1, 2 * (fallTicks(gravity) + 1) * (ELASTIC_BOUNCES + 1));
    for (let n = 1; n <= ELASTIC_BOUNCES; n++) {
      const apex = apexes[n] ?? 0;
      drift.note({ error: Math.abs(apex - DROP_BLOCKS), bound: ELASTIC_DRIFT_BOUND_BLOCKS });
      climb.note({ error: Math.max(0, apex - DROP_BLOCKS), bound: ELASTIC_CLIMB_BOUND_BLOCKS });
    }
  }
  return [drift.check, climb.check];
}

export async function checkBounceLaw(): Promise<LawCheck[]> {
  const checks: LawCheck[] = [];
  for (const order of ORDERS) {
    for (const restitution of RESTITUTIONS) checks.push(...(await checkInelastic(order, restitution)));
    checks.push(...(await checkElastic(order)));
  }
  return checks;
}
