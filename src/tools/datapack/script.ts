// Writes commands and the functions that hold them.

import { AXES, AXIS_NAMES, perAxis } from '../../core/vector.js';

/** How often a call is made: in every tick of flight, in a tick with contacts, or too seldom to count in the cost of a tick. */
export type Frequency = 'flight' | 'contact' | 'seldom';

export interface Line {
  readonly text: string;
  /** The subcommands of its `execute`. */
  readonly stages?: number;
  /** The function that it calls. */
  readonly callee?: string;
  readonly frequency?: Frequency;
  /** Whether a ball in free flight leaves the function here. */
  readonly endsFlight?: boolean;
}

/** The scores of x, y and z. */
export type Scores = readonly [string, string, string];

type Operator = '=' | '+=' | '-=' | '*=' | '/=' | '%=' | '<' | '>';

/** The range that every score matches, and a missing score does not. */
export const ANY_VALUE = '-2147483648..';

export const RETURN: Line = { text: 'return 0' };

export const within = (most: number) => `${-most}..${most}`;

export const is = (score: string, range: string | number) => `if score ${score} matches ${range}`;

export const isNot = (score: string, range: string | number) => `unless score ${score} matches ${range}`;

export const comment = (text: string): Line => ({ text: `# ${text}` });

/** Scores are `holder objective`. Those of the holders that start with # are the pack's own variables. */
export class Script {
  readonly functions = new Map<string, readonly Line[]>();
  /** The names of the functions in each of the pack's function tags. */
  readonly functionTags = new Map<string, readonly string[]>();
  readonly constants = new Set<number>();
  readonly objectives = new Set<string>();
  readonly storageKeys = new Set<string>();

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

  vectorOfBall(prefix: string): Scores {
    return perAxis((axis) => this.ofBall(prefix + AXIS_NAMES[axis]));
  }

  vector(prefix: string): Scores {
    return perAxis((axis) => this.variable(prefix + AXIS_NAMES[axis]));
  }

  /** A place in the pack's storage, where macros find their arguments. */
  stored(path: string): string {
    this.storageKeys.add(path.replace(/[.[{].*/, ''));
    return `storage ${this.id('args')} ${path}`;
  }

  /** Selects the pack's balls that have a tag. `filters` are further arguments of the selector. */
  balls(tag: string, ...filters: readonly string[]): string {
    return `@e[${['type=minecraft:item_display', `tag=${this.own(tag)}`, ...filters].join(',')}]`;
  }

  /** The argument of a selector that asks for these ranges of a ball's scores. */
  scoring(ranges: Readonly<Record<string, string | number>>): string {
    for (const name of Object.keys(ranges)) this.ofBall(name);
    return `scores={${Object.entries(ranges).map(([name, range]) => `${this.own(name)}=${range}`)}}`;
  }

  isTagged(tag: string): string {
    return `if entity @s[tag=${this.own(tag)}]`;
  }

  tag(change: 'add' | 'remove', tag: string): Line {
    return { text: `tag @s ${change} ${this.own(tag)}` };
  }

  reset(score: string): Line {
    return { text: `scoreboard players reset ${score}` };
  }

  set(score: string, value: number): Line {
    return { text: `scoreboard players set ${score} ${value}` };
  }

  add(score: string, amount: number): Line[] {
    return amount === 0
      ? []
      : [{ text: `scoreboard players ${amount < 0 ? 'remove' : 'add'} ${score} ${Math.abs(amount)}` }];
  }

  /** Division and remainder round down, as they have since 1.13.1. `<` keeps the lesser, and `>` the greater. */
  apply(score: string, operator: Operator, operand: string | number): Line {
    if (typeof operand === 'number') this.constants.add(operand);
    return {
      text: `scoreboard players operation ${score} ${operator} ${typeof operand === 'number' ? this.variable(String(operand)) : operand}`,
    };
  }

  applyEach(scores: Scores, operator: Operator, operand: Scores | string | number): Line[] {
    return AXES.map((axis) =>
      this.apply(scores[axis], operator, typeof operand === 'object' ? operand[axis] : operand),
    );
  }

  execute(stages: readonly string[], line: Line): Line {
    return { ...line, text: `execute ${stages.join(' ')} run ${line.text}`, stages: stages.length };
  }

  /** `range` is as `matches` takes it. */
  when(score: string, range: string | number, line: Line): Line {
    return this.execute([is(score, range)], line);
  }

  /** Puts a score, or the result of an operation on one, into storage. With a `scale` it is a double. */
  pass(path: string, source: string | Line, scale?: string): Line {
    const store = `store result ${this.stored(path)} ${scale ? `double ${scale}` : 'int 1'}`;
    return this.execute([store], typeof source === 'string' ? { text: `scoreboard players get ${source}` } : source);
  }

  /** Sets a score to a number from `source`, as `data get` takes it. */
  read(score: string, source: string): Line {
    return this.execute([`store result score ${score}`], { text: `data get ${source}` });
  }

  tell(audience: '@a' | '@p', message: string): Line {
    return { text: `tellraw ${audience} ${JSON.stringify(message)}` };
  }

  /** Defines a function, unless it has been, and gives the line that calls it. */
  call(name: string, body: () => readonly Line[], frequency: Frequency = 'flight'): Line {
    if (!this.functions.has(name)) {
      // It is known before its body is written, so that it may call itself.
      this.functions.set(name, []);
      this.functions.set(name, body());
    }
    const isMacro = this.functions.get(name)?.some(({ text }) => text.includes('$('));
    return {
      text: `function ${this.id(name)}${isMacro ? ` with storage ${this.id('args')}` : ''}`,
      callee: name,
      frequency,
    };
  }

  textOf(name: string): string {
    return (this.functions.get(name) ?? []).map(({ text }) => `${text.includes('$(') ? '$' : ''}${text}\n`).join('');
  }
}
