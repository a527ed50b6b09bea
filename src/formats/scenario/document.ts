// Parses a scenario's text, and finds the line of a field. JSON is read as YAML, of which it is a subset.

import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type YAMLError,
  type YAMLMap,
} from 'yaml';
import { type ErrorPlace, type FieldPath, InputError } from '../../core/errors.js';
import { MAX_YAML_CHARACTERS } from '../../core/limits.js';
import { countLines } from '../../core/text.js';
import { grouped } from '../../core/words.js';
import { expandAliases } from './aliases.js';
import { markShownBy, readNumber } from './numbers.js';

/** No field of a scenario lies this deep. */
const MAX_DEPTH = 8;

/** Fields whose text stays text, even if it looks like a number. */
const NAME_KEYS = ['game', 'name', 'ignore', 'target'];
const TEXT_KEYS = new Set(['file', 'block', ...NAME_KEYS]);

/** A key under `vary` may be a path, which counts by its last name. */
const lastName = (key: unknown) => String(key).replace(/.*\./, '');

const COUNT_KEYS = new Set(['ticks', 'count', 'lifetime']);
const GROUPED_BY_POINT = /^\d{1,3}\.000$/;

const SYNTAX_REMEDIES: Partial<Record<YAMLError['code'], string>> = {
  RESOURCE_EXHAUSTION: 'Nest it less deeply.',
  TAB_AS_INDENT: 'Indent with spaces.',
  MULTIPLE_DOCS: 'Keep one scenario in a file.',
};

/** These faults come from pasting text, and the parser's own messages would not explain them. */
const PASTED_FAULTS: readonly (readonly [RegExp, string])[] = [
  [/^ *```/m, 'a Markdown fence is not YAML or JSON. Remove the lines with ```.'],
  [/^[ \t]*\/[/*]/m, 'YAML and JSON have no // or /* comments. Start a comment with #.'],
  [
    /[{,] *(block: *)?[\w:]+\[\w+=/,
    'between { }, a block name with properties needs quotes. Write "oak_slab[type=top]".',
  ],
  [/^[^#\n]*\u00a0/m, 'this line has a no-break space. Type an ordinary space in its place.'],
];

function withQuotedNumbersRead(value: unknown, depth = 0): unknown {
  if (typeof value === 'string') {
    // "1,234" could be either, so it stays text and is refused.
    const mark = markShownBy(value) ?? (value.includes(',') ? undefined : '.');
    return (mark && readNumber(value, mark)) ?? value;
  }
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return value;
  if (Array.isArray(value)) return value.map((item) => withQuotedNumbersRead(item, depth + 1));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      TEXT_KEYS.has(lastName(key)) || (COUNT_KEYS.has(key) && GROUPED_BY_POINT.test(String(item)))
        ? item
        : withQuotedNumbersRead(item, depth + 1),
    ]),
  );
}

export class ScenarioDocument {
  private readonly lines = new LineCounter();
  private parsed: Document | undefined;

  constructor(
    private readonly file: string,
    readonly text: string,
  ) {}

  read(): unknown {
    return withQuotedNumbersRead(this.isLarge ? this.readLargeJson() : this.readYaml());
  }

  /** Adds this file and the line of the field, or of its nearest parent, unless a file is named already. */
  locate(place: ErrorPlace): ErrorPlace {
    return place.file === undefined ? { file: this.file, line: this.lineOf(place.field ?? []), ...place } : place;
  }

  private get tree(): Document {
    this.parsed ??= parseDocument(this.text, {
      lineCounter: this.lines,
      merge: true,
      uniqueKeys: false,
      prettyErrors: false,
      logLevel: 'error',
    });
    return this.parsed;
  }

  private get isLarge(): boolean {
    return this.text.length > MAX_YAML_CHARACTERS;
  }

  /** JSON.parse is a hundred times faster, but lets a repeated key pass, and keeps no lines. */
  private readLargeJson(): unknown {
    const { text, file } = this;
    try {
      return JSON.parse(text);
    } catch (cause) {
      const limit = `YAML is read only up to ${grouped(MAX_YAML_CHARACTERS)} characters`;
      if (!/^\s*\{/.test(text))
        throw new InputError(`${limit}. Put the entities in a CSV file, or use JSON.`, { file });
      const at = /position (\d+)/.exec(String(cause))?.[1];
      const line = at === undefined ? undefined : 1 + countLines(text, 0, Number(at));
      throw new InputError(`not valid JSON, and ${limit}. Check its brackets, quotes and commas.`, { file, line });
    }
  }

  private refusalAt(node: unknown, problem: string): InputError {
    return new InputError(problem, { file: this.file, line: this.lineOfNode(node) });
  }

  /** The parser's own check compares each key with all the others. */
  private checkKeys({ items }: YAMLMap): void {
    const seen = new Set<unknown>();
    for (const { key } of items) {
      if (!isScalar(key)) continue;
      if (seen.has(key.value))
        throw this.refusalAt(key, 'not valid YAML or JSON: Map keys must be unique. Keep one of the two.');
      seen.add(key.value);
    }
  }

  private readYaml(): unknown {
    const { tree, file } = this;
    const [error] = tree.errors;
    if (error) {
      for (const [pattern, problem] of PASTED_FAULTS) {
        const at = this.text.search(pattern);
        if (at >= 0) throw new InputError(problem, { file, line: this.lines.linePos(at).line });
      }
      const remedy = SYNTAX_REMEDIES[error.code] ?? 'Check the indentation, brackets and commas here and just above.';
      const fault = error.code === 'MULTIPLE_DOCS' ? 'a second document starts here' : error.message.slice(0, 200);
      const { line } = this.lines.linePos(Math.min(error.pos[0], this.text.trimEnd().length));
      throw new InputError(`not valid YAML or JSON: ${fault}. ${remedy}`, { file, line });
    }
    if (tree.contents === null)
      throw new InputError('the file is empty. A scenario needs a list of entities.', { file });
    visit(tree, {
      Map: (_, map) => this.checkKeys(map),
      // A count of 10.000 is as ambiguous as one of 10,000, so it stays text and is refused.
      Pair(_, { key, value }) {
        const isCount = isScalar(key) && COUNT_KEYS.has(String(key.value));
        if (isCount && isScalar(value) && GROUPED_BY_POINT.test(value.source ?? '')) value.value = value.source;
        // As a number, the game 1.20 would be 1.2.
        if (!isScalar(key) || !NAME_KEYS.includes(lastName(key.value))) return;
        for (const each of isSeq(value) ? value.items : [value])
          if (isScalar(each) && typeof each.value === 'number') each.value = each.source;
      },
    });
    expandAliases(tree, (alias, problem) => this.refusalAt(alias, `its aliases cannot be followed: ${problem}.`));
    try {
      return tree.toJS();
    } catch (cause) {
      const fault = cause instanceof Error ? cause.message : String(cause);
      throw new InputError(`not valid YAML: ${fault}. Write the values out.`, { file });
    }
  }

  private lineOfNode(node: unknown): number {
    return this.lines.linePos((isNode(node) && node.range?.[0]) || 0).line;
  }

  private lineOf(path: FieldPath): number | undefined {
    if (this.isLarge) return undefined;
    let node: unknown = this.tree.contents;
    let found = node;
    for (const key of path) {
      const pair = isMap(node)
        ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
        : undefined;
      node = isSeq(node) && typeof key === 'number' ? node.items[key] : pair?.value;
      found = pair?.key ?? node ?? found;
    }
    return this.lineOfNode(found);
  }
}
