// Reads SNBT, the text form of NBT, as the game and its mods write it.

import { InputError } from '../../core/errors.js';
import { MAX_SNBT_BYTES } from '../../core/limits.js';
import { countLines, decoderFor, decodeText } from '../../core/text.js';
import { quoted } from '../../core/words.js';
import { asCompound, type Compound, checkDepth, TagBudget } from './nbt.js';

/** Mods allow comments, and leave out the commas between lines, so neither means anything here. */
const GAP = /[\s,]+|(?:#|\/\/).*/y;
const TOKEN = /\[(?:\s*[BIL];)?|[\]{}:]|"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|[^\s,:[\]{}"']+/sy;
const INTEGER = /^([+-]?\d+)[bsil]?$/i;

/** This much of a file is enough to get past any comments at its top. */
const HEAD_BYTES = 4096;

export function isSnbt(bytes: Uint8Array): boolean {
  return /^(?:\s|(?:#|\/\/).*[\r\n])*\{/.test(decoderFor(bytes).decode(bytes.subarray(0, HEAD_BYTES)));
}

class Parser {
  private at = 0;
  private readonly budget = new TagBudget();

  constructor(private readonly text: string) {}

  root(): Compound {
    const root = asCompound(this.value(this.next(), 0), 'root');
    this.skipGaps();
    if (this.at < this.text.length) throw this.expected('nothing more', this.next());
    return root;
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private skipGaps(): void {
    while (this.take(GAP));
  }

  private fault(problem: string): InputError {
    const line = 1 + countLines(this.text, 0, this.at);
    return new InputError(`line ${line} is not SNBT: ${problem}. Correct it, or export the structure again.`);
  }

  private expected(what: string, token: string): InputError {
    return this.fault(`it has ${quoted(token)} where ${what} should be`);
  }

  private next(): string {
    this.skipGaps();
    const token = this.take(TOKEN);
    if (token) return token;
    throw this.fault(this.at < this.text.length ? 'a quote is not closed' : 'the text ends early');
  }

  /** Block names have no escapes, so the meaning of one does not matter. */
  private word(token: string, what: string): string {
    if (/^[[\]{}:]/.test(token)) throw this.expected(what, token);
    return /^["']/.test(token) ? token.slice(1, -1) : token;
  }

  private value(token: string, depth: number): unknown {
    checkDepth(depth);
    this.budget.spend(1, token === '{' || token[0] === '[');
    if (token === '{') return this.compound(depth);
    if (token[0] === '[') return this.list(depth);
    const integer = INTEGER.exec(token);
    return integer ? Number(integer[1]) : this.word(token, 'a value');
  }

  private list(depth: number): unknown[] {
    const items = [];
    for (let token = this.next(); token !== ']'; token = this.next()) items.push(this.value(token, depth + 1));
    // A list that has grown keeps spare room, which a copy does not.
    return items.slice();
  }

  private compound(depth: number): Compound {
    const entries = [];
    for (let token = this.next(); token !== '}'; token = this.next()) {
      const [key, colon] = [this.word(token, 'a key'), this.next()];
      if (colon !== ':') throw this.expected('a colon', colon);
      entries.push([key, this.value(this.next(), depth + 1)]);
    }
    return Object.fromEntries(entries);
  }
}

/** Arrays come out as lists, integers as numbers, and every other value as its text. */
export function parseSnbt(bytes: Uint8Array): Compound {
  if (bytes.length > MAX_SNBT_BYTES)
    throw new InputError(`the text is over ${MAX_SNBT_BYTES >> 20} MiB. Export a smaller part, or as .schem.`);
  return new Parser(decodeText(bytes)).root();
}
