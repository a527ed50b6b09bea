import { InputError } from '../../core/errors.js';

export function unfitForGpu(problem: string, remedy: string): InputError {
  return new InputError(`${problem}. ${remedy}, or use the cpu back end.`, { field: ['backend'] });
}
