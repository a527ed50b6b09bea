// Turns flags into numbers and lists. The library checks them, and `asFlagError` rewords its errors.

import type { Command } from 'commander';
import { InputError } from '../core/errors.js';
import { VECTOR_REMEDY } from '../core/schema.js';
import { readNumber } from '../formats/scenario/numbers.js';

/** Text that is not a number is passed on as it is, for the library to refuse. */
export function numberFlag(text: string): number | string {
  return (text.includes(',') ? undefined : readNumber(text, '.')) ?? text;
}

/** Items are separated by commas, or by spaces as the game shows a position. */
export function listFlag(text: string): (number | string)[] {
  // No item of a list starts with 00, so 10,000 was meant as one number.
  if (/^[1-9]\d*(,\d{3})*,00\d(,\d{3})*$/.test(text)) return [text];
  const items = text.trim().split(/\s*,\s*|\s+/);
  return items.map(numberFlag);
}

/** A column and a number, as in x=20.5. */
export function nearestFlag(text: string): unknown[] {
  const [column, ...value] = text.split('=');
  return [column, ...value.map(numberFlag)];
}

/** Rewords an error about one of the library's options so that it names the matching flag. */
export function asFlagError(error: InputError, command: Command): InputError {
  const { file, field = [] } = error.place;
  const flag = file === undefined && command.options.find((option) => option.attributeName() === field[0])?.long;
  return flag
    ? new InputError(error.problem.replace(VECTOR_REMEDY, 'Use three numbers, as in 0,4,0.'), { field: [flag] })
    : error;
}

/** Commander would keep only the last value of a repeated flag. The message shows neither, as one may hold a password. */
export function refusingRepeats(command: Command): Command {
  for (const option of command.options) {
    const values = new Set<string | undefined>();
    command.on(`option:${option.name()}`, (value) => {
      if (values.add(value).size > 1)
        throw new InputError('is given twice, and takes only one value. Keep one of them.', {
          field: [option.long as string],
        });
    });
  }
  return command;
}
