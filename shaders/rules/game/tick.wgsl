// A whole tick of the game's rule, and when an entity may sleep.
//
// A shader's compiler copies a function to each place that calls it, so the large ones are called only from `perform`.
// The tick of a kind is therefore cut into stages. In each, the kind does its own small part, and returns the `Action`
// bits of the large parts that must follow.

// The entity's order places Accelerate, Step and Drag. AfterStep follows Step. The others always run.
const Stage_Start = 0;
const Stage_Prepare = 1;
const Stage_Accelerate = 2;
const Stage_Step = 3;
const Stage_AfterStep = 4;
const Stage_Drag = 5;
const Stage_Finish = 6;
const Stage_End = 7;

// Actions run in this order.
const Action_ApplyGravity = 1;
const Action_ApplyDrag = 2;
const Action_CastRay = 4;
const Action_MoveBox = 8;
const Action_FeelFluids = 16;
const Action_MeasureFluids = 32;
const Action_FeelBlocks = 64;
const Action_FeelBlocksPassed = 128;
const Action_MoveAndFeel = Action_MoveBox | Action_FeelBlocksPassed;

fn usualActions(stage: i32) -> i32 {
  return i32(stage == Stage_Accelerate) * Action_ApplyGravity + i32(stage == Stage_Step) * Action_MoveAndFeel +
    i32(stage == Stage_Drag) * Action_ApplyDrag;
}

fn stageAt(index: i32) -> i32 {
  if (index <= Stage_Prepare || index >= Stage_Finish) {
    return index;
  }
  let beforeDrag = i32((order & OrderBit_AccelerateBeforeDrag) != 0);
  let beforeStep = i32((order & OrderBit_AccelerateBeforeStep) != 0);
  let stepIndex = Stage_Accelerate + beforeStep + i32((order & OrderBit_DragBeforeStep) != 0);
  if (index == stepIndex || index == stepIndex + 1) {
    return Stage_Step + index - stepIndex;
  }
  return select(Stage_Drag, Stage_Accelerate, index == Stage_Drag - beforeDrag - 2 * beforeStep);
}

fn runStageOfKind(stage: i32) -> i32 {
  switch (current.kind) {
    case Kind_Living: { return tickLiving(stage); }
    case Kind_Item: { return tickItem(stage); }
    case Kind_Orb: { return tickOrb(stage); }
    case Kind_Tnt, Kind_FallingBlock: { return tickBlock(stage); }
    case Kind_Minecart: { return tickMinecart(stage); }
    case Kind_Boat: { return tickBoat(stage); }
    case Kind_Bobber: { return tickBobber(stage); }
    case Kind_Spit: { return tickSpit(stage); }
    case Kind_Arrow, Kind_Trident: { return tickArrow(stage); }
    default: { return tickThrown(stage); }
  }
}

/** A ray goes by `way`, which is its velocity from before water slowed it in this stage. */
fn perform(actions: i32, way: Vector) {
  if ((actions & Action_ApplyGravity) != 0) {
    applyGravity();
  }
  if ((actions & Action_ApplyDrag) != 0) {
    applyDrag();
  }
  let hits = (actions & Action_CastRay) != 0 && checkSpeed() && aimRay(way);
  let movesBox = (actions & Action_MoveBox) != 0 && checkSpeed();
  if (movesBox) {
    planBoxMove();
  }
  var hasArrived = true;
  for (var leg = 0; (leg < legCount) & hasArrived; leg++) {
    hasArrived = goTo(destination - leg * setback);
    if (hits & hasArrived & (leg == 0) & !current.isTrial) {
      noteContact(position, rayBlock);
      writeStop(way, 0);
    }
  }
  legCount = 0;
  if (hits & hasArrived) {
    endRay();
  }
  let hasMoved = movesBox & hasArrived;
  if (hasMoved) {
    findSupport();
  } else if (movesBox) {
    setStance(Stance_OnGround | Stance_Support, 0);
  }
  let mayEnterWater = hasMoved && current.kind == Kind_Living && !hasStance(Stance_InWater);
  if (mayEnterWater || (actions & (Action_FeelFluids | Action_MeasureFluids)) != 0) {
    feelFluids(actions != Action_MeasureFluids);
  }
  if (hasMoved) {
    finishBoxMove();
  }
  if ((actions & (Action_FeelBlocks | Action_FeelBlocksPassed)) != 0) {
    feelBlocks(select(Vector(), current.made, (actions & Action_FeelBlocksPassed) != 0 && isOn(Switch_SweptEffects)));
  }
}

fn tickByKind(age: i32, isTrial: bool) {
  current = CurrentTick();
  current.kind = stored(Column_Kind);
  current.switches = stored(Column_Switches);
  current.age = age;
  current.isTrial = isTrial;
  current.outcome = select(Outcome_Irregular, 0, stance == 0);
  var runs = true;
  for (var index = Stage_Start; index <= Stage_End; index++) {
    let stage = stageAt(index);
    if (stage != Stage_AfterStep) {
      runs = stage == Stage_Start || stage == Stage_Prepare || stage >= Stage_Finish || (goesOn() && !current.skipsStages);
    }
    if (runs) {
      let way = velocity;
      perform(runStageOfKind(stage), way);
    }
  }
  checkSpeed();
}

fn hasStalled(outcome: i32, previousVelocity: Vector) -> bool {
  let isSteady = all(velocity.xz == previousVelocity.xz) || smallSquareOf(horizontal(velocity)) <= DROPPED_SQUARE;
  return outcome != 0 && !current.isIdle && all(position == previousPosition) && isSteady;
}

fn fallAsleep() {
  setStored(Column_RestingVelocityY, velocity.y);
  stop();
  state = State_Resting;
  let middle = position + (highCornerOffset.y >> 1u) * UP;
  if ((current.kind == Kind_Item || current.kind == Kind_Orb) && overlapsShape(middle, middle + 1)) {
    notes |= Note_Unmodelled;
  }
}

/** Round 0 is the tick itself. If the entity may sleep, the next four are the trial of the kernel's `wouldStay`. */
fn gameRunTick() -> i32 {
  var outcome = 0;
  var afterTick = SavedState();
  var stays = true;
  for (var round = 0; round <= IDLE_PERIOD_TICKS && stays; round++) {
    let before = velocity;
    tickByKind(select(IDLE_PERIOD_TICKS + round, tick - stored(Column_BirthTick), round == 0), round > 0);
    if (round == 0) {
      outcome = current.outcome | select(Outcome_Irregular, 0, stance == 0);
      dropRemaindersWithoutDrag();
      afterTick = savedState();
      stays = goesOn() && (hasStalled(outcome, before) || isMotionless(0));
      velocity *= UP;
      remainder = Vector();
    } else {
      stays = goesOn() && all(position == afterTick.position) && (round < IDLE_PERIOD_TICKS || all(velocity.xz == before.xz));
    }
  }
  restoreState(afterTick);
  if (stays) {
    fallAsleep();
  }
  return outcome;
}
