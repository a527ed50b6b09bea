// Numbers as people and spreadsheets write them. "1,234" is a thousand or about one, depending on who
// wrote it, so a reading takes the decimal mark as a parameter and the caller weighs the two.

export type DecimalMark = '.' | ',';

function patternFor(mark: string, groupMarks: string): RegExp {
  const whole = `\\d+|[1-9]\\d{0,2}(?:[${groupMarks}]\\d{3})+`;
  return new RegExp(`^[+-]?(?:(?:${whole})(?:[${mark}]\\d*)?|[${mark}]\\d+)(?:e[+-]?\\d+)?$`, 'i');
}

/** Digits are also grouped by spaces of three widths, apostrophes and underscores. */
const OTHER_GROUP_MARKS = " \u00a0\u202f'\u2019_";

const PATTERNS = { '.': patternFor('.', `,${OTHER_GROUP_MARKS}`), ',': patternFor(',', `.${OTHER_GROUP_MARKS}`) };
const NOT_PART_OF_NUMBER = { '.': /[^\d.e+-]/gi, ',': /[^\d,e+-]/gi };

/** Undefined where the text is no number with this decimal mark. */
export function readNumber(text: string, mark: DecimalMark): number | undefined {
  const plain = text.trim().replaceAll('\u2212', '-');
  return PATTERNS[mark].test(plain) ? Number(plain.replace(NOT_PART_OF_NUMBER[mark], '').replace(',', '.')) : undefined;
}

/** The only decimal mark with which the text is a number, if there is just one. */
export function markShownBy(text: string): DecimalMark | undefined {
  const [byPoint, byComma] = [readNumber(text, '.') !== undefined, readNumber(text, ',') !== undefined];
  return byPoint === byComma ? undefined : byPoint ? '.' : ',';
}
