// The tick of a player who presses no key.
const CLIMBING_SPEED_UNITS = 15000;
const SHALLOW_LAVA_UNITS = 40000;

/** How the player was before the move. */
struct Living {
  isInFluid: bool,
  isInWater: bool,
  wasFalling: bool,
  gravity: i32,
  slipperiness: i32,
}

var<private> living: Living;

fn cutOffSlowMotion() {
  let isSlow = abs(velocity) < Vector(select(OLD_CUTOFF_UNITS, CUTOFF_UNITS, isOn(Switch_FineCutoff)));
  let glides = isOn(Switch_SpringUpdate) && smallSquareOf(horizontal(velocity)) >= CUTOFF_UNITS * CUTOFF_UNITS;
  changeVelocity(select(velocity, Vector(), isSlow & vec3(!glides, true, !glides)));
}

fn isOnClimbable() -> bool {
  return hasFact(blockAtFeet(), BlockFact_IsClimbable);
}

fn sinkSlowly() {
  let wouldHang = abs(velocity.y - 500) >= CUTOFF_UNITS && abs(16 * velocity.y - living.gravity) < 16 * CUTOFF_UNITS;
  accelerateWith(living.gravity, WHOLE / 16);
  if (living.gravity != 0 && living.wasFalling && wouldHang) {
    setVerticalVelocity(-CUTOFF_UNITS);
  }
}

fn hopOut() {
  let offset = velocity + (60000 - current.made.y) * UP;
  if (!overlapsShape(bodyLow() + offset, bodyHigh() + offset) && !reachesFluidCell(bodyLow() + offset, bodyHigh() + offset)) {
    setVerticalVelocity(30000);
  }
}

fn slowInFluid() {
  let isShallow = isOn(Switch_NetherUpdate) && immersion.lavaDepth <= SHALLOW_LAVA_UNITS;
  let sinksSlowly = select(isShallow, isOn(Switch_Aquatic), living.isInWater);
  multiplyVelocity(select(50000, 80000, living.isInWater), select(50000, 80000, living.isInWater | isShallow));
  if (sinksSlowly) {
    sinkSlowly();
  } else if (living.isInWater) {
    accelerateWith(living.gravity, WHOLE / 4);
  }
  if (!living.isInWater) {
    addVelocityOn(Y, -living.gravity, WHOLE / 4);
  }
  if (current.hasHitWall) {
    hopOut();
  }
}

fn tickLiving(stage: i32) -> i32 {
  switch (stage) {
    case Stage_Start: {
      return Action_FeelFluids;
    }
    case Stage_Prepare: {
      cutOffSlowMotion();
      let isInFluid = immersion.waterDepth > 0 || immersion.lavaDepth > 0;
      living = Living(isInFluid, hasStance(Stance_InWater), velocity.y <= 0, gravityOf(), slipperinessUnder());
    }
    case Stage_Accelerate: {
      return select(Action_ApplyGravity, 0, living.isInFluid);
    }
    case Stage_Step: {
      if (!living.isInFluid && isOnClimbable()) {
        clampHorizontalVelocity(CLIMBING_SPEED_UNITS);
        clampVerticalVelocity(-CLIMBING_SPEED_UNITS, NO_LIMIT);
      }
      return Action_MoveBox | select(Action_FeelBlocks, 0, isOn(Switch_SweptEffects));
    }
    case Stage_AfterStep: {
      let canClimb = !living.isInFluid || (living.isInWater && isOn(Switch_ModernMove));
      if (canClimb && current.hasHitWall && goesOn() && isOnClimbable()) {
        setVerticalVelocity(20000);
      }
      return select(0, Action_MeasureFluids, living.isInFluid && !living.isInWater);
    }
    case Stage_Drag: {
      if (!living.isInFluid) {
        dragOnFooting(living.slipperiness);
      }
    }
    case Stage_Finish: {
      if (living.isInFluid && goesOn()) {
        slowInFluid();
      }
      return select(0, Action_FeelBlocksPassed, isOn(Switch_SweptEffects));
    }
    default: {}
  }
  return 0;
}
