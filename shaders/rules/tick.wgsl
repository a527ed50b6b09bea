// One tick of one entity, with all that the rules share. The GPU has no fast paths, so every tick goes by the full rule.
var<private> tick: i32;

fn runFullRule() {
  previousPosition = position;
  let previousVelocity = velocity;
  let previousRemainder = remainder;
  let previous = Vector(acceleration.y, attached, bounces);
  let outcome = runTick();
  if ((outcome & Outcome_OutOfRange) != 0) {
    position = previousPosition;
    velocity = previousVelocity;
    remainder = previousRemainder;
    acceleration.y = previous.x;
    attached = previous.y;
    bounces = previous.z;
    state = State_Lost;
  }
  if (isFollowed()) {
    noteTick((outcome & Outcome_Touched) != 0);
    notePlace();
  }
}
