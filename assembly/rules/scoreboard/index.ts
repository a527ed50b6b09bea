// The scoreboard rule: the classic command-block bounce engine, bit for bit. The entity is a point, and every block is a
// whole cube. The engine's faults are kept, so that a map maker sees what the game will do.
export { noteFinalState } from './faults';
export { runTick, scrapesGround, staysAtRest } from './move';
export { bounceSimply, probeBounce } from './simple-bounce';
