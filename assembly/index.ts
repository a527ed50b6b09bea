// All that the host may call. src/kernel/exports.ts declares the same in TypeScript.
export { hashSlots } from './base/hash';
export { HOST_MEMORY_START } from './base/memory';
export { useStore } from './base/store';
export { admit, isObstructed, reexamineSlot } from './between/arrivals';
export { reviewEdits } from './between/edits';
export { senseJumps } from './between/jumps';
export { addVelocity, blast, massOf, setPosition, setVelocity } from './between/pushes';
export { findAwaited, findInBox, noteFinalFaults } from './between/questions';
export { forgetColliders } from './pairs/census';
export { withdraw } from './pairs/sleepers';
export { beginMilestones, finishMilestones } from './rules/milestones';
export { step } from './step';
export { forgetBoxes, useCache } from './terrain/box-cache';
export { useBuiltBounds } from './terrain/free-space';
export { indexSection, putSection, useDirectory, useGround } from './terrain/sections';
export { useSensors } from './terrain/sensors';
export { usePalette } from './terrain/shapes';
