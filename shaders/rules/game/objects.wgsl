// The ticks of the boxes that are neither alive nor a boat.
const LIFT_UNITS = 50;
const FLOATING_SPEED_UNITS = 6000;
const FLOATING_DEPTH_UNITS = 10000;
const IDLE_SQUARE = 100000;
const IDLE_PERIOD_TICKS = 4;
const MINECART_SPEED_UNITS = 40000;
const ORB_EYE_SHARE = 85000;

/** Water carries the entity in this tick, or for an item lava does. */
var<private> floats: bool;
/** How fast an orb or a boat was falling before its move. */
var<private> fallSpeed: i32;

fn tickItem(stage: i32) -> i32 {
  switch (stage) {
    case Stage_Start, Stage_Finish: {
      return select(0, Action_FeelFluids, goesOn());
    }
    case Stage_Prepare: {
      let floatsInWater = isOn(Switch_Aquatic) && immersion.waterDepth > FLOATING_DEPTH_UNITS;
      floats = floatsInWater || (isOn(Switch_NetherUpdate) && immersion.lavaDepth > FLOATING_DEPTH_UNITS);
      if (floats) {
        multiplyVelocity(select(95000, 99000, floatsInWater), WHOLE);
        if (velocity.y < FLOATING_SPEED_UNITS) {
          addVerticalVelocity(LIFT_UNITS);
        }
      }
      let isSlow = hasStance(Stance_OnGround) && smallSquareOf(horizontal(velocity)) <= IDLE_SQUARE;
      current.isIdle = isSlow && isOn(Switch_ModernMove) && current.age % IDLE_PERIOD_TICKS != 0;
    }
    case Stage_Accelerate: {
      return select(Action_ApplyGravity, 0, floats);
    }
    case Stage_Step: {
      return select(Action_MoveAndFeel, select(0, Action_FeelBlocks, isOn(Switch_SweptEffects)), current.isIdle);
    }
    case Stage_Drag: {
      if (!current.isIdle) {
        dragOnFooting(slipperinessUnder());
        if (hasStance(Stance_OnGround) && (velocity.y < 0 || !isOn(Switch_NetherUpdate))) {
          multiplyVelocity(WHOLE, -50000);
        }
      }
    }
    default: {}
  }
  return 0;
}

fn bounceOrb() {
  if (isOn(Switch_OrbsBounce) && fallSpeed > gravityOf()) {
    setVerticalVelocity(roundedVelocity(product(fallSpeed, 40000)));
  } else {
    multiplyVelocity(WHOLE, select(-90000, slipperinessUnder(), isOn(Switch_OrbsBounce)));
  }
}

fn tickOrb(stage: i32) -> i32 {
  switch (stage) {
    case Stage_Start: {
      return Action_FeelFluids;
    }
    case Stage_Prepare: {
      let eyes = position + scale(highCornerOffset.y, ORB_EYE_SHARE) * UP;
      floats = isOn(Switch_Aquatic) && eyes.y <= surfaceIn(cellsOf(eyes), Fluid_Water);
      if (floats) {
        multiplyVelocity(99000, WHOLE);
        addVerticalVelocity(LIFT_UNITS);
        clampVerticalVelocity(-NO_LIMIT, FLOATING_SPEED_UNITS);
      }
    }
    case Stage_Accelerate: {
      return select(Action_ApplyGravity, 0, floats);
    }
    case Stage_Step: {
      fallSpeed = -velocity.y;
      return Action_MoveAndFeel;
    }
    case Stage_Drag: {
      dragOnFooting(slipperinessUnder());
    }
    case Stage_Finish: {
      if (hasStance(Stance_OnGround) && goesOn()) {
        bounceOrb();
      }
    }
    default: {}
  }
  return 0;
}

/** The tick of TNT and of a falling block. */
fn tickBlock(stage: i32) -> i32 {
  if (stage != Stage_Finish || !goesOn()) {
    return usualActions(stage);
  }
  if (hasStance(Stance_OnGround)) {
    multiplyVelocity(70000, -50000);
    if (current.kind == Kind_FallingBlock) {
      endAtImpact(false);
    }
  }
  return select(0, Action_FeelFluids, current.kind == Kind_Tnt);
}

fn tickMinecart(stage: i32) -> i32 {
  // Only the last stage changes whether it is in water.
  let isSlowed = hasStance(Stance_InWater) && isOn(Switch_CavesUpdate);
  if (stage == Stage_Accelerate && isSlowed) {
    accelerateWith(gravityOf(), WHOLE / 8);
    return 0;
  }
  switch (stage) {
    case Stage_Step: {
      clampHorizontalVelocity(MINECART_SPEED_UNITS >> u32(isSlowed));
      if (hasStance(Stance_OnGround)) {
        multiplyVelocity(50000, 50000);
      }
    }
    case Stage_Drag: {
      return select(Action_ApplyDrag, 0, hasStance(Stance_OnGround));
    }
    case Stage_Finish: {
      return Action_FeelBlocks;
    }
    case Stage_End: {
      return select(0, Action_FeelFluids, goesOn());
    }
    default: {}
  }
  return usualActions(stage);
}

fn bob(surface: i32) {
  var height = position.y + velocity.y - surface;
  height += select(0, sign(height) * 10000, abs(height) < 1000);
  multiplyVelocity(90000, WHOLE);
  addVelocityOn(Y, height, -10000);
}

fn prepareBobber() -> i32 {
  let surface = surfaceIn(cellsOf(position), Fluid_Water);
  floats = surface != NO_SURFACE;
  if (hasStance(Stance_Bobbing)) {
    bob(select(cornerOf(cellsOf(position)).y, surface, floats));
  } else if (floats) {
    multiplyVelocity(30000, 20000);
    stance |= Stance_Bobbing;
    current.skipsStages = true;
  } else {
    return Action_CastRay;
  }
  return 0;
}

fn tickBobber(stage: i32) -> i32 {
  switch (stage) {
    case Stage_Start: {
      return Action_FeelFluids;
    }
    case Stage_Prepare: {
      return prepareBobber();
    }
    case Stage_Accelerate: {
      return select(Action_ApplyGravity, 0, floats);
    }
    case Stage_AfterStep: {
      if (!hasStance(Stance_Bobbing) && (hasStance(Stance_OnGround) || current.hasHitWall)) {
        halt();
      }
    }
    default: {}
  }
  return usualActions(stage);
}
