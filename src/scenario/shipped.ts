import { shippedFile } from '../files/shipped.js';

export function shippedScenario(name: string): string {
  return shippedFile(`scenarios/${name}.yaml`);
}
