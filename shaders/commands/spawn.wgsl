// An entity whose delay is over comes to life as one that has just been spawned.

/** `tick` is the first that the entity will run. */
fn endDelay() {
  attached = 0;
  expiryTick += min(tick - 1, NEVER_TICK - expiryTick);
  state = State_Moving;
  if (isBuried()) {
    stop();
    state = State_Buried;
  }
  senseTeleport(false);
}
