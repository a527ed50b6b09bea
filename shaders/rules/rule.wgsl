// This is the only place that asks which rule an entity has. Each rule is a folder beside this file. WGSL has no
// modules, so the name of a rule's `runTick` starts with that of the rule.
//
// The host leaves out each line that names a `Contact` rule which no entity has, so that rule is not compiled. An
// `override` constant would not do, as a driver may copy all the functions into place before it drops the dead ones.

/** Runs one whole tick of a moving entity, and returns `Outcome` bits. */
fn runTick() -> i32 {
  var outcome = 0;
  if (contact == Contact_Swept) { outcome = sweptRunTick(); }
  if (contact == Contact_Scoreboard) { outcome = scoreboardRunTick(); }
  if (contact == Contact_Game) { outcome = gameRunTick(); }
  return outcome;
}

fn isBuried() -> bool {
  if (contact == Contact_Swept) { return overlapsShape(bodyLow(), bodyHigh()); }
  return false;
}
