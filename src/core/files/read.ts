// Reading from disk, for the parts that run in Node. Nothing here opens a file for writing.

import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { InputError } from '../errors.js';

const READ_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file. Check the path',
  EISDIR: 'it is a folder. Name a file',
  EACCES: 'permission is denied. Make it readable',
};

/** A pipe has no size to check beforehand, and may never end. */
async function readPipe(file: string, maxBytes: number): Promise<Uint8Array | undefined> {
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of createReadStream(file)) {
    size += piece.length;
    if (size > maxBytes) return undefined;
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

export async function readLimited(file: string, maxBytes: number): Promise<Uint8Array> {
  let fault = `it is over ${maxBytes >> 20} MiB. Split it, or use a smaller one`;
  try {
    const stats = await stat(file);
    if (stats.isCharacterDevice()) fault = 'it is a device. Name a file';
    else if (stats.size <= maxBytes) {
      const bytes = await (stats.isFIFO() ? readPipe(file, maxBytes) : readFile(file));
      if (bytes) return bytes;
    }
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    fault = READ_FAULTS[code] ?? `${message}. Check the path`;
  }
  throw new InputError(`cannot read ${file}: ${fault}.`);
}
