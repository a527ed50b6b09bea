// Compiles assembly/ and embeds the result in a module, which then loads alike in Node and in browsers.
// Further arguments go to the compiler: `npm run build -- --debug` keeps the functions' names for a profiler.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';

/**
 * V8 does not inline WebAssembly, so the build inlines everything but these. They are large or rare,
 * except `runRound`: V8 optimizes a function only between calls, so the hot loop must be called often.
 */
const NOT_INLINED = [
  'runRound',
  'skipAll',
  'dashAll',
  'cruise',
  'runExactTick',
  'lookForNextBoxes',
  'sortLeavers',
  'bounceOn*',
  'settleOthers',
  'runTile',
  'retire',
  'reexamine',
  'recordFlightBreak',
  'reportImpact',
  'endsOnImpact',
  'skipsBlock',
  'stepSwept',
  'slipperinessAtFace',
  'visitShapes<*',
  'occupiedSlices',
  'growAround',
  'widen',
  'remember',
  'findClearBox',
  'expireSlot',
  'search<*',
  'screen<*',
  'growPool',
  'addPieces',
  'addNodes',
  'planAgain<*',
  'planHops<*',
  'giveNextBoxes',
  'sortNodes',
  'takeCensus',
  'noteChanges',
  'rebuild',
  'listSleepers',
  'listAwake',
  'hopOthers',
  'runTick',
  'enlist',
  'examineSummoned',
  'setOff',
  'pushApart',
  'findObstacles',
  'freePart',
  'directionOf',
  'planLeg',
  'meetTerrain',
  'foresee',
  'holdEvent',
  'sift',
  'goOn',
  'lose',
  'finishTick',
  'growRecords',
  'stayOnSupport',
  'follow',
  'noteTick',
  'reportProbe',
  'reexamineSlot',
  'review',
  'rouse',
  'senseJump',
  'senseTick',
  'findCatch',
  'reportMove',
  'findPassage',
  'addCrossing',
  'crossesSensor',
  'crossingHops',
  'listCrossers',
  'wouldReachBorder',
  'pauseAtBorders',
  'BoxIndex#build',
];

function inline(module) {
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
  if (/\bmemory\.grow\b/.test(text)) throw new Error('The kernel must not allocate: its host owns the memory.');
  if (/\bf(32|64)(x\d)?\b/.test(text)) throw new Error('The kernel must not use floating point.');
}

export async function buildKernel() {
  const files = {};
  const { error, stderr } = await asc.main(['--outFile', 'wasm', '--textFile', 'wat', ...process.argv.slice(2)], {
    transforms: [{ afterCompile: inline }],
    writeFile: (name, contents) => {
      files[name] = contents;
    },
  });
  if (error) throw new Error(stderr.toString());
  check(files.wasm, files.wat);
  const base64 = Buffer.from(files.wasm).toString('base64');
  writeFileSync(
    'src/kernel/binary.generated.ts',
    `// Written by scripts/build-kernel.js.\nexport const KERNEL_BASE64: string = '${base64}';\n`,
  );
}
