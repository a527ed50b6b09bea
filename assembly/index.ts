// All that the host may call. src/kernel/exports.ts declares the same in TypeScript.
export { hashSlots } from './base/hash';
export { HOST_MEMORY_START } from './base/memory';
export { useStore } from './base/store';
export { withdraw } from './pairs/sleepers';
export { admit, disturb, isObstructed, noteFinalFaults } from './schedule/disturb';
export { step } from './step';
export { useCache } from './terrain/box-cache';
export { useBuiltBounds } from './terrain/free-space';
export { indexSection, putSection, useDirectory, useGround } from './terrain/sections';
export { usePalette } from './terrain/shapes';
