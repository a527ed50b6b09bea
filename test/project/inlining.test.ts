import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import binaryen from 'assemblyscript/binaryen';
import { expect, test } from 'vitest';
import { inline } from '../../scripts/build-kernel.js';
import { ROOT } from '../support/command.ts';

test('the build fails if NOT_INLINED names a function that is gone, and names only that one', () => {
  // The debug build still has every function, under its name.
  const kernel = binaryen.readBinary(readFileSync(join(ROOT, 'dist/debug/kernel.wasm')));
  kernel.removeFunction('assembly/fastpath/tile/runRound');
  expect(() => inline(kernel)).toThrow('NOT_INLINED names functions that the kernel lacks: runRound.');
});
