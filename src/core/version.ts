import { readFileSync } from 'node:fs';
import { shippedFile } from './shipped.js';

export function tickfallVersion(): string {
  return JSON.parse(readFileSync(shippedFile('package.json'), 'utf8')).version;
}
