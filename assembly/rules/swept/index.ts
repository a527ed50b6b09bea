// The swept rule: an AABB with continuous collision detection against the true shapes of blocks.
export { feelsFluid } from './medium';
export { runTick } from './move';
export { bounceSimply, probeBounce } from './simple-bounce';
export { findSlide, slide } from './slide';
export { isBuried, staysAtRest } from './support';
