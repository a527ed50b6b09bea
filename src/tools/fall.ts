// The closed forms as a calculator, for an entity described by its fields. No kernel is involved.

import * as z from 'zod';
import {
  distanceAfter,
  type Flight,
  type Order,
  terminalVelocity,
  ticksToTerminal,
  velocityAfter,
} from '../analytic/flight.js';
import { DEFAULT_GAME } from '../analytic/game-version.js';
import { apexOf, ticksRising, ticksToFall } from '../analytic/inverses.js';
import { getPreset, MINECART_SPEED_LIMIT, type Preset, type PresetName } from '../analytic/presets.js';
import { MAX_COORDINATE_BLOCKS } from '../core/limits.js';
import { checked, mapping, numberIn, ticksSchema } from '../core/schema.js';
import { perAxis, type Vector, ZERO } from '../core/vector.js';
import { contactOf } from '../engine/entities/body.js';
import { type EntityFields, entityFieldsSchema } from '../engine/entities/fields.js';
import { motionOf } from '../engine/entities/motion.js';

const DEFAULT_TICKS = 100;

const optionsSchema = mapping({
  ...entityFieldsSchema.shape,
  game: z.custom<string>().optional(),
  ticks: ticksSchema.optional(),
  height: numberIn(0, 2 * MAX_COORDINATE_BLOCKS, 'blocks').optional(),
});

export interface FallOptions extends EntityFields {
  readonly game?: string;
  /** Default: as long as it takes to fall `height`, or else 100. The flight ends sooner if its lifetime does. */
  readonly ticks?: number;
  /** Also find how long it takes to fall this many blocks. */
  readonly height?: number;
}

export interface FallState {
  readonly position: Vector;
  readonly velocity: Vector;
}

/** In blocks and ticks; `position` and `velocity` are after `ticks`. Null stands for never. */
export interface Fall extends FallState {
  readonly preset: PresetName;
  readonly game: string;
  readonly order: Order;
  readonly acceleration: Vector;
  readonly drag: { readonly horizontal: number; readonly vertical: number };
  readonly ticks: number;
  /** The entity is removed after this many ticks, its delay included, so what would come later never does. */
  readonly lifetime: number | null;
  readonly terminalVelocity: readonly [number | null, number | null, number | null];
  /** Until every axis is within 0.00001 blocks per tick of terminal. */
  readonly ticksToTerminal: number | null;
  /** The greatest y at the end of a tick. */
  readonly apex: { readonly tick: number; readonly y: number } | null;
  /** Present when `height` was given. */
  readonly ticksToFall?: number | null;
  /** The state after any number of ticks, or the last one if the lifetime is shorter. */
  at(ticks: number): FallState;
}

type Flights = readonly [Flight, Flight, Flight];

/** `early` holds up to tick `turn`, and `late` goes on from there. */
interface Phases {
  readonly early: Flights;
  readonly turn: number;
  readonly late: Flights;
}

/** The game clamps a minecart's launch, and gives slow falling its usual gravity while it rises. */
function phasesOf(flights: Flights, fields: EntityFields, preset: Preset): Phases {
  const { kind, risingGravity } = preset;
  const [x, y, z] = flights;
  const plain = { early: flights, turn: 0, late: flights };
  if (contactOf(fields, preset) !== 'game') return plain;
  if (kind === 'minecart') {
    const clamped = (flight: Flight) => ({
      ...flight,
      velocity: Math.max(-MINECART_SPEED_LIMIT, Math.min(flight.velocity, MINECART_SPEED_LIMIT)),
    });
    return { ...plain, late: [clamped(x), y, clamped(z)] };
  }
  if (risingGravity === undefined || fields.gravity !== undefined || fields.acceleration) return plain;
  const early: Flights = [x, { ...y, acceleration: -risingGravity }, z];
  const turn = ticksRising(early[1]) ?? 0;
  return { early, turn, late: perAxis((axis) => ({ ...flights[axis], velocity: velocityAfter(early[axis], turn) })) };
}

function stateAfter({ early, turn, late }: Phases, start: Vector, ticks: number): FallState {
  const [first, second] = [Math.min(ticks, turn), Math.max(ticks - turn, 0)];
  return {
    position: perAxis((axis) => start[axis] + distanceAfter(early[axis], first) + distanceAfter(late[axis], second)),
    velocity: perAxis(
      (axis) => (second > 0 ? velocityAfter(late[axis], second) : velocityAfter(early[axis], first)) + 0,
    ),
  };
}

function ticksToFallThrough({ early, turn, late }: Phases, height: number): number | null {
  const soon = ticksToFall(early[1], height);
  if (soon !== null && soon <= turn) return soon;
  const later = ticksToFall(late[1], height + distanceAfter(early[1], turn));
  return later === null ? null : turn + later;
}

/** Free flight with the game's own float32 constants, unless fields override them. */
export function fall(options: FallOptions = {}): Fall {
  const { game = DEFAULT_GAME, height, ticks: givenTicks, ...fields } = checked(optionsSchema, options);
  const { preset = 'ball', position = ZERO, velocity = ZERO, delay = 0 } = fields;
  const constants = getPreset(preset, { game, float32: true });
  const { order, launch, acceleration, drag } = motionOf(fields, constants);
  const lifetime = fields.lifetime ?? constants.lifetime;
  // The closed forms count ticks from the end of the delay.
  const lastTick = lifetime ?? Infinity;
  const ifAlive = (tick: number | null) =>
    tick !== null && tick <= (lifetime ?? Number.MAX_VALUE) ? delay + tick : null;
  const flights = perAxis<Flight>((axis) => ({
    order,
    acceleration: acceleration[axis],
    drag: axis === 1 ? drag.vertical : drag.horizontal,
    velocity: launch[axis] + velocity[axis],
  }));
  const phases = phasesOf(flights, fields, constants);
  const { early, turn, late } = phases;
  const at = (ticks: number) => stateAfter(phases, position, Math.max(0, Math.min(ticks - delay, lastTick)));
  const fallTicks = height === undefined ? undefined : ticksToFallThrough(phases, height);
  const ticks = Math.min(givenTicks ?? delay + (fallTicks ?? DEFAULT_TICKS), delay + lastTick);
  const slowest = turn + Math.max(...late.map((flight) => ticksToTerminal(flight) ?? Infinity));
  const peakTick = Math.min(apexOf(early[1])?.tick ?? Infinity, lastTick);
  // A flight that first sinks, and is removed before it has risen again, was highest at its start.
  const apexTick = peakTick < Infinity && distanceAfter(early[1], peakTick) <= 0 ? 0 : peakTick;
  return {
    preset,
    game,
    order,
    acceleration,
    drag,
    ticks,
    lifetime: ifAlive(lastTick),
    ...at(ticks),
    terminalVelocity: perAxis((axis) => terminalVelocity(late[axis])),
    ticksToTerminal: ifAlive(slowest),
    apex: apexTick === Infinity ? null : { tick: apexTick && delay + apexTick, y: at(delay + apexTick).position[1] },
    ...(fallTicks !== undefined && { ticksToFall: ifAlive(fallTicks) }),
    at,
  };
}
