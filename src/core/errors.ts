import { printable } from './words.js';

/** The keys and list indices that lead to a field, from the top of a scenario or of an argument. */
export type FieldPath = readonly (string | number)[];

/** Where a mistake is, as far as that is known. */
export interface ErrorPlace {
  readonly file?: string;
  readonly line?: number;
  readonly field?: FieldPath;
}

function fieldName(path: FieldPath): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index === 0 ? key : `.${key}`)).join('');
}

export function describeAt({ file, line, field }: ErrorPlace, text: string): string {
  const source = file === undefined || line === undefined ? file : `${file}:${line}`;
  return printable([source, field && fieldName(field), text].filter(Boolean).join(': '));
}

/** Something that the caller gave cannot be used. `problem` says why, and what to do instead. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(
    readonly problem: string,
    readonly place: ErrorPlace = {},
  ) {
    super(describeAt(place, problem));
  }

  /** @internal Returns the same error with `parents` put before the path of its field. */
  under(...parents: FieldPath): InputError {
    if (this.place.file !== undefined) return this;
    return new InputError(this.problem, { ...this.place, field: [...parents, ...(this.place.field ?? [])] });
  }
}

/** Runs `work`, and puts `parents` before the field of any InputError. */
export function underField<Result>(parents: FieldPath, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? error.under(...parents) : error;
  }
}
