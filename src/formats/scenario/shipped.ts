import { shippedFile } from '../../core/shipped.js';

export function shippedScenario(name: string): string {
  return shippedFile(`scenarios/${name}.yaml`);
}
