import { Counter } from '../../../assembly/abi/counters.js';

/** The work of the kernel. These figures depend on its caches, so they are no part of a result. */
export interface Counters {
  /** Entities that were moving at the start. */
  readonly awake: number;
  /** Ticks that a short path ran, summed over entities. The next five are parts of this, and the rest is free flight in a tile. */
  readonly fastPathTicks: number;
  readonly skippedTicks: number;
  readonly registerTicks: number;
  readonly inPlaceTicks: number;
  readonly simpleBounces: number;
  /** Ticks of sliding along a floor, and of an item that floats in still water. */
  readonly slideTicks: number;
  /** Ticks that an entity's whole contact rule ran. */
  readonly fullRuleTicks: number;
  /** Ticks that were tried beforehand, to see whether they reach unloaded terrain. */
  readonly trialTicks: number;
  /** Lookups of a section of the terrain. */
  readonly terrainLookups: number;
  /** Searches for free space that the cache did not have. */
  readonly freeSpaceSearches: number;
  /** Moves that were tested against nearby sensors. */
  readonly sensorTests: number;
  /** Pairs of entities whose time of impact was worked out. */
  readonly pairTests: number;
  /** Contacts in piles that the solver worked on, counted once in each tick. */
  readonly restingContacts: number;
  /** Contacts with blocks and entities that were answered, not counting those of a slide. */
  readonly contacts: number;
}

/** `counts` are by `Counter`. */
export function countersOf(counts: BigInt64Array): Counters {
  const count = (counter: Counter) => Number(counts[counter]);
  return {
    awake: count(Counter.Awake),
    fastPathTicks: count(Counter.AwakeTicks) - count(Counter.FullRuleTicks),
    skippedTicks: count(Counter.SkippedTicks),
    registerTicks: count(Counter.RegisterTicks),
    inPlaceTicks: count(Counter.InPlaceTicks),
    simpleBounces: count(Counter.SimpleBounces),
    slideTicks: count(Counter.SlideTicks),
    fullRuleTicks: count(Counter.FullRuleTicks),
    trialTicks: count(Counter.TrialTicks),
    terrainLookups: count(Counter.TerrainLookups),
    freeSpaceSearches: count(Counter.FreeSpaceSearches),
    sensorTests: count(Counter.SensorTests),
    pairTests: count(Counter.PairTests),
    restingContacts: count(Counter.RestingContacts),
    contacts: count(Counter.FullRuleContacts) + count(Counter.SimpleBounces),
  };
}
