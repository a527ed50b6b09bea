// Reading from disk, for the parts that run in Node. Nothing here opens a file for writing.
import { readFile, stat } from 'node:fs/promises';
import { InputError } from './errors.js';

const READ_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file. Check the path',
  EISDIR: 'it is a folder. Name a file',
  EACCES: 'permission is denied. Make it readable',
};

export async function readLimited(file: string, maxBytes: number): Promise<Uint8Array> {
  let fault = `it is over ${maxBytes >> 20} MiB. Split it, or use a smaller one`;
  try {
    const stats = await stat(file);
    if (stats.isCharacterDevice()) fault = 'it is a device. Name a file';
    else if (stats.size <= maxBytes) return await readFile(file);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    fault = READ_FAULTS[code] ?? `${message}. Check the path`;
  }
  throw new InputError(`cannot read ${file}: ${fault}.`);
}
