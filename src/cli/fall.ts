import { Command, Option } from 'commander';
import { DEFAULT_GAME } from '../analytic/game-version.js';
import { isGamePreset, PRESET_NAMES, type PresetName } from '../analytic/presets.js';
import { flagSchema } from '../core/schema.js';
import { AXES, AXIS_NAMES } from '../core/vector.js';
import { counted, grouped } from '../core/words.js';
import { FIELDS, VECTOR_COMPONENTS } from '../engine/entities/field-table.js';
import { FIELD_NAMES, type FieldName, fieldOf, meaningOf } from '../engine/entities/fields.js';
import { type Fall, type FallOptions, fall } from '../tools/fall.js';
import { listFlag, numberFlag } from './flags.js';
import { decimal, report, table } from './layout.js';

const MOST_ROWS = 25;

/** Every tick of a short flight; round ticks, and the last, of a long one. */
function ticksToShow(last: number): number[] {
  let stride = 1;
  for (let step = 0; last / stride > MOST_ROWS; step++) stride *= step % 3 === 1 ? 2.5 : 2;
  return [...Array.from({ length: Math.ceil(last / stride) }, (_, index) => index * stride), last];
}

function describeFall(flight: Fall, height: number | undefined): string[] {
  const { preset, game, order, acceleration, drag, terminalVelocity, ticksToTerminal, apex, ticksToFall } = flight;
  const after = (ticks: number | null | undefined) =>
    typeof ticks === 'number' ? `after ${counted(ticks, 'tick')}` : 'never';
  const vector = (values: readonly (number | null)[]) =>
    values.map((value) => (value === null ? 'none' : decimal(value, 7))).join(', ');
  const facts = [
    ['Acceleration', `${vector(acceleration)} blocks/tick²`],
    ['Drag', `${decimal(drag.horizontal, 7)} horizontal, ${decimal(drag.vertical, 7)} vertical`],
    [
      'Terminal velocity',
      `${vector(terminalVelocity)} blocks/tick${ticksToTerminal === null ? '' : `, within 0.00001 ${after(ticksToTerminal)}`}`,
    ],
    ...(apex?.tick ? [['Apex', `y = ${decimal(apex.y)} ${after(apex.tick)}`]] : []),
    ...(flight.lifetime === null ? [] : [['Removed', `${after(flight.lifetime)}, at the end of its lifetime`]]),
    ...(height === undefined ? [] : [[`Falls ${counted(height, 'block')}`, after(ticksToFall)]]),
  ];
  const rows = ticksToShow(flight.ticks).map((tick) => {
    const { position, velocity } = flight.at(tick);
    return [grouped(tick), ...[...position, ...velocity].map((value) => Number(decimal(value)).toFixed(5))];
  });
  const header = ['tick', ...AXIS_NAMES, ...AXES.map((axis) => `v${AXIS_NAMES[axis]}`)];
  const title = `${preset}${isGamePreset(preset) ? ` in game ${game}` : ''}, order ${order}, in free flight`;
  return [title, '', ...table(facts, 2), '', ...table([header, ...rows])];
}

function parseField(name: FieldName, text: string): unknown {
  if (name === 'ignore') return text;
  if (name === 'order') return text.toUpperCase();
  const values = listFlag(text);
  if (name === 'drag' && values.length === 2) return { horizontal: values[0], vertical: values[1] };
  if (FIELDS[name].schema === flagSchema) return { true: true, false: false }[text] ?? text;
  return values.length === 1 ? values[0] : values;
}

/** Every entity field is a flag. Those that free flight does not depend on are checked, and left out of the help. */
function fieldOption(name: FieldName): Option {
  const dashed = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const value =
    name in VECTOR_COMPONENTS ? 'x,y,z' : name === 'drag' ? 'n|horizontal,vertical' : name === 'order' ? 'order' : 'n';
  return new Option(`${dashed === name ? '' : `--${name}, `}--${dashed} <${value}>`, meaningOf(name))
    .argParser((text) => parseField(name, text))
    .hideHelp(!fieldOf(name).isFlight && name !== 'delay');
}

export function fallCommand(): Command {
  const command = new Command('fall')
    .description('calculate a free flight from the closed forms')
    .argument('<preset>', PRESET_NAMES.join(', '))
    .option('--game <version>', `the version of the game whose constants to take (default: ${DEFAULT_GAME})`)
    .option('--ticks <n>', 'how long it flies (default: until it has fallen --height, or 100)', numberFlag)
    .option('--height <blocks>', 'find how long it takes to fall this far', numberFlag);
  for (const name of FIELD_NAMES) if (name !== 'preset') command.addOption(fieldOption(name));
  return command.action((preset: PresetName, { json, ...options }: FallOptions & { json?: boolean }) => {
    report(fall({ preset, ...options }), json, (flight) => describeFall(flight, options.height));
  });
}
