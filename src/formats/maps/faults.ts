import { InputError } from '../../core/errors.js';
import { MAX_MAP_BLOCKS } from '../../core/limits.js';
import { grouped } from '../../core/words.js';

export function damaged(fault: string): InputError {
  return new InputError(`the map is damaged or cut off: ${fault}. Save or export it again.`);
}

export function tooNew(format: string, version: number, newest: number): InputError {
  return new InputError(
    `${format} version ${version} is not supported, only up to ${newest}. Export it in an older one.`,
  );
}

export function tooManyBlocks(): InputError {
  return new InputError(`the map's parts take up over ${grouped(MAX_MAP_BLOCKS)} blocks. Export fewer of them.`);
}
