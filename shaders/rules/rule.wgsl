// This is the only place that asks which rule an entity has. Each rule is a folder beside this file. WGSL has no
// modules, so the name of a rule's `runTick` starts with that of the rule.

/** A bit for each `Contact` rule that is in use. The compiler drops the other rules. */
override ruleBits: i32;

/** Runs one whole tick of a moving entity, and returns `Outcome` bits. */
fn runTick() -> i32 {
  if ((ruleBits & (1 << Contact_Swept)) != 0 && contact == Contact_Swept) {
    return sweptRunTick();
  }
  return scoreboardRunTick();
}
