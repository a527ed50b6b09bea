import { InputError } from './errors.js';

/** Text is UTF-8, unless its byte order mark says that it is UTF-16. The decoder removes the mark. */
export function decoderFor([first, second]: Uint8Array) {
  if (first === 0xff && second === 0xfe) return new TextDecoder('utf-16le');
  return new TextDecoder(first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8');
}

/** Decodes a text file, and ends every line with \n. */
export function decodeText(bytes: Uint8Array, file?: string): string {
  // Bytes of an older encoding can only be in a comment, a title or a name, where they are harmless or plain to see.
  const text = decoderFor(bytes).decode(bytes);
  if (!text.includes('\0')) return text.replace(/\r\n?/g, '\n');
  const problem = 'this is not a text file, or is UTF-16 without a byte order mark. Save it as text, in UTF-8.';
  throw new InputError(problem, file === undefined ? {} : { file });
}

export function countLines(text: string, from: number, to: number): number {
  let lines = 0;
  for (let at = text.indexOf('\n', from); at >= 0 && at < to; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}
