import { fileURLToPath } from 'node:url';

export function shippedScenario(name: string): string {
  return fileURLToPath(new URL(`../../../scenarios/${name}.yaml`, import.meta.url));
}
