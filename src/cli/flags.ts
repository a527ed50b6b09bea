// Turns flags into numbers and lists. The library checks them, and `asFlagError` rewords its errors.

import type { Command, Option } from 'commander';
import { InputError } from '../core/errors.js';
import { VECTOR_REMEDY } from '../core/schema.js';
import { quoted } from '../core/words.js';
import { readNumber } from '../formats/scenario/numbers.js';

/** Text that is not a number is passed on as it is, for the library to refuse. */
export function numberFlag(text: string): number | string {
  return (text.includes(',') ? undefined : readNumber(text, '.')) ?? text;
}

/** Items are separated by commas, or by spaces as the game shows a position. */
export function listFlag(text: string): (number | string)[] {
  // No item of a list starts with a needless 0, so 10,000 and 0,02 were each meant as one number.
  if (/^([1-9]\d*(,\d{3})*,00\d(,\d{3})*|-?\d+,0\d+)$/.test(text)) return [text];
  const items = text.trim().split(/\s*,\s*|\s+/);
  return items.map(numberFlag);
}

/** A column and a number, as in x=20.5. */
export function nearestFlag(text: string): unknown[] {
  const [, column, value] = /^\s*([^=]*[^=\s])\s*=([^=]+)$/.exec(text) ?? [];
  if (column !== undefined) return [column, numberFlag(value.trim())];
  throw new InputError(`cannot be ${quoted(text)}. Use a column, = and a number, as in x=20.5.`, {
    field: ['--nearest'],
  });
}

/** What was typed after each flag. */
const typedValues = new WeakMap<Option, string | undefined>();

/** Rewords an error about one of the library's options so that it names the matching flag, and quotes it as it was typed. */
export function asFlagError(error: InputError, command: Command): InputError {
  const { file, field = [] } = error.place;
  const option = file === undefined && command.options.find((each) => each.attributeName() === field[0]);
  if (!option) return error;
  const typed = typedValues.get(option) ?? '';
  const problem = error.problem
    .replace(/^cannot be a list of \d+/, () => `cannot be ${quoted(typed)}`)
    .replace(VECTOR_REMEDY, 'Use three numbers, as in 0,4,0.')
    .replace('[width, height]', 'a width and a height, as in 0.6,1.8');
  const hasDecimalComma = /(^|=)-?(0,\d+|\d+,\d\d?)$/.test(typed) && problem.includes('Use a number');
  // 0,025 is no number with its digits in groups.
  const remedied = hasDecimalComma
    ? `${problem.replace(' Leave out the commas.', '')} Write decimals with a point.`
    : problem;
  return new InputError(remedied, { field: [option.long as string] });
}

/** Commander would keep only the last value of a repeated flag. The message shows neither, as one may hold a password. */
export function refusingRepeats(command: Command): Command {
  for (const option of command.options) {
    command.on(`option:${option.name()}`, (value) => {
      if (typedValues.has(option) && typedValues.get(option) !== value)
        throw new InputError('is given twice, and takes only one value. Keep one of them.', {
          field: [option.long as string],
        });
      typedValues.set(option, value);
    });
  }
  return command;
}
