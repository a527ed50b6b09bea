// The game's rule: each kind of entity has the tick that it has in the game. src/analytic/game is the same in doubles.
export { drift } from './drift';
export { explosionCentre } from './explosive';
export { findSlide, slide } from './slide';
export { canFlyFreely, runTick, staysAtRest, wake } from './tick';
