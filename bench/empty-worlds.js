// Prints the memory of one empty world, from a process that holds nothing but a thousand of them.
import { createWorld } from 'tickfall';

const COUNT = 1000;

function usage() {
  globalThis.gc();
  return process.memoryUsage();
}

const worlds = [await createWorld()];
const before = usage();
while (worlds.length <= COUNT) worlds.push(await createWorld());
for (const world of worlds) world.step();
const after = usage();
const each = (name) => (after[name] - before[name]) / COUNT;
const kernelBytes = worlds[0].components.Position.x.buffer.byteLength;
console.log(
  JSON.stringify({ residentBytes: each('rss'), allocatedBytes: each('heapUsed') + each('arrayBuffers') + kernelBytes }),
);
