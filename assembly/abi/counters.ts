/** What the kernel counts of its own work. Each counter is an int64 that only rises, until the host clears it. */
export enum Counter {
  /** Entities that were moving at the start of the first step. */
  Awake,
  /** Ticks spent moving, summed over entities. The next six are parts of this. */
  AwakeTicks,
  FullRuleTicks,
  SkippedTicks,
  RegisterTicks,
  InPlaceTicks,
  SimpleBounces,
  SlideTicks,
  /** Contacts with blocks or entities that a full rule answered. */
  FullRuleContacts,
  /** Lookups of a section, in the directory or in its cache. */
  TerrainLookups,
  /** Searches of the terrain for free space that the cache did not have. */
  FreeSpaceSearches,
  /** Moves that were tested against the sensors. */
  SensorTests,
  /** Ticks that were tried beforehand, to see whether they reach unloaded terrain. */
  TrialTicks,
  /** Pairs of segments whose AABBs overlapped, so that the narrow phase looked for their time of impact. */
  PairTests,
  /** Contacts in piles that the solver has worked on, counted once in each tick. */
  RestingContacts,
  Count,
}

/** What the debug build asserts. A failure is reported with one of these, and the slot of the entity. */
export enum Invariant {
  InsideClearBox,
  ClearBoxIsFree,
  ClearBoxKnowsSensors,
  InRange,
  SleeperIsStill,
  OutsideBlocks,
  InItsSets,
  SetsFit,
  ShortPathEqualsRule,
  InItsFrame,
}
