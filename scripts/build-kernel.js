// Compiles assembly/ and embeds the result in a module, which then loads alike in Node and in browsers.
// Further arguments go to the compiler: `npm run build -- --debug` keeps the functions' names for a profiler.
import { mkdirSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';
import { writeColumnEnum } from './write-column-enum.js';

/**
 * V8 does not inline WebAssembly, so the build inlines everything but these. They are large or rare,
 * except `runRound`: V8 optimizes a function only between calls, so the hot loop must be called often.
 */
const NOT_INLINED = `
  runRound skipAll unlessWatched flyAllInRegisters giveNextBoxes<* sortEscapes bounceOn* runUntilClear giveFirstBoxes widenClearBox findFirstBox runTile retireFinished retireAll
  TileQueues#runQueue retryBatch<* planAmongSensors<* mayReachSensors<* takePlannedFlight<* markNearSensors<* TileQueues#routeEscapes firstGroupFromWord
  fileSlot expirePage expire reexamine reexamineSlot wakeForPush review senseTeleport tryTick
  overlapsUnloaded move/runTick slide/slide<* game/slide/slide drift stillSurfaceAt findFloorBox findFloorAlong findPavingAlong noteMoveUnlessCrossing<* recordFlightBreak reportImpact endsOnImpact skipsBlock reportProbe
  sweepInPieces slipperinessAtFace commonRestitution noteTick visitShapes<* slicesWith searchTerrain isOverhung widen remember
  findClearBox trimAwayFromSensors allocateCache changeFrame finishSweeps senseRestOfTick lookUp fetch indexSection SensorQuery#ask findPassage addCrossing reportMove Buffer#grow
  AabbIndex#build AabbIndex#anyTouches queryGrid<* findOverlaps<* addPieces addNodes walkInPlace<* sortNodes updatePopulation
  noteChanges rebuildGrid insertSleepers integrateTheRest runPairTick addCandidate findCrowds cellAt pairUpCell<* gatherCell
  findContacts addContactIfResting surveyRoom wakeSleepers findPiles solveWith solveSprings applyBackstop integrateMembers pushApart predictImpact beginLoneTick directionOf sweepSegment resolveTerrainImpact predictEvent handleEvent sift
  game/tick/runTick tickByKind wouldStay tickLiving tickItem tickOrb tickBlock tickMinecart tickBoat tickBobber tickSpit tickArrow
  tickThrown moveBox moveRay slideFrom stepToTop stepOver reportImpacts findSupportAt feelFluids immerse currents/push feelLeg
  feelBlocks feelBlocksPassed multiplyVelocity addVelocityOn applyGravity surfaceOfLayer senseLine castRay hitsBlock crossesBox
  flowIn surfaceIn anyCellHas findFluid visitCells<* surveyMedium feelMedium hasNearedUnloaded recordUnmodelled reportRemoval reportSplash
  Pusher#findPush Pusher#report endPushes pushByEarlier pushAll takeLastTurn explodeBeforeTurns endDelay reportBurial
  continueFrom lose finishCandidate pauseAtBorders
`
  .trim()
  .split(/\s+/);

function checkNamesExist(module) {
  const names = Array.from(
    { length: module.getNumFunctions() },
    (_, index) => binaryen.getFunctionInfo(module.getFunctionByIndex(index)).name,
  );
  const isGone = (pattern) => !names.some((name) => new RegExp(`/${pattern.replace('*', '.*')}$`).test(name));
  const gone = NOT_INLINED.filter(isGone);
  if (gone.length > 0) throw new Error(`NOT_INLINED names functions that the kernel lacks: ${gone.join(', ')}.`);
}

export function inline(module) {
  checkNamesExist(module);
  for (const name of NOT_INLINED) {
    binaryen.setPassArgument('no-inline', `*/${name}`);
    module.runPasses(['no-inline']);
  }
  binaryen.setAlwaysInlineMaxSize(20000);
  // One pass stops after five levels.
  module.runPasses(['inlining-optimizing', 'inlining-optimizing', 'inlining-optimizing']);
}

/** Sections by their ids in the WebAssembly binary format. */
function sectionIds(binary) {
  const ids = [];
  for (let at = 8; at < binary.length; ) {
    ids.push(binary[at++]);
    let size = 0;
    for (let shift = 0; shift === 0 || binary[at - 1] & 0x80; shift += 7) size |= (binary[at++] & 0x7f) << shift;
    at += size;
  }
  return ids;
}

/** The kernel's promises about itself, checked on what the compiler really made. */
function check(binary, text) {
  const [START, DATA] = [8, 11];
  const ids = sectionIds(binary);
  if (ids.includes(START) || ids.includes(DATA)) throw new Error('The kernel must have no data or start function.');
  if (/failAssertion/.test(text)) throw new Error('The release build must have no assertions.');
  if (/\bmemory\.grow\b/.test(text)) throw new Error('The kernel must not allocate: its host owns the memory.');
  if (/\bf(32|64)(x\d)?\b/.test(text)) throw new Error('The kernel must not use floating point.');
}

async function compile(words, transforms) {
  const files = {};
  const { error, stderr } = await asc.main(['--outFile', 'wasm', '--textFile', 'wat', ...words], {
    transforms,
    writeFile: (name, contents) => {
      files[name] = contents;
    },
  });
  if (error) throw new Error(`${stderr}${error.message}`);
  return files;
}

/** The debug build asserts the kernel's invariants. It goes into `dist`, for the tests, and is not published. */
export async function buildKernel(dist) {
  await writeColumnEnum();
  mkdirSync(`${dist}/debug`, { recursive: true });
  writeFileSync(`${dist}/debug/kernel.wasm`, (await compile(['--debug', '--optimizeLevel', '0'], [])).wasm);
  const files = await compile(['--noAssert', ...process.argv.slice(2)], [{ afterCompile: inline }]);
  check(files.wasm, files.wat);
  const base64 = Buffer.from(files.wasm).toString('base64');
  writeFileSync(
    'src/engine/kernel/binary.generated.ts',
    `// Written by scripts/build-kernel.js.\nexport const KERNEL_BASE64: string = '${base64}';\n`,
  );
}
