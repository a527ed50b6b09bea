export interface Line {
  readonly text: string;
  /** The subcommands of its `execute`. */
  readonly stages?: number;
  /** The function that it calls, and whether free flight gets there. */
  readonly callee?: string;
  readonly isUsual?: boolean;
}

export interface Cost {
  readonly commands: number;
  /** The game counts each command, each subcommand of `execute`, and each call toward its limit. */
  readonly operations: number;
}

type Operator = '=' | '+=' | '-=' | '*=' | '/=' | '%=';

export const comment = (text: string): Line => ({ text: `# ${text}` });

/** Scores are `holder objective`. Those of the holders that start with # are the pack's own variables. */
export class Script {
  readonly functions = new Map<string, readonly Line[]>();
  readonly constants = new Set<number>();
  readonly objectives = new Set<string>();

  constructor(readonly namespace: string) {}

  /** The name of one of the pack's objectives or entity tags. */
  own(name: string): string {
    return `${this.namespace}.${name}`;
  }

  id(name: string): string {
    return `${this.namespace}:${name}`;
  }

  /** A score of the ball that runs the function. */
  ofBall(name: string): string {
    this.objectives.add(this.own(name));
    return `@s ${this.own(name)}`;
  }

  variable(name: string): string {
    this.objectives.add(this.own('temp'));
    return `#${name} ${this.own('temp')}`;
  }

  set(score: string, value: number): Line {
    return { text: `scoreboard players set ${score} ${value}` };
  }

  add(score: string, amount: number): Line[] {
    return amount === 0
      ? []
      : [{ text: `scoreboard players ${amount < 0 ? 'remove' : 'add'} ${score} ${Math.abs(amount)}` }];
  }

  /** Division and remainder round down, as they have since 1.13.1. */
  apply(score: string, operator: Operator, operand: string | number): Line {
    if (typeof operand === 'number') this.constants.add(operand);
    return {
      text: `scoreboard players operation ${score} ${operator} ${typeof operand === 'number' ? this.variable(String(operand)) : operand}`,
    };
  }

  execute(stages: readonly string[], line: Line): Line {
    return { ...line, text: `execute ${stages.join(' ')} run ${line.text}`, stages: stages.length };
  }

  /** `range` is as `matches` takes it. */
  when(score: string, range: string | number, line: Line): Line {
    return this.execute([`if score ${score} matches ${range}`], line);
  }

  /** Puts a score, times `scale`, where a macro finds it as `name`. */
  pass(name: string, score: string, scale?: string): Line {
    const store = `store result storage ${this.id('args')} ${name} ${scale ? `double ${scale}` : 'int 1'}`;
    return this.execute([store], { text: `scoreboard players get ${score}` });
  }

  /** Defines a function, unless it has been, and gives the line that calls it. */
  call(name: string, body: () => readonly Line[], isUsual = true): Line {
    if (!this.functions.has(name)) this.functions.set(name, body());
    const isMacro = this.functions.get(name)?.some(({ text }) => text.includes('$('));
    return {
      text: `function ${this.id(name)}${isMacro ? ` with storage ${this.id('args')}` : ''}`,
      callee: name,
      isUsual,
    };
  }

  textOf(name: string): string {
    return (this.functions.get(name) ?? []).map(({ text }) => `${text.includes('$(') ? '$' : ''}${text}\n`).join('');
  }

  /** Gives the cost in free flight, or with `isWorst` the cost if every condition holds. */
  costOf(lines: readonly Line[], isWorst: boolean): Cost {
    const cost = { commands: 0, operations: 0 };
    for (const { text, stages = 0, callee, isUsual } of lines) {
      if (text.startsWith('#')) continue;
      const isCalled = callee !== undefined && (isWorst || isUsual);
      const inner = this.costOf(isCalled ? (this.functions.get(callee) ?? []) : [], isWorst);
      cost.commands += 1 + inner.commands;
      cost.operations += 1 + stages + Number(isCalled) + inner.operations;
    }
    return cost;
  }
}
