// Counts what the game does for a list of commands.

import type { Line, Script } from './script.js';

export interface Cost {
  readonly commands: number;
  /** The game counts each command, each subcommand of `execute`, and each call toward its limit. */
  readonly operations: number;
}

/** Gives the cost in free flight, or with `isWorst` the cost of a tick that has every contact. */
export function costOf(script: Script, lines: readonly Line[], isWorst: boolean): Cost {
  const cost = { commands: 0, operations: 0 };
  for (const { text, stages = 0, callee, frequency, endsFlight } of lines) {
    if (text.startsWith('#')) continue;
    const isCalled = callee !== undefined && (frequency === 'flight' || (isWorst && frequency === 'contact'));
    const inner = costOf(script, isCalled ? (script.functions.get(callee) ?? []) : [], isWorst);
    cost.commands += 1 + inner.commands;
    cost.operations += 1 + stages + Number(isCalled) + inner.operations;
    if (endsFlight && !isWorst) break;
  }
  return cost;
}
