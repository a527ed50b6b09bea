// Gives the kernel its enum of columns, from the table of fields.
import { writeFileSync } from 'node:fs';
import { runnerImport } from 'vite';

export async function writeColumnEnum() {
  const { module } = await runnerImport('./src/engine/entities/columns.ts', { configFile: false, logLevel: 'warn' });
  const { COLUMNS, COLUMN_NAMES } = module;
  const members = COLUMN_NAMES.map((name) => name[0].toUpperCase() + name.slice(1));
  const firstOf = (kind) => `Column.${members[COLUMN_NAMES.findIndex((name) => COLUMNS[name].kind === kind)]}`;
  writeFileSync(
    'assembly/abi/columns.generated.ts',
    `// The build writes this from field-table.ts and state-columns.ts in src/engine/entities, which say what each column holds.

export enum Column {
  ${[...members, 'Count'].join(',\n  ')},
}

/** Lanes hold the first so many columns, and give back those that can change. A tick that is taken back restores the state. */
export const LANE_COLUMN_COUNT = ${firstOf('cold')};
export const CHANGING_COLUMN_COUNT = ${firstOf('setting')};
export const FIRST_STATE_COLUMN = ${firstOf('state')};
`,
  );
}
