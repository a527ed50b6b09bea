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
  if (state == State_Moving || starts) {
    loadLane();
    beginFollowing();
    let tickBefore = select(setting(Setting_Tick), stored(Column_BirthTick), starts);
    if (starts) {
      tick = tickBefore + 1;
      endDelay();
    }
    tick = tickBefore;
    while (tick < min(setting(Setting_LastTick), expiryTick) && state == State_Moving) {
      tick++;
      runFullRule();
    }
    store[setting(Setting_AwakeTicks) + slot] += tick - tickBefore;
    endFollowing();
    storeLane();
  }
  if (expiryTick <= setting(Setting_LastTick) && state < State_Waiting) {
    state = State_Removed;
  }
  setStored(Column_State, state);
}
