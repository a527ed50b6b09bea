// Users' names for the kernel's numbers.

import { Contact, Division, OnImpact, OrderBit, State } from '../../../assembly/abi/entity.js';
import { OnEnter } from '../../../assembly/abi/sensor.js';
import { ORDERS, type Order } from '../../analytic/flight.js';
import { RANGE_BLOCKS, REACH_BLOCKS } from '../../core/limits.js';

/** What the host must know of each contact rule. An entity that is a point has no size, and no mass of its own. */
export const RULES = {
  swept: { code: Contact.Swept, isPoint: false },
  scoreboard: { code: Contact.Scoreboard, isPoint: true },
  game: { code: Contact.Game, isPoint: false },
} as const;
export type RuleName = keyof typeof RULES;
/** In the order of `Contact`. */
export const RULE_NAMES = Object.keys(RULES) as RuleName[];
export const RULE_CODES = Object.fromEntries(RULE_NAMES.map((name) => [name, RULES[name].code])) as Record<
  RuleName,
  number
>;

/** How far from the origin, in blocks, an entity with this `Contact` may be on x and z. */
export function reachOfRule(contact: Contact): number {
  return contact === Contact.Scoreboard ? RANGE_BLOCKS : REACH_BLOCKS;
}

export const DIVISION_CODES = { floor: Division.Floor, truncate: Division.Truncate };
export const ON_IMPACT_CODES = { bounce: OnImpact.Bounce, stick: OnImpact.Stick, remove: OnImpact.Remove };
export const ON_ENTER_CODES = { report: OnEnter.Report, stick: OnEnter.Stick, remove: OnEnter.Remove };

const { AccelerateBeforeDrag, AccelerateBeforeStep, DragBeforeStep } = OrderBit;

export const ORDER_CODES: Readonly<Record<Order, number>> = {
  ASD: AccelerateBeforeDrag | AccelerateBeforeStep,
  ADS: AccelerateBeforeDrag | AccelerateBeforeStep | DragBeforeStep,
  SAD: AccelerateBeforeDrag,
  SDA: 0,
  DAS: AccelerateBeforeStep | DragBeforeStep,
  DSA: DragBeforeStep,
};

export const ORDER_BY_CODE: Readonly<Record<number, Order>> = Object.fromEntries(
  ORDERS.map((order) => [ORDER_CODES[order], order]),
);

/** In the order of `State`, from `Moving` on. */
export const STATE_NAMES = ['moving', 'resting', 'buried', 'waiting', 'lost', 'removed'] as const;
export type EntityState = (typeof STATE_NAMES)[number];

/** The number that stands for each state in `readStates` and in the component `Status`. */
export const STATE_CODES = Object.freeze(
  Object.fromEntries(STATE_NAMES.map((name, index) => [name, State.Moving + index])) as Record<EntityState, number>,
);

/** Where a `State` is in STATE_NAMES. */
export function stateIndex(state: State): number {
  return state - State.Moving;
}

/** `counts` are in the order of STATE_NAMES. */
export function countsByState(counts: ArrayLike<number>): Record<EntityState, number> {
  return Object.fromEntries(STATE_NAMES.map((name, index) => [name, counts[index]])) as Record<EntityState, number>;
}

/** In the order of `RecordType`. */
export const EVENT_TYPES = [
  'impact',
  'pair',
  'rest',
  'enter',
  'leave',
  'lost',
  'removed',
  'explode',
  'pushed',
  'splash',
  'buried',
] as const;
export type EventType = (typeof EVENT_TYPES)[number];

/** In the order of `Cause`. */
export const CAUSE_NAMES = ['impact', 'pair', 'sensor', 'lifetime'] as const;
export type RemovalCause = (typeof CAUSE_NAMES)[number];

/** The game's names for a block's faces, in the order of `RecordWord.Face`. */
export const FACE_NAMES = ['west', 'east', 'down', 'up', 'north', 'south'] as const;
export type Face = (typeof FACE_NAMES)[number];

export function namesOf<Name extends string>(codes: Record<Name, number>): Name[] {
  return Object.keys(codes) as Name[];
}
