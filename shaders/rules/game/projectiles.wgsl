// The ticks of the kinds that travel as a ray. Only their position meets the shapes of blocks.
const SETBACK_UNITS = 5000;

fn endRay() {
  current.outcome |= Outcome_Touched | select(0, Outcome_Arrived, current.kind == Kind_Pearl);
  endAtImpact(stored(Column_OnImpact) != OnImpact_Remove);
}

fn setbackOf(way: Vector) -> Vector {
  if (isOn(Switch_SweptEffects)) {
    return sign(way) * SETBACK_UNITS;
  }
  return vectorAlong(directionOf(way), SETBACK_UNITS << AMOUNT_BITS);
}

/** Plans the move of a ray. A bobber only shortens its velocity by it. Returns true if the move ends in an impact. */
fn aimRay(way: Vector) -> bool {
  let hits = castRay(position, way);
  if (isRay()) {
    current.made = rayPoint - position;
    headFor(rayPoint);
    if (hits && stored(Column_OnImpact) != OnImpact_Remove) {
      legCount = 2;
      setback = setbackOf(way);
    }
  } else if (hits) {
    halt();
    velocity = rayPoint - position;
  }
  return hits & isRay();
}

/** What the thrown kinds and arrows do in the stage Step. */
fn rayActions() -> i32 {
  return Action_CastRay | select(0, Action_FeelBlocksPassed, isOn(Switch_SweptEffects));
}

fn tickThrown(stage: i32) -> i32 {
  let isSwept = isOn(Switch_SweptEffects);
  let isWind = current.kind == Kind_WindCharge;
  if (stage == Stage_Drag && hasStance(Stance_InWater) && !isWind) {
    multiplyVelocity(80000, 80000);
    return 0;
  }
  switch (stage) {
    case Stage_Start: {
      return select(Action_FeelFluids | Action_FeelBlocks, select(0, Action_FeelBlocks, current.age == 1 && !isWind), isSwept);
    }
    case Stage_Step: {
      return rayActions();
    }
    case Stage_Finish: {
      return select(0, Action_FeelFluids, isSwept && goesOn());
    }
    default: {
      return usualActions(stage);
    }
  }
}

fn tickArrow(stage: i32) -> i32 {
  let isSwept = isOn(Switch_SweptEffects);
  switch (stage) {
    case Stage_Start: {
      if (materialOf(blockAtFeet(), MaterialWord_BoxCount) > 0 && overlapsShape(position, position + 1)) {
        endRay();
      }
      return select(0, Action_FeelFluids, !isSwept && goesOn());
    }
    case Stage_Step: {
      if (checkSpeed() && hasStance(Stance_InWater)) {
        let kept = select(60000, 99000, current.kind == Kind_Trident);
        multiplyVelocity(kept, kept);
      }
      return rayActions();
    }
    case Stage_Drag: {
      return select(Action_ApplyDrag, 0, hasStance(Stance_InWater));
    }
    case Stage_Finish: {
      return select(Action_FeelBlocks, select(0, Action_FeelFluids, goesOn()), isSwept);
    }
    default: {
      return usualActions(stage);
    }
  }
}

fn touchesAir() -> bool {
  let first = cellsOf(bodyLow());
  let size = cellsEnd(bodyHigh()) - first;
  var isFound = false;
  for (var index = 0; index < size.x * size.y * size.z && !isFound; index++) {
    isFound = blockOfCell(first + Vector(index % size.x, index / size.x % size.y, index / (size.x * size.y))) == AIR;
  }
  return isFound;
}

fn tickSpit(stage: i32) -> i32 {
  if (stage == Stage_Prepare && (hasStance(Stance_InWater) || !touchesAir())) {
    endAtImpact(false);
  }
  return select(select(usualActions(stage), Action_CastRay, stage == Stage_Step), Action_FeelFluids, stage == Stage_Start);
}
