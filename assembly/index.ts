// Everything that the host may call. src/engine/kernel/exports.ts declares the same in TypeScript.
export { drawColumn } from './commands/draws';
export { reviewEdits } from './commands/edits';
export { addVelocity, blast, massOf, setPosition, setVelocity } from './commands/pushes';
export { findAwaited, findInBox, noteFinalFaults } from './commands/queries';
export { holdIds, keepChanged } from './commands/reads';
export { admit, admitRow, adoptStore, firstObstructed, reexamineSlot, release, writeRows } from './commands/spawn';
export { senseTeleports } from './commands/teleports';
export { beginMilestones, finishMilestones } from './report/milestones';
export { step } from './step';
export { fileSlot, useStore } from './store/body-sets';
export { countersAddress } from './store/counters';
export { hashListed, hashSlots } from './store/hash';
export { hostMemoryStart } from './store/host';
export { forgetBoxes, useCache } from './terrain/box-cache';
export { useBuiltBounds } from './terrain/free-space';
export { usePalette } from './terrain/palette';
export { fetch, indexSection, putSection, useDirectory, useGround } from './terrain/sections';
export { useSensors } from './terrain/sensors';
