// One tick of one entity, with all that the rules share. The GPU has no fast paths, so every tick goes by the full rule.
var<private> tick: i32;

fn runFullRule() {
  previousPosition = position;
  let previous = savedState();
  let outcome = runTick();
  if ((outcome & Outcome_OutOfRange) != 0) {
    restoreState(previous);
    state = State_Lost;
  }
  if ((outcome & Outcome_Arrived) != 0 && (notes & Note_Arrived) == 0) {
    notes |= Note_Arrived;
    setStoredVector(Column_ArrivalX, previousPosition);
    setStored(Column_ArrivalAnchor, presentAnchor());
  }
  settleFirstContact((outcome & Outcome_Touched) != 0 && state != State_Lost);
  reanchor();
  if (isFollowed()) {
    noteTick((outcome & Outcome_Touched) != 0);
    notePlace();
  }
}
