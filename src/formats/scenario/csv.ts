// A CSV file as people save it: any of three delimiters, either decimal mark, and anything above the header.

import Papa from 'papaparse';
import { InputError } from '../../core/errors.js';
import { MAX_CSV_LINES } from '../../core/limits.js';
import { countLines } from '../../core/text.js';
import { counted, grouped, quoted } from '../../core/words.js';
import { type DecimalMark, markShownBy, readNumber } from './numbers.js';

const DELIMITERS = [',', ';', '\t'];
const MAX_LINES_ABOVE_HEADER = 100;

/** A row that starts with # and has a cell for each column is data, as #N/A or #ff0000 is, unless this matches. */
const COMMENT = /^#+(\s|$)/;

/** Such a number is unambiguous, because it does not have exactly three digits after its point. */
const PLAIN_NUMBER = /^-?\d+(\.(\d\d?|\d{4,}))?$/;

/** "Bounce Friction" and "bounce_friction" are both bounceFriction. */
export function headerKey(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

export class CsvTable {
  readonly header: readonly string[];
  readonly headerLine: number;
  readonly mostRows: number;
  private readonly delimiter: string;
  private readonly body: string;
  private marksShown: Set<DecimalMark | undefined> | undefined;

  /** The header is the first row that has all the `required` names, or else such a comment, as NumPy writes. */
  constructor(text: string, required: readonly string[]) {
    const lines = text.split('\n', MAX_LINES_ABOVE_HEADER + 1);
    const candidates = lines.flatMap((line, index) =>
      DELIMITERS.map((delimiter) => {
        const cells = (Papa.parse<string[]>(line.replace(COMMENT, ''), { delimiter }).data[0] ?? []).map(unquoted);
        const missing = required.filter((name) => !cells.some((cell) => headerKey(cell) === name));
        return { cells, delimiter, missing, line: index + 1, isComment: COMMENT.test(line) };
      }),
    );
    const [best] = candidates.sort(
      (a, b) => a.missing.length - b.missing.length || Number(a.isComment) - Number(b.isComment),
    );
    if (best.missing.length > 0) {
      const remedy = `Start the table with a row that names its columns, such as ${required.join(',')}.`;
      throw new InputError(`no column is named ${best.missing[0]}. ${remedy}`, { line: best.line });
    }
    this.header = best.cells;
    this.headerLine = best.line;
    this.delimiter = best.delimiter;
    this.body = text.slice(lines.slice(0, best.line).reduce((length, line) => length + line.length + 1, 0));
    this.mostRows = countLines(this.body, 0, this.body.length - 1) + 1;
    if (this.mostRows > MAX_CSV_LINES)
      throw new InputError(`there are over ${grouped(MAX_CSV_LINES)} lines under the header. Split the file.`);
  }

  private get width(): number {
    return this.header.findLastIndex(Boolean) + 1;
  }

  /** Visits each row that is not blank or a # comment. */
  eachRow(visit: (cells: string[], line: number) => void): void {
    let line = this.headerLine + 1;
    let start = 0;
    Papa.parse<string[]>(this.body, {
      delimiter: this.delimiter,
      newline: '\n',
      // The fast mode splits the whole text at once, which takes many times its size.
      fastMode: false,
      step: ({ data, errors, meta }) => {
        if (errors.length > 0)
          throw new InputError('a quote is not closed where its cell ends. Mend or remove it.', { line });
        const cells = data.map(unquoted);
        const isComment = cells[0].startsWith('#') && (COMMENT.test(cells[0]) || cells.length < this.width);
        if (cells.some(Boolean) && !isComment) visit(this.checkedWidth(cells, line), line);
        line += countLines(this.body, start, meta.cursor);
        start = meta.cursor;
      },
    });
  }

  /** Undefined where the cell is no number. */
  numberIn(cell: string): number | undefined {
    if (PLAIN_NUMBER.test(cell)) return Number(cell);
    const [byPoint, byComma] = [readNumber(cell, '.'), readNumber(cell, ',')];
    if (byPoint === undefined || byComma === undefined || byPoint === byComma) return byPoint ?? byComma;
    const mark = this.decimalMark(cell);
    if (mark) return mark === '.' ? byPoint : byComma;
    const readings = `${quoted(cell)} could be ${byPoint} or ${byComma}, and the other numbers do not settle it`;
    throw new InputError(`${readings}. Write all numbers with a decimal point, and without thousands marks.`);
  }

  /** Picks the decimal mark of an ambiguous cell from the file's other numbers, or else from its delimiter. */
  private decimalMark(cell: string): DecimalMark | undefined {
    if (!this.marksShown) {
      const marks = new Set<DecimalMark | undefined>();
      // Between commas, a decimal comma would have to be in quotes.
      if (this.delimiter === ',' && !this.body.includes('"')) marks.add('.');
      else this.eachRow((cells) => cells.map((other) => marks.add(markShownBy(other))));
      this.marksShown = marks;
    }
    const [point, comma] = [this.marksShown.has('.'), this.marksShown.has(',')];
    if (point || comma) return point === comma ? undefined : point ? '.' : ',';
    if (cell.includes('.')) return '.';
    return this.delimiter === ';' ? ',' : undefined;
  }

  private checkedWidth(cells: string[], line: number): string[] {
    const { width } = this;
    if (cells.length >= width && !cells.slice(width).some(Boolean)) return cells;
    const remedy =
      cells.length < width ? 'Give every column a cell.' : 'Remove the extra ones, or put decimal commas in quotes.';
    throw new InputError(`this row has ${counted(cells.length, 'cell')} and the header ${width}. ${remedy}`, { line });
  }
}

/** The parser leaves the quotes on a cell that has a space before them. */
function unquoted(cell: string): string {
  const trimmed = cell.trim();
  return trimmed.length > 1 && trimmed.startsWith('"') && trimmed.endsWith('"') ? trimmed.slice(1, -1).trim() : trimmed;
}
