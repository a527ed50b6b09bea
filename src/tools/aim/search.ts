// Improves aims by trying them. It knows nothing of worlds, and only asks how near each aim comes.

import { type Aim, roundedAim } from './arcs.js';

/** Shots whose angles differ by less than this count as the same. */
const SAME_AIM_DEGREES = 0.01;

/** A search tries angles this far apart, and then ever closer around the best. */
const FIRST_STEP_DEGREES = 2;
const LAST_STEP_DEGREES = 0.0005;

/** Where closed forms do not hold, pitches are scanned this far apart, and this many of the best are followed up. */
const SCAN_STEP_DEGREES = 0.5;
const MOST_LEADS = 8;
/** A current carries a flight sideways, so until there is a hit the scan is repeated with these turns. */
const SCAN_TURNS_DEGREES = [0, -2, 2, -5, 5];
/** The miss jumps wherever a flight enters a fluid a tick sooner, so a lead that fails is scanned this finely. */
const FINE_STEP_DEGREES = 0.05;
const HOPELESS_MISS_BLOCKS = 1;
const MOST_MOVES_PER_STEP = 45;

export interface Shot extends Aim {
  /** The tick in which it comes nearest. */
  readonly ticks: number;
  /** How many blocks it misses by, counting its flight up to the first contact. */
  readonly miss: number;
  /** The block or sensor that it met before it was there, if it missed. */
  readonly stoppedBy: string | null;
}

export interface Attempt {
  readonly shot: Shot;
  /** It passes through the point, or its box is on the point when it is stopped, as for a point on a wall. */
  readonly isHit: boolean;
}

type Shooter = (aim: Aim) => Attempt;

const better = (a: Attempt, b: Attempt) => ((a.isHit === b.isHit ? b.shot.miss < a.shot.miss : b.isHit) ? b : a);

/** It goes on turning by each step for as long as that helps, up to `mostMoves` times. */
function refined(attemptAt: Shooter, first: Attempt, firstStep = FIRST_STEP_DEGREES, mostMoves = 1): Attempt {
  let best = first;
  for (let step = firstStep; step > LAST_STEP_DEGREES; step /= 2) {
    for (let move = 0, before: Attempt | undefined; move < mostMoves && best !== before; move++) {
      before = best;
      for (const turn of [-step, step]) {
        const pitch = Math.max(-90, Math.min(best.shot.pitch + turn, 90));
        best = better(best, attemptAt(roundedAim(best.shot.yaw, pitch)));
        best = better(best, attemptAt(roundedAim(best.shot.yaw + turn, best.shot.pitch)));
      }
    }
  }
  return best;
}

/** Tries the pitches that are within `reach` of the aim's. */
function scan(attemptAt: Shooter, { yaw, pitch }: Aim, reach: number, step: number): Attempt[] {
  return Array.from({ length: Math.round((2 * reach) / step) + 1 }, (_, index) => pitch - reach + index * step)
    .filter((each) => Math.abs(each) <= 90)
    .map((each) => attemptAt(roundedAim(yaw, each)));
}

/** Lists the attempts that come nearer than their neighbours, with the nearest first. */
function leadsIn(scanned: readonly Attempt[]): Attempt[] {
  const missAt = (index: number) => scanned[index]?.shot.miss ?? Infinity;
  return scanned
    .filter(({ shot: { miss } }, index) => miss < missAt(index - 1) && miss <= missAt(index + 1))
    .sort((a, b) => a.shot.miss - b.shot.miss)
    .slice(0, MOST_LEADS);
}

function followedUp(attemptAt: Shooter, lead: Attempt): Attempt {
  let best = refined(attemptAt, lead, FIRST_STEP_DEGREES, MOST_MOVES_PER_STEP);
  if (best.isHit) return best;
  for (const near of leadsIn(scan(attemptAt, best.shot, FIRST_STEP_DEGREES, FINE_STEP_DEGREES)))
    if (!best.isHit) best = better(best, refined(attemptAt, near, FINE_STEP_DEGREES, MOST_MOVES_PER_STEP));
  return best;
}

function distinctHits(attempts: readonly Attempt[], degrees: number): Attempt[] {
  const isSame = ({ shot: a }: Attempt, { shot: b }: Attempt) =>
    Math.hypot((a.yaw - b.yaw) * Math.cos((a.pitch * Math.PI) / 180), a.pitch - b.pitch) < degrees;
  const hits = attempts.filter(({ isHit }) => isHit);
  return hits.filter((hit, index) => hits.findIndex((other) => isSame(hit, other)) === index);
}

/** Returns the hits with the soonest first, or else the nearest miss. `arcs` are the aims of free flight. */
export function search(attemptAt: Shooter, arcs: readonly Aim[], direct: Aim, mayLeaveArcs: boolean): Attempt[] {
  const tried = arcs.map(attemptAt).map((attempt) => (attempt.isHit ? attempt : refined(attemptAt, attempt)));
  const hits = distinctHits(tried, SAME_AIM_DEGREES);
  const level = { yaw: (tried[0]?.shot ?? direct).yaw, pitch: 0 };
  if (!mayLeaveArcs || hits.length > 1) {
    if (hits.length > 0) return hits;
    return [refined(attemptAt, [...tried, ...scan(attemptAt, level, 90, FIRST_STEP_DEGREES)].reduce(better))];
  }
  const all = [...tried];
  for (const turn of SCAN_TURNS_DEGREES) {
    const leads = leadsIn(scan(attemptAt, { yaw: level.yaw + turn, pitch: 0 }, 90, SCAN_STEP_DEGREES));
    all.push(...leads.map((lead) => followedUp(attemptAt, lead)));
    const { isHit, shot } = all.reduce(better);
    if (isHit || shot.miss > HOPELESS_MISS_BLOCKS) break;
  }
  const found = distinctHits(all, FIRST_STEP_DEGREES).sort((a, b) => a.shot.ticks - b.shot.ticks);
  return found.length > 0 ? found : [all.reduce(better)];
}
