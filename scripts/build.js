import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { buildKernel } from './build-kernel.js';
import { bundleAll } from './bundle.js';

await buildKernel();
rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.build.json'], { stdio: 'inherit' });
await bundleAll();
const { scenarioJsonSchema } = await import('../dist/src/scenario/schema.js');
writeFileSync('scenario.schema.json', `${JSON.stringify(scenarioJsonSchema(), null, 2)}\n`);
