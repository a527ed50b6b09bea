import { InputError } from './errors.js';

/** Text in these formats starts with ASCII, so UTF-16 without a mark shows by where the zero bytes fall. */
function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

/** Text as editors and spreadsheets save it, with any byte order mark gone and every line ending in \n. */
export function decodeText(bytes: Uint8Array): string {
  // Bytes of some older encoding can only be in a comment, a title or a name, where they do no harm or show.
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  if (text.includes('\0')) throw new InputError('this is not a text file. Save it as plain text, in UTF-8.');
  return text.replace(/\r\n?/g, '\n');
}

export function countLines(text: string, from: number, to: number): number {
  let lines = 0;
  for (let at = text.indexOf('\n', from); at >= 0 && at < to; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}
