// The shader's text: the kernel's own constants, and then the files of shaders/.

import { readdirSync, readFileSync } from 'node:fs';
import * as columns from '../../../assembly/abi/columns.generated.js';
import * as entity from '../../../assembly/abi/entity.js';
import * as milestone from '../../../assembly/abi/milestone.js';
import * as rules from '../../../assembly/abi/rules.js';
import * as sensor from '../../../assembly/abi/sensor.js';
import * as terrain from '../../../assembly/abi/terrain.js';
import * as units from '../../../assembly/abi/units.js';
import { shippedFile } from '../../core/shipped.js';
import * as settings from './settings.js';

/** An enum also maps its numbers back to names, which are left out. */
function constantsOf(values: object, prefix = ''): string[] {
  return Object.entries(values).flatMap(([name, value]) => {
    if (typeof value === 'object') return constantsOf(value, `${name}_`);
    return typeof value === 'number' ? [`const ${prefix}${name} = ${value};`] : [];
  });
}

export function shaderText(): string {
  const files = readdirSync(shippedFile('shaders'), { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.wgsl'),
  );
  return [
    ...[columns, entity, milestone, rules, sensor, terrain, units, settings].flatMap((contract) =>
      constantsOf(contract),
    ),
    ...files.sort().map((name) => readFileSync(shippedFile(`shaders/${name}`), 'utf8')),
  ].join('\n');
}
