import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { InputError } from '../core/errors.js';
import { beforeUnfinished } from '../core/files/unfinished.js';
import { asFlagError, refusingRepeats } from './flags.js';
import { catchSignals, Interruption, releaseSignals } from './signals.js';

const EXIT = { done: 0, failed: 1, badInput: 2 };

/** Only the command that is asked for is loaded. Each gets a function to call if its check fails. */
const COMMANDS: Readonly<Record<string, () => Promise<(fail: () => void) => Command>>> = {
  init: async () => (await import('./init.js')).initCommand,
  run: async () => (await import('./run.js')).runCommand,
  sweep: async () => (await import('./sweep.js')).sweepCommand,
  search: async () => (await import('./search.js')).searchCommand,
  fit: async () => (await import('./fit.js')).fitCommand,
  worker: async () => (await import('./worker.js')).workerCommand,
  aim: async () => (await import('./aim.js')).aimCommand,
  view: async () => (await import('./view.js')).viewCommand,
  datapack: async () => (await import('./datapack.js')).datapackCommand,
  verify: async () => (await import('./verify.js')).verifyCommand,
  fall: async () => (await import('./fall.js')).fallCommand,
  inspect: async () => (await import('./inspect.js')).inspectCommand,
  bench: async () => (await import('./bench.js')).benchCommand,
};

function complain(message: string): void {
  // A misspelt flag or a misplaced word is quoted, and may be a URL with a password.
  const shown = message.replace(/(rediss?:\/+|'--[\w-]+=).*@/gi, '$1…@').replace(/(?<=[?&]password=)\S+/g, '…');
  process.stderr.write(`tickfall: ${shown}\n`);
}

function complainOfUsage(text: string): void {
  const problem = text.trim().replace(/^error: |\.$/g, '');
  complain(`${problem.replaceAll('\n', ' ')}; --help lists what it takes.`);
}

function programOf(commands: readonly Command[]): Command {
  const { version } = createRequire(import.meta.url)('../../../package.json');
  const program = new Command('tickfall')
    .description('Deterministic falling and bouncing for very many entities in a voxel world.')
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: complainOfUsage });
  for (const command of commands) program.addCommand(command.copyInheritedSettings(program));
  return program;
}

/** Runs one command line, and returns its exit status. */
export async function main(words: readonly string[]): Promise<number> {
  let status = EXIT.done;
  const fail = () => {
    status = EXIT.failed;
  };
  // It is not a failure if a reader such as `head` closes the pipe early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    complain(`cannot print the result: ${error.message}`);
    process.exitCode = EXIT.failed;
  });
  // If stderr is closed, the work goes on and keeps its exit status.
  process.stderr.on('error', () => {});
  beforeUnfinished(catchSignals);
  const loaders = Object.hasOwn(COMMANDS, words[0]) ? [COMMANDS[words[0]]] : Object.values(COMMANDS);
  const commands = (await Promise.all(loaders.map((load) => load()))).map((make) =>
    refusingRepeats(make(fail).option('--json', 'print one JSON object, and nothing else')),
  );
  try {
    await programOf(commands).parseAsync(words, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
    const command = commands.find((each) => each.name() === words[0]);
    const shown = error instanceof InputError && command ? asFlagError(error, command) : error;
    complain(shown instanceof Error ? shown.message : String(shown));
    if (error instanceof Interruption) return error.exitStatus;
    return error instanceof InputError ? EXIT.badInput : EXIT.failed;
  } finally {
    releaseSignals();
  }
}
