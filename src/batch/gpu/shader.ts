// The shader's text: the kernel's own constants, and then the files of shaders/.

import { readdirSync, readFileSync } from 'node:fs';
import * as columns from '../../../assembly/abi/columns.generated.js';
import * as entity from '../../../assembly/abi/entity.js';
import * as frame from '../../../assembly/abi/frame.js';
import * as game from '../../../assembly/abi/game.js';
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

function withRulesOf(ruleBits: number, text: string): string {
  return text.replace(/^.*contact == Contact_(\w+).*$/gm, (line, rule: keyof typeof entity.Contact) =>
    (ruleBits >> entity.Contact[rule]) & 1 ? line : '',
  );
}

export function shaderText(ruleBits: number): string {
  const files = readdirSync(shippedFile('shaders'), { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.wgsl'),
  );
  return [
    ...[columns, entity, frame, game, milestone, rules, sensor, terrain, units, settings].flatMap((contract) =>
      constantsOf(contract),
    ),
    ...files.sort().map((name) => withRulesOf(ruleBits, readFileSync(shippedFile(`shaders/${name}`), 'utf8'))),
  ].join('\n');
}
