// The shaders are the rules of assembly/, written again for a GPU. Files and names follow the kernel's, whose comments
// give the reasons. All files are joined into one text.
// The constants come from assembly/abi, with `Column.X` spelt `Column_X`.

/** Advances each entity from the end of `Setting_Tick` to the end of `Setting_LastTick`. */
@compute @workgroup_size(WORKGROUP_LANES)
fn stepLanes(@builtin(global_invocation_id) id: vec3<u32>) {
  slot = setting(Setting_FirstLane) + i32(id.x);
  if (slot >= setting(Setting_LaneCount)) {
    return;
  }
  expiryTick = stored(Column_ExpiryTick);
  state = stored(Column_State);
  let starts = (stored(Column_Attached) & Attachment_Delayed) != 0 && stored(Column_BirthTick) < setting(Setting_LastTick);
  var lastIgnoredTick = findLastIgnoredTick();
  if (state == State_Moving || starts || lastIgnoredTick < setting(Setting_LastTick)) {
    loadLane();
    beginFollowing();
    tick = select(setting(Setting_Tick), stored(Column_BirthTick), starts) + 1;
    if (starts) {
      endDelay();
    }
    let lastTick = min(setting(Setting_LastTick), expiryTick);
    var awakeTicks = 0;
    for (; tick <= lastTick && state < State_Waiting; tick++) {
      if (tick > lastIgnoredTick) {
        endIgnoring();
        lastIgnoredTick = NEVER_TICK;
      }
      if (state == State_Moving) {
        awakeTicks++;
        runFullRule();
      } else {
        // Nothing happens to a sleeper until the sensor that it ignores notices it.
        tick = min(lastIgnoredTick, lastTick);
      }
    }
    store[setting(Setting_AwakeTicks) + slot] += awakeTicks;
    endFollowing();
    storeLane();
  }
  if (expiryTick <= setting(Setting_LastTick) && state < State_Waiting) {
    state = State_Removed;
  }
  setStored(Column_State, state);
}
